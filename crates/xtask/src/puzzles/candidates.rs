//! Has our engine play short-sighted games, and mines them for the starter set.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use zeitnot_arena::invent_opening;
use zeitnot_protocol::child::Launch;
use zeitnot_rules::{Fen, Game, Position, Role, Variant};

use crate::programs::{build, locate};

/// The network keeps its play natural, a plain search walks into tactics, and trades lead to endgames.
const PLAYER: &str = "version = 1\nsearch = \"plain\"\n[wishes]\ntrade = 10\n";
/// One game starts after each of these plies of an opening.
const STARTS: [usize; 7] = [6, 8, 10, 12, 14, 16, 18];
/// A depth, and one start in how many is played at it. Depth 1 leaves pieces hanging, and little else.
const MATCHES: [(u32, usize); 2] = [(1, 7), (2, 1)];
/// What stays on the board in an ending, beside kings and pawns.
const ENDINGS: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
const MATCH: &str = "-engine cmd=builtin name=a -engine cmd=builtin name=b -openings file=starts.epd -games 1 -srand 1 \
    -maxmoves 65 -resign movecount=2 score=600 twosided=true -pgnout file=games.pgn \
    -each option.Hash=1 option.Personality=player.toml";
const MINING: &str = "puzzles mine games.pgn --nodes 24000 --option Hash=2";

/// Print candidates for the starter set, mined from games that our engine plays at depths 1 and 2
#[derive(clap::Args)]
pub struct Args {
    /// The seed of the first made-up opening
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// Each gives about eight games
    #[arg(long, default_value_t = 150)]
    openings: u64,
    /// Start from the openings' pawns and one kind of piece, since few of the other games reach an ending
    #[arg(long)]
    endings: bool,
    /// A release build of Zeitnot [default: built by cargo]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let (zeitnot, folder) = (locate(&args.zeitnot.map_or_else(build, Ok)?)?, tempfile::tempdir()?);
    let folder = folder.path();
    let mut engine = Launch { command: zeitnot.clone(), ..Launch::default() }.start()?;
    let (start, mut starts) = (Game::new(Position::start(Variant::Chess)), Vec::new());
    for seed in args.first..args.first + args.openings {
        let opening = invent_opening(&mut *engine, &start, STARTS[STARTS.len() - 1], seed)?;
        let positions: Vec<_> = if args.endings {
            ENDINGS.iter().filter_map(|&role| ending(opening.position(), role)).collect()
        } else {
            STARTS.iter().filter_map(|&ply| opening.positions().get(ply).cloned()).collect()
        };
        starts.extend(positions.iter().map(|position| format!("{position}\n")));
    }
    fs::write(folder.join("player.toml"), PLAYER)?;
    for (depth, step) in MATCHES {
        fs::write(folder.join("starts.epd"), starts.iter().step_by(step).cloned().collect::<String>())?;
        run_in(folder, &zeitnot, &format!("match -rounds {} {MATCH} depth={depth}", starts.len().div_ceil(step)))?;
    }
    print!("{}", run_in(folder, &zeitnot, MINING)?);
    Ok(())
}

fn ending(position: &Position, kept: Role) -> Option<Position> {
    let mut board = position.board().clone();
    for square in board.occupied() & !(board.by_role(Role::King) | board.by_role(Role::Pawn) | board.by_role(kept)) {
        board.set(square, None);
    }
    Some(Fen::from_board(board, position.turn()).to_position(Variant::Chess).ok()?.0)
}

/// What it printed.
fn run_in(folder: &Path, zeitnot: &Path, words: &str) -> Result<String> {
    let output = Command::new(zeitnot).args(words.split_whitespace()).current_dir(folder).output()?;
    ensure!(output.status.success(), "zeitnot {words} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
