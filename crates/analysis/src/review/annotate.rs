//! Writes a review into its game.

use std::ops::RangeInclusive;

use zeitnot_formats::pgn::{Eval, Evaluation, PgnGame};
use zeitnot_protocol::Score;

use super::Review;

/// From `!` to `?!`. A move can show only one.
const MOVE_NAGS: RangeInclusive<u8> = 1..=6;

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
        if let Some((mark, better)) = one.mark.zip(one.better.first()) {
            let (notes, verdict) = (pgn.plies().nth(ply), format!("{}. {better} was best.", mark.name()));
            let has_sign = notes.is_some_and(|notes| notes.nags().any(|nag| MOVE_NAGS.contains(&nag)));
            let has_verdict = notes
                .is_some_and(|notes| notes.comments().any(|comment| comment.replace('\n', " ").contains(&verdict)));
            if !has_sign {
                pgn.add_nag(ply, mark.nag());
            }
            if !has_verdict {
                pgn.add_comment(ply, &verdict);
                pgn.add_variation(ply, &one.detail.better);
            }
        }
        let score = match one.eval {
            Some(Score::Centipawns(centipawns)) => Eval::Centipawns(centipawns),
            Some(Score::Mate(moves)) => Eval::Mate(moves),
            None => continue,
        };
        pgn.add_command(ply, &Evaluation { score, depth: None }.to_string());
    }
}
