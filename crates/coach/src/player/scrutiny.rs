//! Sets each of a player's moves in one game beside all those that an equal might have made.

use serde::{Deserialize, Serialize};
use zeitnot_analysis::accuracy::{move_accuracy, win_percent};
use zeitnot_analysis::fairplay::guess_pool;
use zeitnot_analysis::predict::{Turn, turns};
use zeitnot_analysis::review::Phase;
use zeitnot_analysis::style::material::balance;
use zeitnot_people::{Model, Pool, Scout, Situation, Speed};
use zeitnot_protocol::{Control, EngineError};
use zeitnot_puzzles::{Theme, tactic_themes};
use zeitnot_rules::{Game, Move, Outcome};
use zeitnot_stats::Score;

use super::Beside;
use crate::fault::line_from;
use crate::{Fault, OwnGame};

// Winning chances, and so losses, are from 0 to 100.

/// What a review calls a mistake.
const MISTAKE: f32 = 10.0;
/// Three pawns ahead, and behind.
const WON: f32 = 75.0;
const LOST: f32 = 25.0;
/// A tactic leaves the player this well off, and is better than the third best move by that much.
const AHEAD: f32 = 60.0;
const CLEAR_LEAD: f32 = 15.0;
/// A mistake gives material away if it loses this many centipawns to the captures that follow it.
const GIFT: i32 = 200;
/// A move that is less likely gets only a short search.
const LEAST_CHANCE: f32 = 0.01;
const SHORT_DEPTH: u32 = 3;
/// A mistake is searched again with this many times the nodes, before it is shown to anyone.
const SECOND_LOOK: u64 = 5;
/// A player is short of time with under this share of their first clock.
const SHORT_OF_TIME: f32 = 0.1;
/// The games that equals play on from a won or a lost position.
const PLAYOUTS: u64 = 4;

/// All that a scrutiny depends on, besides its game, the engine and the model.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Settings {
    /// For the search of a position. Its likely moves are then searched as deep.
    pub nodes: u64,
    /// Stands in for a rating that a game does not give.
    pub unrated: Option<u32>,
}

