//! Has our engine play short-sighted games, and mines them for the starter set.

use std::fs;

use anyhow::Result;
use zeitnot_arena::tournament::{Entrant, OpeningSettings, Settings};
use zeitnot_arena::{ResignRule, Terms, invent_opening};
use zeitnot_players::Player;
use zeitnot_puzzles::{Heading, Limit};
use zeitnot_rules::{Fen, Game, Position, Role, Variant};
use zeitnot_workflows::matches::{self, Event};
use zeitnot_workflows::puzzles::mine;
use zeitnot_workflows::{Analyst, Context, Source, Unfinished};

/// The network keeps its play natural, a plain search walks into tactics, and trades lead to endgames.
const PLAYER: &str = "version = 1\nsearch = \"plain\"\n[wishes]\ntrade = 10\n";
/// One game starts after each of these plies of an opening.
const STARTS: [usize; 7] = [6, 8, 10, 12, 14, 16, 18];
/// A depth, and one start in how many is played at it. Depth 1 leaves pieces hanging, and little else.
const MATCHES: [(u32, usize); 2] = [(1, 7), (2, 1)];
/// What stays on the board in an ending, beside kings and pawns.
const ENDINGS: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
const MOST_MOVES: u32 = 65;
const RESIGNING: ResignRule = ResignRule { movecount: 2, score: 600, twosided: true };
const MINING: Limit = Limit { depth: None, nodes: Some(24_000), milliseconds: None };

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
}

pub fn run(args: Args) -> Result<()> {
    let (folder, mut engine) = (tempfile::tempdir()?, Player::builtin().start()?);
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
    let (personality, openings) = (folder.path().join("player.toml"), folder.path().join("starts.epd"));
    fs::write(&personality, PLAYER)?;
    let (player, mut text) =
        (Player::builtin().with("Hash", 1).with("Personality", personality.display()), String::new());
    for (depth, step) in MATCHES {
        fs::write(&openings, starts.iter().step_by(step).cloned().collect::<String>())?;
        let entrant = |name| Entrant::new(name, player.clone(), Terms { depth: Some(depth), ..Terms::default() });
        let mut settings = Settings::new(vec![entrant("a"), entrant("b")], starts.len().div_ceil(step) as u64);
        (settings.schedule.games, settings.schedule.repeat, settings.sampling) = (1, 1, zeitnot_stats::Sampling::Games);
        settings.openings = Some(OpeningSettings::new(&openings));
        (settings.max_moves, settings.resign) = (Some(MOST_MOVES), Some(RESIGNING));
        let played = matches::play(&matches::Request::new(settings), &Context::default(), |event| {
            if let Event::GameFinished { game, .. } = event {
                text.push_str(&game.result.pgn);
            }
            Ok(())
        })?;
        Unfinished::check(played.outcome?)?;
    }
    let (sources, analyst) = (vec![Source::Text { name: "games".into(), text }], Player::builtin().with("Hash", 2));
    let request = mine::Request { sources, analyst: Analyst::new(analyst), limit: MINING, player: None, count: None };
    let mut found = 0;
    mine::run(&request, &Context::default(), |puzzle| {
        found += 1;
        print!("{}", puzzle.to_pgn(&Heading::default(), found));
        Ok(())
    })?;
    Ok(())
}

fn ending(position: &Position, kept: Role) -> Option<Position> {
    let mut board = position.board().clone();
    for square in board.occupied() & !(board.by_role(Role::King) | board.by_role(Role::Pawn) | board.by_role(kept)) {
        board.set(square, None);
    }
    Some(Fen::from_board(board, position.turn()).to_position(Variant::Chess).ok()?.0)
}
