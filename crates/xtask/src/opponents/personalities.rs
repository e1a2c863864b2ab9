//! Matches between personalities.

use anyhow::Result;
use serde_json::json;
use zeitnot_analysis::style::Measure;

use super::court::{Court, Player, RESIGNING};

/// Each with its heading and its decimals.
const MEASURES: [(Measure, &str, usize); 6] = [
    (Measure::Sacrifices, "Sacrifices", 0),
    (Measure::MovesNearKing, "Near the king", 1),
    (Measure::PieceRank, "How far forward", 2),
    (Measure::TradesTaken, "Trades taken", 0),
    (Measure::PawnStorms, "Pawn storms", 0),
    (Measure::WinLength, "Length of wins", 0),
];
const PLAIN_DEPTHS: [u32; 4] = [1, 2, 3, 4];

#[derive(clap::Args)]
pub struct Args {
    /// Names or files
    #[arg(default_values = ["default", "aggressive", "defensive", "gambiteer", "squeezer", "endgamer"])]
    personalities: Vec<String>,
    /// Both sides' limit, as in `zeitnot match`
    #[arg(long, default_value = "nodes=5000")]
    limit: String,
    /// Both sides' level [default: full strength]
    #[arg(long, value_name = "RATING")]
    level: Option<u32>,
}

pub fn against_default(court: &Court, args: &Args) -> Result<()> {
    let headings = MEASURES.map(|(_, heading, _)| heading).join(" | ");
    println!("| Personality | Elo | {headings} |\n|---|---|{}", "---|".repeat(MEASURES.len()));
    let plain = args.level.into_iter().fold(Player::limited_to(&args.limit), Player::at_level);
    for name in &args.personalities {
        let duel = court.play([plain.clone().with("Personality", name), plain.clone()], &RESIGNING)?;
        let style = court.style()?;
        let cells = MEASURES.map(|(measure, _, decimals)| {
            let figure = &style[json!(measure).as_str().expect("a measure is written as its name")];
            match ["value", "low", "high"].map(|key| Some(measure.in_unit(figure[key].as_f64()?))) {
                [Some(value), Some(low), Some(high)] => {
                    format!("{value:.decimals$} ± {:.decimals$}", (high - low) / 2.0)
                }
                _ => String::new(),
            }
        });
        println!("| `{name}` | {} | {} |", duel.elo(), cells.join(" | "));
    }
    Ok(())
}

pub fn plain_pair(court: &Court) -> Result<()> {
    let headings = PLAIN_DEPTHS.map(|depth| format!("Defender at {depth}")).join(" | ");
    println!("| | {headings} |\n|---|{}", "---|".repeat(PLAIN_DEPTHS.len()));
    let player = |name: &str, depth: u32| Player::limited_to(&format!("depth={depth}")).with("Personality", name);
    for attacker in PLAIN_DEPTHS {
        let mut cells = Vec::new();
        for defender in PLAIN_DEPTHS {
            let duel = court.play([player("plain-attacker", attacker), player("plain-defender", defender)], &[])?;
            cells.push(format!("{} ({})", duel.score(), duel.results()));
        }
        println!("| Attacker at {attacker} | {} |", cells.join(" | "));
    }
    Ok(())
}
