//! What the choosers are told. Any change here needs them to be trained again.

use serde::{Deserialize, Serialize};
use zeitnot_rules::{Game, Move, Role};

use crate::chooser::Choice;
use crate::glance::{LEADS, LOSSES};
use crate::look::Candidate;
use crate::policy::attack_map::AttackMap;
use crate::policy::inputs::{material_lead, repeats, taken};
use crate::rows::{band, bits};
use crate::time::TimeBands;
use crate::{Clocks, Pool, Situation};

/// People who leave a game that is not yet lost, or with time to spare, are not imitated.
pub(crate) const LEAST_DEFICIT_TO_RESIGN: i32 = 150;
const MOST_SECONDS_TO_FLAG: f32 = 30.0;

const CHANCES: [f32; 11] = [0.01, 0.03, 0.06, 0.1, 0.16, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95];
const MOVE_NUMBERS: [u32; 14] = [3, 4, 5, 7, 9, 12, 15, 19, 24, 30, 37, 41, 50, 65];
const SECONDS: [f32; 14] = [0.5, 1.0, 1.6, 2.5, 4.0, 7.0, 11.0, 18.0, 30.0, 50.0, 90.0, 150.0, 260.0, 500.0];
const RATIOS: [f32; 10] = [0.05, 0.12, 0.22, 0.35, 0.55, 0.8, 1.2, 1.8, 3.0, 6.0];

/// What the policy and the look make of a position, for one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impression {
    pub candidates: Vec<Candidate>,
    /// The policy's, for each of them.
    pub chances: Vec<f32>,
    /// The policy's, for all the other moves together.
    pub rest: f32,
    /// Of the policy's chances: how hard the choice is.
    pub entropy: f32,
}

pub struct Scene<'a> {
    pub game: &'a Game,
    pub situation: &'a Situation,
    pub impression: &'a Impression,
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Move,
    Resign,
    Flag,
}

impl Impression {
    pub(crate) fn new(candidates: &[Candidate], instinct: &[f32]) -> Impression {
        let is_other = |index: &usize| candidates.iter().all(|candidate| candidate.index() != *index);
        Impression {
            candidates: candidates.to_vec(),
            chances: candidates.iter().map(|candidate| instinct[candidate.index()]).collect(),
            rest: (0..instinct.len()).filter(is_other).map(|index| instinct[index]).sum(),
            entropy: instinct.iter().map(|&chance| -chance * libm::logf(chance)).sum(),
        }
    }

    pub fn likeliest(&self, game: &Game) -> Move {
        game.position().legal_moves()[self.candidates[0].index()]
    }

    /// The mover's, in centipawns.
    pub fn lead(&self) -> i32 {
        self.candidates.iter().map(Candidate::score).max().unwrap_or(0)
    }

    /// What the look adds to the lead that a glance shows.
    fn discovery(&self) -> i32 {
        self.lead() - self.candidates.iter().map(|candidate| i32::from(candidate.1[0])).max().unwrap_or(0)
    }
}

