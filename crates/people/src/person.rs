//! A level that plays like a person: it draws its move, its time and its resignation from the model.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_engine::{Brief, Scout, StandIn};
use zeitnot_protocol::{Control, Decision, Line, Score};
use zeitnot_rules::{Color, Game, Move};

use crate::care::{Care, evened, mastery, worth};
use crate::chooser::softmax;
use crate::policy::inputs::repeats;
use crate::scene::LEAST_DEFICIT_TO_RESIGN;
use crate::watch::Watch;
use crate::{Forecast, Glance, Model, Pool, Situation, Speed};

/// The first moves are a matter of taste, so care sets in over these plies. For masters it does so sooner.
const OPENING_PLIES: (f32, f32) = (6.0, 16.0);
const MASTERS_PLIES: (f32, f32) = (2.0, 9.0);
const MOST_CHECKED: usize = 6;
/// What a centipawn of a personality's liking adds to the logarithm of a move's odds, and the most that it can add.
const LIKING: f32 = 0.04;
const MOST_LIKING: f32 = 2.5;
/// The same for contempt, for each time that a move's position has stood before.
const CONTEMPT: f32 = 0.02;
const MOST_CONTEMPT: f32 = 3.0;
/// At a board, a hand must move the piece and press the clock.
const LEAST_SECONDS_AT_A_BOARD: f32 = 0.5;
/// Nobody who is this far ahead wants a draw. In centipawns.
const LEAST_LEAD_TO_PLAY_ON: i32 = 150;

#[derive(Default)]
pub struct Person {
    /// Made at the first move, since most engines never play at a level.
    scout: Option<Scout>,
    /// By colour, since one engine may play both.
    watches: [Watch; 2],
}

impl StandIn for Person {
    fn new_game(&mut self) {
        self.watches = Default::default();
    }

    fn decide(&mut self, brief: &Brief<'_>) -> Decision {
        let (started, game, limits) = (Instant::now(), brief.game, brief.limits);
        let pool = Pool::named(brief.pool).unwrap_or(Pool::Fide);
        let watched = self.watches[game.position().turn().index()].read(pool, game, limits);
        let untimed =
            Situation::among(pool, if pool == Pool::Fide { Speed::Classical } else { Speed::Blitz }, brief.rating);
        let timed = watched.map_or(untimed, |(speed, clocks)| Situation { speed, clocks, ..untimed });
        let situation = if brief.heeds_clock { evened(timed) } else { untimed };

        let (scout, mut rng) = (self.scout.get_or_insert_default(), ChaCha8Rng::seed_from_u64(brief.seed));
        let appraisal = Model::shipped().appraise(scout, game);
        let forecast = appraisal.forecast(situation);
        let mut care = care_in(game, &situation, brief.is_armageddon);
        care.nodes = care.nodes.min(limits.nodes.map_or(f32::MAX, |nodes| nodes as f32 / 3.0));
        let mut line = choose(scout, brief, care, lots(brief, &forecast, care.sharpness, &mut rng));
        (line.nodes, line.time) = (scout.nodes(), started.elapsed());

        // Without a clock, it takes as long as it would in blitz.
        let pacing = Situation { speed: Speed::Blitz, ..untimed }.with_usual_clocks(game.position().fullmove_number());
        let seconds =
            forecast.in_situation(if watched.is_some() { timed } else { pacing }).thinking_time_at(brief.pace);
        let (endings, lot) = (forecast.in_situation(timed).endings(), rng.random::<f32>());
        let least = if pool == Pool::Fide { LEAST_SECONDS_AT_A_BOARD } else { 0.0 };
        let thinking_time = match timed.clocks {
            Some(clocks) if 1.0 - lot <= endings.flags => Some(clocks.left[0] + 1.0),
            _ => seconds.map(|seconds| seconds.quantile(rng.random()).max(least)),
        };
        let is_content = brief.contempt <= 0 && forecast.impression.lead() < LEAST_LEAD_TO_PLAY_ON;
        let is_lost = worth(line.score) <= worth(Score::Centipawns(-LEAST_DEFICIT_TO_RESIGN));
        Decision {
            best: line.moves.first().copied(),
            nodes: Some(line.nodes),
            line: Some(line),
            resigns: is_lost && lot < endings.resigns,
            would_draw: is_content && rng.random::<f32>() < endings.would_draw,
            thinking_time: thinking_time
                .map(Duration::from_secs_f32)
                .map(|time| time.min(limits.move_time.unwrap_or(time))),
            ..Decision::default()
        }
    }
}

