//! Writes a review into its game.

use std::ops::RangeInclusive;

use zeitnot_formats::pgn::{Eval, Evaluation, PgnGame};
use zeitnot_protocol::Score;

use super::{MoveReview, Review};
use crate::accuracy::Mark;

/// From `!` to `?!`. A move can show only one.
const MOVE_NAGS: RangeInclusive<u8> = 1..=6;
const GOOD_MOVE: u8 = 1;

/// Keeps all the game's own notes, but for the `[%eval]`s of its main line. A second review repeats nothing.
pub fn annotate(pgn: &mut PgnGame, review: &Review) {
    if pgn.tags.known("Annotator").is_none() {
        pgn.tags.set("Annotator", &review.engine);
    }
    for (tag, player) in [("WhiteAccuracy", &review.white), ("BlackAccuracy", &review.black)] {
        player.total.accuracy.into_iter().for_each(|accuracy| pgn.tags.set(tag, format_args!("{accuracy:.1}")));
    }
    for (ply, one) in review.moves.iter().enumerate() {
        pgn.remove_command(ply, "eval");
        if let Some(nag) = one.mark.map(Mark::nag).or(one.praised.then_some(GOOD_MOVE)) {
            write_verdict(pgn, ply, one, nag);
        }
        let score = match one.eval {
            Some(Score::Centipawns(centipawns)) => Eval::Centipawns(centipawns),
            Some(Score::Mate(moves)) => Eval::Mate(moves),
            None => continue,
        };
        pgn.add_command(ply, &Evaluation { score, depth: None }.to_string());
    }
}

fn write_verdict(pgn: &mut PgnGame, ply: usize, one: &MoveReview, nag: u8) {
    let notes = pgn.plies().nth(ply);
    let has_sign = notes.is_some_and(|notes| notes.nags().any(|nag| MOVE_NAGS.contains(&nag)));
    let comments: Vec<_> =
        notes.into_iter().flat_map(|notes| notes.comments()).map(|it| it.replace('\n', " ")).collect();
    let has_line = notes.is_some_and(|notes| notes.alternatives().any(|it| one.detail.better.first() == Some(&it)));
    let is_new = |text: &String| !comments.iter().any(|comment| comment.contains(text));
    if !has_sign {
        pgn.add_nag(ply, nag);
    }
    let verdict = one.mark.zip(one.better.first()).map(|(mark, better)| format!("{}. {better} was best.", mark.name()));
    if let Some(verdict) = verdict.filter(is_new) {
        pgn.add_comment(ply, &verdict);
        if !has_line {
            pgn.add_variation(ply, &one.detail.better);
        }
    }
    if let Some(among_peers) = one.among_peers().filter(is_new) {
        pgn.add_comment(ply, &among_peers);
    }
}
