//! Each turn of a game, with the policy's impression of it and what the player then did.

use zeitnot_analysis::predict::End;
use zeitnot_people::chooser::Choice;
use zeitnot_people::scene::{Deed, Impression, Scene};
use zeitnot_people::{Model, Pool, Scout, Situation};
use zeitnot_rules::{Game, Move, Outcome};

use crate::people::corpus::Record;

/// The moves of those who play more than this lets count are not worth their search.
const LEAST_WEIGHT: f32 = 0.15;

/// By ply, and on past the last move. None for a turn that is not learned from.
pub type Impressions = Vec<Option<Impression>>;

pub struct Moment<'a> {
    pub record: &'a Record,
    pub ply: usize,
    pub impression: &'a Impression,
    /// Where the loser resigned out of turn, the winner's likeliest move, which brings the turn round.
    pub bridge: Option<Move>,
    /// Whether the policy has not seen it. Only then does its move show how far the policy can be trusted.
    is_new: bool,
}

/// Whether the winner was to move when the game ended.
fn is_out_of_turn(record: &Record, game: &Game) -> bool {
    record.pgn.tags.outcome() == Some(Outcome::Win(game.position().turn()))
}

/// Whether that ply is learned from, or measured by.
fn counts(record: &Record, ply: usize) -> bool {
    record.weight(ply) >= LEAST_WEIGHT || record.is_held_out(ply)
}

fn situation(record: &Record, ply: usize) -> Situation {
    let past_the_end = if ply == record.turns.len() { record.last } else { record.last.reversed() };
    record.turns.get(ply).map_or(past_the_end, |turn| turn.situation)
}

pub fn impressions(model: &Model, scout: &mut Scout, record: &Record) -> Impressions {
    let (mut game, mut all) = (record.game_to(0), Vec::new());
    let mut impression = |game: &Game, is_wanted: bool| {
        let situation = situation(record, game.moves().len());
        let mut impression = is_wanted.then(|| model.appraise(scout, game).forecast(situation).impression)?;
        // This halves the journal.
        impression.chances.iter_mut().for_each(|chance| *chance = ((*chance * 1e5).round() / 1e5).max(1e-5));
        Some(impression)
    };
    for (ply, turn) in record.turns.iter().enumerate() {
        all.push(impression(&game, counts(record, ply)));
        game.play(turn.played);
    }
    let end = End::of(&record.pgn.tags, &game).filter(|_| game.verdict().is_none());
    all.push(impression(&game, end.is_some()));
    if let (Some(End::Resignation), Some(Some(last)), true) = (end, all.last(), is_out_of_turn(record, &game)) {
        game.play(last.likeliest(&game));
        all.push(impression(&game, game.verdict().is_none()));
    }
    all
}

pub fn moments<'a>(record: &'a Record, impressions: &'a Impressions, is_new: bool) -> impl Iterator<Item = Moment<'a>> {
    let last = record.turns.len();
    let bridge = impressions[last].as_ref().filter(|_| impressions.len() > last + 1);
    let bridge = bridge.map(|impression| impression.likeliest(&record.game_to(last)));
    impressions.iter().enumerate().filter(|&(ply, _)| counts(record, ply)).filter_map(move |(ply, impression)| {
        Some(Moment { record, ply, impression: impression.as_ref()?, bridge: bridge.filter(|_| ply > last), is_new })
    })
}

impl Moment<'_> {
    /// How much its time counts. Slow games are few, and it is in them that a wrong time is many seconds wrong.
    pub fn slowness(&self) -> f32 {
        situation(self.record, self.ply).clocks.map_or(1.0, |clocks| (clocks.left[0] / 120.0).sqrt().clamp(0.7, 3.0))
    }

    /// For each chooser that it teaches, the choice and the option that was taken. `lot` is from 0 to 1.
    pub fn lessons(&self, lot: f32) -> [Option<(Choice, usize)>; 4] {
        let (record, turn) = (self.record, self.record.turns.get(self.ply));
        let mut game = record.game_to(self.ply.min(record.turns.len()));
        self.bridge.into_iter().for_each(|played| game.play(played));
        let is_last = turn.is_none() && !is_out_of_turn(record, &game);
        let end = is_last.then(|| End::of(&record.pgn.tags, &game)).flatten();
        let scene = Scene { game: &game, situation: &situation(record, self.ply), impression: self.impression };

        let (legal, candidates) = (game.position().legal_moves(), &self.impression.candidates);
        let second_thoughts = turn.filter(|_| self.is_new).map(|turn| {
            let chosen = candidates.iter().position(|candidate| legal[candidate.index()] == turn.played);
            (scene.second_thoughts(), chosen.unwrap_or(candidates.len()))
        });
        let timing = turn.and_then(|turn| turn.seconds).zip(scene.situation.clocks).map(|(seconds, clocks)| {
            // Lichess gives whole seconds, and chess.com tenths.
            let grain = if scene.situation.pool == Pool::Lichess { 1.0 } else { 0.1 };
            let (bands, choice) = scene.timing(clocks, 1.0);
            (choice, bands.holding((seconds + grain * (lot - 0.5)).abs()))
        });
        let deed = match end {
            Some(End::Resignation) => Deed::Resign,
            Some(End::Flag) => Deed::Flag,
            _ => Deed::Move,
        };
        let (deeds, ending) = scene.ending();
        let ending =
            deeds.iter().position(|&open| open == deed).filter(|_| deeds.len() > 1).map(|chosen| (ending, chosen));
        [second_thoughts, timing, ending, Some((scene.agreement(), usize::from(end == Some(End::Agreement))))]
    }
}