impl Forecast<'_> {
    /// The chance that a level plays each legal move. Unlike the plain chances, these lose as much as people do.
    pub fn chances_of_a_level(&self, scout: &mut Scout) -> Vec<f32> {
        /// Every move that comes to mind is searched, so a master's own nodes would take too long.
        const MOST_NODES: f32 = 2000.0;
        const LEAST_CHECKED: f32 = 0.003;
        let (game, control, chances) = (self.appraisal.game, &Control::default(), self.chances());
        let (care, legal) = (care_in(game, &self.situation, false), game.position().legal_moves());
        let nodes = care.nodes.min(MOST_NODES) as u64;
        let (soundest, depth) = scout.best(game, nodes, control).unwrap_or((legal[0], 1));
        scout.survey_within(game, nodes, control, |survey| {
            let mut worth_of = |played, depth: u32| worth(survey.see(Some(played), depth.max(1)).score);
            let most = worth_of(soundest, depth);
            let logit = |(&played, chance): (&Move, f32)| {
                let loss =
                    most - worth_of(played, if chance >= LEAST_CHECKED || played == soundest { depth } else { 1 });
                care.sharpness * libm::logf(chance) - care.severity * loss.max(0.0)
            };
            softmax(legal.iter().zip(chances).map(logit).collect())
        })
    }
}

fn care_in(game: &Game, situation: &Situation, is_armageddon: bool) -> Care {
    let mut care = Care::of(situation, game.position().fullmove_number(), is_armageddon);
    let heed = past_the_opening(game, mastery(situation));
    care.severity *= heed;
    care.sharpness = care.sharpness.min(1.0 + (care.sharpness - 1.0) * heed);
    care
}

/// Each move with its log-odds and a Gumbel draw, the highest first. To take the highest is to draw by the odds.
fn lots(brief: &Brief<'_>, forecast: &Forecast<'_>, sharpness: f32, rng: &mut impl Rng) -> Vec<(Move, f32)> {
    let (game, position) = (brief.game, brief.game.position());
    let (legal, liking_now) = (position.legal_moves(), brief.liking(position));
    let lot = |((&played, chance), &Glance { reply, .. }): ((&Move, f32), &Glance)| {
        let after = position.after(played);
        let liking =
            after.move_from_bits(reply).map_or_else(|| brief.liking(&after), |reply| brief.liking(&after.after(reply)));
        let whim = (LIKING * (liking - liking_now) as f32).clamp(-MOST_LIKING, MOST_LIKING)
            - (CONTEMPT * brief.contempt as f32).clamp(-MOST_CONTEMPT, MOST_CONTEMPT) * repeats(game, &after) as f32;
        let luck = -libm::logf(-libm::logf(rng.random::<f32>().max(f32::MIN_POSITIVE)));
        (played, sharpness * libm::logf(chance) + whim + luck)
    };
    let mut lots: Vec<_> = legal.iter().zip(forecast.chances()).zip(&forecast.appraisal.glances).map(lot).collect();
    lots.sort_by(|a, b| b.1.total_cmp(&a.1));
    lots
}

/// From 0 to 1. Only the usual start has an opening that people know.
fn past_the_opening(game: &Game, mastery: f32) -> f32 {
    let position = game.position();
    let between = |usual: f32, masters: f32| usual + mastery * (masters - usual);
    let (first, last) = (between(OPENING_PLIES.0, MASTERS_PLIES.0), between(OPENING_PLIES.1, MASTERS_PLIES.1));
    let plies = 2 * position.fullmove_number().saturating_sub(1).min(99) + u32::from(position.turn() == Color::Black);
    match position.variant().is_shuffled() || position.board().occupied().count() < 28 {
        true => 1.0,
        false => ((plies as f32 - first) / (last - first)).clamp(0.0, 1.0),
    }
}

/// The move whose lot is highest once its loss is taken off. A loss only lowers a lot, so few moves need a search.
fn choose(scout: &mut Scout, brief: &Brief<'_>, care: Care, lots: Vec<(Move, f32)>) -> Line {
    scout.set_contempt(brief.contempt);
    let (soundest, depth) = scout.best(brief.game, care.nodes as u64, brief.control).unwrap_or((lots[0].0, 1));
    let depth = depth.min(brief.limits.depth.unwrap_or(depth)).max(1);
    scout.survey_within(brief.game, care.nodes as u64, brief.control, |survey| {
        let mut line_of = |played| {
            let seen = survey.see(Some(played), depth);
            let moves = [played].into_iter().chain(seen.reply).collect();
            Line { rank: 1, depth, selective_depth: depth, score: seen.score, moves, ..Line::default() }
        };
        let best = line_of(soundest);
        let most = worth(best.score);
        let mut chosen = (lots.iter().find(|lot| lot.0 == soundest).map_or(f32::MIN, |lot| lot.1), best);
        for &(played, lot) in lots.iter().take(MOST_CHECKED) {
            if lot <= chosen.0 {
                break;
            }
            let line = line_of(played);
            let lot = lot - care.severity * (most - worth(line.score)).max(0.0);
            if lot > chosen.0 {
                chosen = (lot, line);
            }
        }
        chosen.1
    })
}
