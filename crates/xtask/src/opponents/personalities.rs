//! Matches between personalities.

use anyhow::Result;
use zeitnot_analysis::style::Measure;
use zeitnot_arena::Terms;
use zeitnot_players::Player;
use zeitnot_workflows::{Context, Source, style};

use super::matches::{FIRST, Matches, RESIGNING};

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
    /// For each move
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    /// Both sides' level [default: full strength]
    #[arg(long, value_name = "RATING")]
    level: Option<u32>,
}

pub fn against_default(matches: &Matches, args: &Args) -> Result<()> {
    let headings = MEASURES.map(|(_, heading, _)| heading).join(" | ");
    println!("| Personality | Elo | {headings} |\n|---|---|{}", "---|".repeat(MEASURES.len()));
    let plain = args.level.into_iter().fold(Player::builtin(), Player::at_level);
    let side = |player| (player, Terms { nodes: Some(args.nodes), ..Terms::default() });
    for name in &args.personalities {
        let journal = format!("{}-{}-{}", name.replace(['/', '\\'], "-"), args.nodes, args.level.unwrap_or(0));
        let duel =
            matches.play(&journal, [plain.clone().with("Personality", name), plain.clone()].map(side), RESIGNING)?;
        let (sources, players) = (vec![Source::Path(duel.pgn.clone())], vec![FIRST.to_owned()]);
        let styles = style::run(&style::Request { sources, players, least_games: 1 }, &Context::default())?.result;
        let cells = MEASURES.map(|(measure, _, decimals)| {
            let figure = styles.players[0].measures[&measure].estimate;
            let Some([low, high]) = figure.interval() else { return String::new() };
            let [value, reach] = [figure.value, (high - low) / 2.0].map(|part| measure.in_unit(part));
            format!("{value:.decimals$} ± {reach:.decimals$}")
        });
        println!("| `{name}` | {} | {} |", duel.elo(), cells.join(" | "));
    }
    Ok(())
}

pub fn plain_pair(matches: &Matches) -> Result<()> {
    let headings = PLAIN_DEPTHS.map(|depth| format!("Defender at {depth}")).join(" | ");
    println!("| | {headings} |\n|---|{}", "---|".repeat(PLAIN_DEPTHS.len()));
    let side =
        |name, depth| (Player::builtin().with("Personality", name), Terms { depth: Some(depth), ..Terms::default() });
    for attacker in PLAIN_DEPTHS {
        let mut cells = Vec::new();
        for defender in PLAIN_DEPTHS {
            let sides = [side("plain-attacker", attacker), side("plain-defender", defender)];
            let duel = matches.play(&format!("plain-{attacker}-{defender}"), sides, None)?;
            cells.push(format!("{} ({})", duel.score(), duel.results()));
        }
        println!("| Attacker at {attacker} | {} |", cells.join(" | "));
    }
    Ok(())
}
