//! Writes UCI's replies.

use std::time::Duration;

use zeitnot_rules::{Move, UciMove, Variant};

use crate::{Bound, Decision, Line, OptionKind, OptionSpec, Score};

pub fn option(spec: &OptionSpec) -> String {
    let kind = match &spec.kind {
        OptionKind::Check { default } => format!("check default {default}"),
        OptionKind::Spin { default, min, max } => format!("spin default {default} min {min} max {max}"),
        OptionKind::Combo { default, choices } => format!("combo default {default} var {}", choices.join(" var ")),
        OptionKind::Text { default } if default.is_empty() => "string default <empty>".to_owned(),
        OptionKind::Text { default } => format!("string default {default}"),
        OptionKind::Button => "button".to_owned(),
    };
    format!("option name {} type {kind}", spec.name)
}

pub fn effort(nodes: u64, time: Duration) -> String {
    let speed = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    format!("nodes {nodes} nps {speed} time {}", time.as_millis())
}

pub fn line(line: &Line, variant: Variant, chances: Option<[u32; 3]>) -> String {
    let score = match line.score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    if line.moves.is_empty() {
        return format!("info depth {} score {score}", line.depth);
    }
    let bound = match line.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let chances = chances.map(|[win, draw, loss]| format!(" wdl {win} {draw} {loss}")).unwrap_or_default();
    let moves: Vec<String> = line.moves.iter().map(|&played| UciMove::from_move(played, variant).to_string()).collect();
    let Line { depth, selective_depth, rank, hash_full, table_hits, .. } = line;
    format!(
        "info depth {depth} seldepth {selective_depth} multipv {rank} score {score}{bound}{chances} {} hashfull {hash_full} \
         tbhits {table_hits} pv {}",
        effort(line.nodes, line.time),
        moves.join(" ")
    )
}

pub fn best_move(decision: &Decision, variant: Variant) -> String {
    let text = |played: Move| UciMove::from_move(played, variant);
    match (decision.best, decision.ponder) {
        (Some(best), Some(reply)) => format!("bestmove {} ponder {}", text(best), text(reply)),
        (Some(best), None) => format!("bestmove {}", text(best)),
        (None, _) => "bestmove (none)".to_owned(),
    }
}