impl Scene<'_> {
    /// With what every chooser knows.
    fn choice(&self, situation: &Situation) -> Choice {
        let (position, impression) = (self.game.position(), self.impression);
        let mut choice = Choice::new(situation.standing(position.fullmove_number(), false));
        let picks = &mut choice.shared;
        picks.band(position.fullmove_number(), &MOVE_NUMBERS);
        picks.one(position.board().occupied().count() as usize / 3, 11);
        picks.band(impression.lead(), &LEADS);
        picks.band(impression.discovery(), &[-500, -150, -50, 50, 150, 500]);
        picks.one((impression.entropy * 5.0) as usize, 16);
        picks.one(bits([position.is_check(), taken(self.game, 0) > 0, taken(self.game, 1) > 0]), 8);
        choice
    }

    /// Among the candidates, and then all the other moves as one.
    pub fn second_thoughts(&self) -> Choice {
        let (mut choice, Impression { candidates, chances, rest, .. }) = (self.choice(self.situation), self.impression);
        let (position, legal) = (self.game.position(), self.game.position().legal_moves());
        choice.shared.one(candidates[0].1.len(), 8);
        // Strong players with time to think differ most from the policy, and are too few to be learned from the rest.
        let budget = self.situation.clocks_at(position.fullmove_number()).budget();
        let class = band(self.situation.skills()[0], &[1700.0, 2350.0]) * 2 + usize::from(budget > 20.0);
        for (candidate, &chance) in candidates.iter().zip(chances) {
            let (losses, played) = (candidate.losses(candidates), legal[candidate.index()]);
            let last = losses[losses.len() - 1];
            choice.option(libm::logf(chance), |picks| {
                picks.any(None, 1);
                picks.band(chance, &CHANCES);
                [losses[0], losses[1], last].into_iter().for_each(|loss| picks.band(loss, &LOSSES));
                let coarse = |loss: i32| band(loss, &LOSSES).div_ceil(2);
                picks.one(coarse(losses[0]) * 8 + coarse(last), 64);
                let seen_at = losses.iter().rposition(|&loss| 2 * loss < last).map_or(0, |depth| depth + 1);
                picks.one(seen_at.min(4) * 8 + coarse(last), 40);
                picks.one(band(candidate.score(), &LEADS) * 8 + coarse(last), 88);
                picks.one(class * 15 + band(last, &LOSSES), 90);
                picks.one(class * 12 + band(chance, &CHANCES), 72);
                picks.one(bits([position.captured(played).is_some(), position.after(played).is_check()]), 4);
            });
        }
        if *rest > 0.0 {
            choice.option(libm::logf(*rest), |picks| {
                picks.one(0, 1);
                picks.band(*rest, &CHANCES);
            });
        }
        choice
    }

    fn add_clocks(&self, choice: &mut Choice, clocks: Option<Clocks>) {
        let picks = &mut choice.shared;
        picks.band(clocks.map(|it| it.left[0]), &SECONDS);
        picks.band(clocks.map(|it| it.left[1]), &SECONDS);
        picks.band(clocks.map(|it| it.increment), &[0.5, 1.5, 2.5, 6.0]);
        picks.band(clocks.map(|it| it.left[0] / it.left[1].max(0.1)), &[0.25, 0.5, 0.7, 0.9, 1.1, 1.4, 2.0, 4.0]);
        for side in 0..2 {
            let share = |seconds: fn(&crate::Spending) -> Option<f32>| {
                clocks.and_then(|it| Some(seconds(&it.spending[side])? / it.budget()))
            };
            picks.band(share(|spent| spent.last[0]), &RATIOS);
            picks.band(share(|spent| spent.last[1]), &RATIOS);
            picks.band(share(|spent| spent.recent), &RATIOS);
        }
    }

    /// Among the bands of time, for a player who takes `pace` times as long over each move as the bands say.
    pub fn timing(&self, mut clocks: Clocks, pace: f32) -> (TimeBands, Choice) {
        clocks.spending = clocks.spending.map(|spent| spent.scaled(1.0 / pace));
        // No game at a board came with clocks, and chess.com's are the finer of the rest.
        let mut choice = self.choice(&self.situation.taken_online());
        self.add_clocks(&mut choice, Some(clocks));
        let (position, impression, likeliest) =
            (self.game.position(), self.impression, self.impression.likeliest(self.game));
        let (picks, last) = (&mut choice.shared, self.game.moves().last());
        picks.band(impression.chances[0], &CHANCES);
        picks.band(impression.candidates[0].losses(&impression.candidates).last().copied(), &LOSSES);
        picks.band(position.count_moves(), &[2, 3, 5, 10, 18, 26, 34, 42]);
        let is_answer = last.is_some_and(|last| last.to() == likeliest.to());
        let kind = bits([position.captured(likeliest).is_some(), is_answer, position.after(likeliest).is_check()]);
        picks.one(kind * 6 + position.mover(likeliest).index(), 48);
        picks.one(taken(self.game, 0) * 6 + taken(self.game, 1), 36);
        picks.one(position.board().by_role(Role::Queen).count() as usize, 3);
        picks.one(repeats(self.game, &position.after(likeliest)), 3);
        let scores = || impression.candidates.iter().map(Candidate::score);
        picks.band(impression.lead() - scores().min().unwrap_or(0), &[1, 30, 80, 200, 500]);
        picks.one(impression.candidates.len(), 7);
        let (board, before) = (position.board(), self.game.positions().iter().nth_back(1).unwrap_or(position).board());
        let (map, map_before) = (AttackMap::of(board), AttackMap::of(before));
        for side in [position.turn(), !position.turn()] {
            picks.one(map.worst_threat(board, side) * 6 + map_before.worst_threat(before, side), 36);
            picks.one((map.all(!side) & board.by_color(side)).count() as usize, 7);
        }
        picks.band(clocks.spending[0].usual.map(|usual| usual / clocks.budget()), &RATIOS);

        let (bands, spent) = (TimeBands::within(clocks.left[0] / pace), &clocks.spending[0]);
        for (index, (low, high)) in bands.edges().enumerate() {
            let beside = |seconds: f32, steps: f32| {
                ((libm::logf(((low + high) / 2.0 + 0.3) / (seconds + 0.3)) + 4.0) * steps) as usize
            };
            choice.option(libm::logf(TimeBands::fullness(low, high)), |picks| {
                picks.one(index, 14);
                picks.one(beside(clocks.budget(), 4.0), 32);
                picks.one(beside(clocks.left[0], 4.0), 17);
                for seconds in [spent.last[0], spent.recent, spent.usual, spent.mean(), clocks.spending[1].last[0]] {
                    picks.any(seconds.map(|seconds| beside(seconds, 3.0)), 24);
                }
            });
        }
        (bands, choice)
    }

    /// With what bears on a game's end.
    fn outlook(&self) -> Choice {
        let (mut choice, position) = (self.choice(self.situation), self.game.position());
        self.add_clocks(&mut choice, self.situation.clocks);
        let (picks, board) = (&mut choice.shared, position.board());
        let lead = self.impression.lead();
        picks.band(lead, &[-2999, -2000, -1100, -800, -450, -350, -220, -100, -25, -5, 6, 26, 100]);
        picks.band(material_lead(position), &[-14, -9, -6, -4, -2, -1, 0, 1, 2, 4]);
        picks.one(taken(self.game, 0) * 6 + taken(self.game, 1), 36);
        for side in [position.turn(), !position.turn()] {
            picks.one(board.pieces(side, Role::Pawn).count() as usize, 7);
            picks.one(
                bits([Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|role| board.pieces(side, role).any())),
                16,
            );
        }
        picks.band(position.halfmove_clock(), &[1, 3, 6, 10, 20, 40]);
        picks.one(
            (self.game.occurrences() - 1).min(1) * 3
                + repeats(self.game, &position.after(self.impression.likeliest(self.game))),
            6,
        );
        picks.one(self.situation.speed as usize + 4 * usize::from(self.situation.pool == Pool::Fide), 8);
        choice
    }

    /// Among the deeds that are open.
    pub fn ending(&self) -> (Vec<Deed>, Choice) {
        let is_lost = self.impression.lead() <= -LEAST_DEFICIT_TO_RESIGN;
        let is_short = self.situation.clocks.is_some_and(|clocks| clocks.left[0] < MOST_SECONDS_TO_FLAG);
        let open = [(Deed::Move, true), (Deed::Resign, is_lost), (Deed::Flag, is_short)];
        let (deeds, mut choice): (Vec<_>, _) = (open.iter().filter(|it| it.1).map(|it| it.0).collect(), self.outlook());
        for &deed in &deeds {
            choice.option(if deed == Deed::Move { 0.0 } else { -3.5 }, |picks| picks.one(deed as usize, 3));
        }
        (deeds, choice)
    }

    /// Between playing on, and a draw that both players agree to here.
    pub fn agreement(&self) -> Choice {
        let mut choice = self.outlook();
        [0.0, -7.0].into_iter().enumerate().for_each(|(at, logit)| choice.option(logit, |picks| picks.one(at, 2)));
        choice
    }
}