/// Has the model of people play a game to its end, from the mover's situation, with a seed.
pub type PlayOn<'a> = dyn FnMut(&Game, Situation, u64) -> Result<Outcome, EngineError> + 'a;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scrutiny {
    /// Those in which there was a choice.
    pub(super) moves: Vec<Weighed>,
    /// Whether the game was won, if the player came to be winning.
    pub(super) converted: Option<Beside>,
    /// Whether it was not lost, if they came to be losing.
    pub(super) saved: Option<Beside>,
    /// Whether it was lost on time, if it has clocks.
    pub(super) flagged: Option<Beside>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Weighed {
    /// From 0.
    pub ply: usize,
    pub phase: Phase,
    /// After the best move.
    chances: f32,
    pub is_short_of_time: bool,
    /// The loss by giving material away, and by anything else.
    pub losses: [Beside; 2],
    pub accuracy: Beside,
    pub mistake: Beside,
    pub seconds: Option<Beside>,
    /// The themes, if the best move mates or wins material and few others do as well.
    pub tactic: Option<Vec<String>>,
    pub fault: Option<Fault>,
}

impl Weighed {
    pub fn loss(&self) -> Beside {
        self.losses[0] + self.losses[1]
    }

    pub fn is_winning(&self) -> bool {
        self.chances >= WON
    }

    pub fn is_losing(&self) -> bool {
        self.chances <= LOST
    }
}

impl Scrutiny {
    /// What it depends on in a game besides the moves, as a key under which it can be stored.
    pub fn circumstances(own: &OwnGame) -> impl Serialize + use<> {
        /// To be raised when a change here would give another scrutiny of the same game.
        const METHOD: u32 = 1;
        let tags = ["WhiteElo", "BlackElo", "TimeControl", "Result", "Termination"];
        let clocks: Vec<_> = own.pgn.plies().map(|ply| ply.clock()).collect();
        (METHOD, guess_pool(&own.pgn), tags.map(|name| own.pgn.tags.known(name).map(str::to_owned)), clocks)
    }

    /// None if `control` stopped it.
    pub fn of(
        own: &OwnGame,
        settings: Settings,
        scout: &mut Scout,
        play_on: &mut PlayOn<'_>,
        control: &Control,
    ) -> Result<Option<Scrutiny>, EngineError> {
        let ((turns, last), mut scrutiny) = (turns(&own.pgn, settings.unrated), Scrutiny::default());
        let (mut game, mut phase) = (Game::new(own.pgn.start().clone()), Phase::Opening);
        let (mut first_clock, mut flags_expected) = (None, 0.0);
        for turn in &turns {
            phase = phase.max(Phase::of(game.position()));
            if game.position().turn() == own.colour && game.position().count_moves() > 1 && game.verdict().is_none() {
                first_clock = first_clock.or(turn.situation.clocks.map(|clocks| clocks.left[0]));
                let (mut weighed, flags) = weigh(scout, &game, turn, phase, settings.nodes);
                let left = turn.situation.clocks.zip(first_clock).map(|(clocks, first)| clocks.left[0] / first);
                weighed.is_short_of_time = left.is_some_and(|share| share < SHORT_OF_TIME);
                flags_expected += flags;
                let mut played_on = |is_aim: fn(Score) -> bool| ending(own, &game, turn.situation, is_aim, play_on);
                if weighed.is_winning() && scrutiny.converted.is_none() {
                    scrutiny.converted = played_on(|score| score == Score::Win)?;
                } else if weighed.is_losing() && scrutiny.saved.is_none() {
                    scrutiny.saved = played_on(|score| score != Score::Loss)?;
                }
                scrutiny.moves.push(weighed);
            }
            if control.is_stopped() {
                return Ok(None);
            }
            game.play(turn.played);
        }
        let is_to_move = game.position().turn() == own.colour && game.verdict().is_none();
        let at_the_end = is_to_move.then(|| Model::shipped().appraise(scout, &game).forecast(last).endings().flags);
        let is_on_time = own.pgn.tags.known("Termination").map(|tag| tag.to_lowercase().contains("time"));
        scrutiny.flagged = first_clock.and(is_on_time).map(|is_on_time| Beside {
            own: f32::from(is_on_time && own.score() == Some(Score::Loss)),
            expected: flags_expected + at_the_end.unwrap_or(0.0),
            variance: 0.0,
        });
        Ok(Some(scrutiny))
    }
}

/// Whether the game reached an aim, beside the share of games between equals that reach it from here.
fn ending(
    own: &OwnGame,
    game: &Game,
    situation: Situation,
    is_aim: fn(Score) -> bool,
    play_on: &mut PlayOn<'_>,
) -> Result<Option<Beside>, EngineError> {
    let (Some(score), mut reached) = (own.score(), 0.0) else { return Ok(None) };
    for number in 0..PLAYOUTS {
        let outcome = play_on(game, situation, game.position().key().wrapping_add(number))?;
        reached += f32::from(is_aim(own.score_at(outcome)));
    }
    Ok(Some(Beside::event(is_aim(score), reached / PLAYOUTS as f32)))
}

/// The share of moves that people fail to check, where a level checks all. It is fitted to what real players lose.
fn lapses(situation: &Situation) -> f32 {
    /// Over these skills, it falls from a club player's share to a master's.
    const LEARNS_TO_CHECK: (f32, f32) = (2000.0, 2700.0);
    let (club, master) = match (situation.pool, situation.speed) {
        (Pool::Fide, Speed::Classical) => (0.1, 0.1),
        (Pool::Fide, Speed::Rapid) => (0.3, 0.15),
        _ => (0.5, 0.2),
    };
    let (first, last) = LEARNS_TO_CHECK;
    club + (master - club) * ((situation.skills()[0] - first) / (last - first)).clamp(0.0, 1.0)
}

/// The move, and the chance that an equal's flag falls here.
fn weigh(scout: &mut Scout, game: &Game, turn: &Turn, phase: Phase, nodes: u64) -> (Weighed, f32) {
    let (legal, control) = (game.position().legal_moves(), &Control::default());
    let played = legal.iter().position(|&it| it == turn.played).expect("the move is legal");
    let appraisal = Model::shipped().appraise(scout, game);
    let forecast = appraisal.forecast(turn.situation);
    let checked = forecast.chances_of_a_level(scout).into_iter().zip(forecast.chances());
    let likely: Vec<_> =
        checked.map(|(checked, plain)| checked + lapses(&turn.situation) * (plain - checked)).collect();

    let (best, depth) = scout.best(game, nodes, control).unwrap_or((turn.played, 1));
    let chances: Vec<f32> = scout.survey_within(game, 2 * nodes, control, |survey| {
        let search = |(&one, &chance): (&Move, &f32)| {
            let is_close = chance >= LEAST_CHANCE || one == best || one == turn.played;
            win_percent(survey.see(Some(one), if is_close { depth } else { depth.min(SHORT_DEPTH) }).score) as f32
        };
        legal.iter().zip(&likely).map(search).collect()
    });
    let most = chances[legal.iter().position(|&it| it == best).unwrap_or(played)];
    let loss = |at: usize| (most - chances[at]).max(0.0);
    let is_gift = |at: usize| loss(at) >= MISTAKE && appraisal.loss_at_a_glance(at) >= GIFT;
    let is_clear = (0..legal.len()).filter(|&at| loss(at) < CLEAR_LEAD).count() <= 2 && legal.len() > 2;
    let seconds = turn.seconds.zip(forecast.thinking_time());
    let weighed = Weighed {
        ply: game.moves().len(),
        phase,
        chances: most,
        is_short_of_time: false,
        losses: [true, false]
            .map(|kind| Beside::among(&likely, played, |at| f32::from(is_gift(at) == kind) * loss(at))),
        accuracy: Beside::among(&likely, played, |at| move_accuracy(loss(at).into()) as f32),
        mistake: Beside::among(&likely, played, |at| f32::from(loss(at) >= MISTAKE)),
        seconds: seconds.map(|(own, time)| Beside { own, expected: time.mean(), variance: 0.0 }),
        tactic: (is_clear && most > AHEAD).then(|| tactic(scout, game, best, nodes)).flatten(),
        fault: (loss(played) >= MISTAKE)
            .then(|| Fault::of(scout, game, turn.played, SECOND_LOOK * nodes, MISTAKE))
            .flatten(),
    };
    (weighed, forecast.endings().flags)
}

fn tactic(scout: &mut Scout, game: &Game, best: Move, nodes: u64) -> Option<Vec<String>> {
    // To take back what has just been taken is no tactic.
    let before = game.positions().iter().rev().take(2).map(|it| balance(it, game.position().turn())).max()?;
    let themes = tactic_themes(game.position(), &line_from(scout, game, best, nodes / 4), before)?;
    let is_kind = |theme: &&Theme| super::Area::TACTICS.contains(theme);
    Some(themes.iter().filter(is_kind).map(Theme::to_string).collect())
}
