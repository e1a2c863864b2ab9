//! Writes XBoard's replies.

use zeitnot_rules::{CastlingSide, Ending, Move, Outcome, Position, UciMove, Variant, Verdict};

use crate::serve::people;
use crate::{Identity, Line, OptionKind, OptionSpec, Score};

/// XBoard's scores for mates start here.
const MATE_SCORE: i32 = 100_000;

/// XBoard has commands of its own for these, or no use for them.
const HIDDEN_OPTIONS: [&str; 7] =
    ["Hash", "Threads", "Ponder", "nodestime", "SyzygyPath", "Console Mode", "CommandFile"];

fn variant_name(variant: Variant) -> &'static str {
    match variant {
        Variant::Chess => "normal",
        Variant::Chess960 => "fischerandom",
        other => other.name(),
    }
}

pub fn features(identity: &Identity, specs: &[OptionSpec]) -> Vec<String> {
    let variants: Vec<&str> = Variant::ALL.iter().map(|&variant| variant_name(variant)).collect();
    let mut features = vec![
        "done=0".to_owned(),
        format!("myname=\"{}\" variants=\"{}\"", identity.name.replace('"', "'"), variants.join(",")),
        "ping=1 setboard=1 playother=1 usermove=1 time=1 draw=1 sigint=0 sigterm=0 reuse=1 analyze=1 colors=0"
            .to_owned(),
        "nps=1 debug=1 memory=1 smp=1 ics=1 name=1 egt=\"syzygy\"".to_owned(),
    ];
    // XBoard has commands of its own for UCI's options, but none for a level.
    let is_only_for_uci = |name: &str| name.starts_with("UCI_") && !matches!(name, "UCI_LimitStrength" | "UCI_Elo");
    let is_shown =
        |name: &str| !HIDDEN_OPTIONS.contains(&name) && !is_only_for_uci(name) && !name.starts_with("Output ");
    features.extend(specs.iter().filter(|spec| is_shown(&spec.name)).map(option));
    features.push("done=1".to_owned());
    features.into_iter().map(|feature| format!("feature {feature}")).collect()
}

fn option(spec: &OptionSpec) -> String {
    let control = match &spec.kind {
        OptionKind::Check { default } => format!("check {}", u8::from(*default)),
        OptionKind::Spin { default, min, max } => format!("spin {default} {min} {max}"),
        OptionKind::Combo { default, choices } => {
            let marked = choices.iter().map(|choice| format!("{}{choice}", if choice == default { "*" } else { "" }));
            format!("combo {}", marked.collect::<Vec<_>>().join(" /// "))
        }
        // Never a `string`, since XBoard 4.9.1 crashes when its command line gives one a longer value.
        OptionKind::Text { default } => format!("file {}", default.replace('"', "'")),
        OptionKind::Button => "button".to_owned(),
    };
    format!("option=\"{} -{control}\"", spec.name)
}

/// Describes a variant that XBoard does not know, in terms of one that it does.
pub fn setup(start: &Position) -> Option<String> {
    let (pieces, parent) = match start.variant() {
        Variant::Kinglet | Variant::Selftake => ("PNBRQKpnbrqk", "fairy"),
        Variant::ShatranjRival => ("PN.R.QB...Kpn.r.qb...k", "shatranj"),
        _ => return None,
    };
    Some(format!("setup ({pieces}) 8x8+0_{parent} {start}"))
}

pub fn move_text(played: Move, variant: Variant) -> String {
    match played.castling_side() {
        Some(CastlingSide::King) if variant.is_shuffled() => "O-O".to_owned(),
        Some(CastlingSide::Queen) if variant.is_shuffled() => "O-O-O".to_owned(),
        _ => UciMove::from_move(played, variant).to_string(),
    }
}

/// Depth, score, centiseconds, nodes and the line.
pub fn thinking(root: &Position, line: &Line) -> String {
    let score = match line.score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves @ 1..) => MATE_SCORE + moves,
        Score::Mate(moves) => moves - MATE_SCORE,
    };
    format!("{} {score} {} {} {}", line.depth, line.time.as_millis() / 10, line.nodes, people::moves(root, &line.moves))
}

pub fn result(verdict: Verdict, variant: Variant) -> String {
    let reason = match (verdict.ending, verdict.outcome) {
        (Ending::Checkmate, Outcome::Win(winner)) => format!("{winner} mates"),
        (Ending::NoPawns, Outcome::Win(winner)) => format!("{} has no pawns", !winner),
        (Ending::Stalemate, _) => "Stalemate".to_owned(),
        (Ending::Repetition, _) => "Draw by repetition".to_owned(),
        (Ending::MoveRule, _) => format!("Draw by the {}-move rule", variant.halfmove_limit() / 2),
        (Ending::BareKing, _) => "Bare king".to_owned(),
        _ => "Insufficient material".to_owned(),
    };
    format!("{} {{{reason}}}", verdict.outcome)
}
