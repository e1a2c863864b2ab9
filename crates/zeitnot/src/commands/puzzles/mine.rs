//! `zeitnot puzzles mine`: finds puzzles in played games.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::PathBuf;

use anyhow::bail;
use zeitnot_analysis::names::{name_key, no_such_player};

use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::Flow;
use zeitnot_puzzles::Settings;
use zeitnot_rules::{Color, San};

use super::set::SetFlags;
use super::workers::{SearchFlags, Workers};
use crate::counts::positive;
use crate::exit::{Status, remark};
use crate::inputs::Gaps;
use crate::outputs::{JsonList, create_files};
use crate::text::counted;

const DEFAULT_NODES: u64 = 300_000;

/// Find puzzles with one clear solution in played games
///
/// With no limit, a search gets 300,000 nodes. Only the positions that a much shorter one picks out get so many.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot puzzles mine games.pgn --player \"Smith, Ann\" -o missed.pgn")]
pub struct Args {
    /// PGN files, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Find only the chances that this player missed
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Stop after this many puzzles
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    count: Option<u64>,
    #[command(flatten)]
    set: SetFlags,
    /// Print the puzzles as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let workers = Workers::start(&args.search, Settings::nodes(DEFAULT_NODES))?;
    let gaps = &Gaps::default();
    let (wanted, mut others) = (args.player.as_deref().map(name_key), BTreeSet::new());
    let games = gaps.files(&args.files).flat_map(|input| {
        let name = input.name().to_owned();
        gaps.games(input).filter_map(move |pgn| Some((gaps.keep(orthodox(pgn, &name))?, name.clone())))
    });
    let mut sides = games.flat_map(|game| sides(game, wanted.as_deref(), &mut others)).peekable();
    if sides.peek().is_none() {
        drop(sides);
        let Some(player) = &args.player else { bail!("there is no game to search") };
        bail!(no_such_player(player, others.iter().map(String::as_str)));
    }

    let [file] = create_files([args.set.output()], &args.files)?;
    let mut set = args.set.open(file, !args.json);
    let mut json = args.json.then(|| JsonList::start(io::stdout(), "puzzles")).transpose()?;
    let (mut seen, mut searched) = (HashSet::new(), 0);
    let is_whole = workers.run(
        sides,
        |examiner, Side { pgn, side, .. }| examiner.mine(&pgn.main_line(), *side),
        |Side { pgn, file, .. }, found| {
            searched += 1;
            let found = gaps.keep(found.map_err(|error| pgn.problem(file, error))).unwrap_or_default();
            for mut mined in found.into_iter().filter(|mined| seen.insert(mined.puzzle.position.key())) {
                mined.puzzle.source = Some(source(pgn, mined.ply));
                set.add(&mined.puzzle, set.count + 1)?;
                json.iter_mut().try_for_each(|json| json.push(&mined.puzzle))?;
                if Some(set.count) == args.count {
                    return Ok(Flow::Stop);
                }
            }
            Ok(Flow::Continue)
        },
    )?;
    json.map(JsonList::finish).transpose()?;
    remark(format_args!("{} from {}", counted(set.count, "puzzle"), counted(searched, "game")));
    if is_whole {
        set.finish()?;
    }
    Ok(if is_whole { gaps.status() } else { Status::Incomplete })
}

fn orthodox(pgn: PgnGame, file: &str) -> Result<PgnGame, zeitnot_formats::Problem> {
    match pgn.start().variant() {
        variant if variant.is_orthodox() => Ok(pgn),
        variant => Err(pgn.problem(file, format_args!("puzzles are for chess and Chess960, not {variant}"))),
    }
}

/// A game to search, for one side's chances or for both sides'.
struct Side {
    pgn: PgnGame,
    file: String,
    side: Option<Color>,
}

/// The game once for each side that the player has, or once for both if no player is wanted.
fn sides((pgn, file): (PgnGame, String), wanted: Option<&str>, others: &mut BTreeSet<String>) -> Vec<Side> {
    let Some(wanted) = wanted else { return vec![Side { pgn, file, side: None }] };
    let named = Color::ALL.into_iter().filter_map(|side| Some((side, pgn.tags.player(side)?)));
    let (own, rest): (Vec<_>, Vec<_>) = named.partition(|(_, name)| name_key(name) == wanted);
    others.extend(rest.into_iter().map(|(_, name)| name.to_owned()));
    own.into_iter().map(|(side, _)| Side { pgn: pgn.clone(), file: file.clone(), side: Some(side) }).collect()
}

/// Such as `Tal - Botvinnik, Moscow, 1960.03.26, move 21, where Nf4 was played`.
fn source(pgn: &PgnGame, ply: usize) -> String {
    let (game, tags) = (pgn.main_line(), &pgn.tags);
    let players = match Color::ALL.map(|side| tags.player(side)) {
        [None, None] => format!("Game {}", pgn.number()),
        [white, black] => format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?")),
    };
    let position = &game.positions()[ply];
    let played = game.moves().get(ply).map(|&played| format!("where {} was played", San::from_move(played, position)));
    let date = tags.date().map(|date| date.to_string().trim_end_matches(['.', '?']).to_owned());
    let number = format!("move {}", position.fullmove_number());
    let parts = [Some(players), tags.known("Site").map(str::to_owned), date, Some(number), played];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
