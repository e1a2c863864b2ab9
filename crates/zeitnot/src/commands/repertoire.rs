//! `zeitnot repertoire`: drills a repertoire, and sets it beside games.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use zeitnot_coach::find::{Filter, parse_colour};
use zeitnot_coach::numbered;
use zeitnot_coach::repertoire::{Progress, Question, Repertoire, now};
use zeitnot_formats::{Input, counted, replace_file};
use zeitnot_report::coach::checkup_sections;
use zeitnot_rules::{Color, Move, Position, San, Square};
use zeitnot_workflows::player::Games;
use zeitnot_workflows::{Source, repertoire};

use crate::exit::Status;
use crate::filter_flags::rating;
use crate::outputs::{check_files, not_games, print_json, print_text};
use crate::run_flags::RunFlags;
use crate::text::write_sections;

/// Drill a repertoire, find its holes, and see where games left it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zeitnot repertoire check white.pgn --colour white --player Tal --games games.pgn
  zeitnot repertoire drill white.pgn --colour white")]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Args)]
struct Which {
    /// The repertoire, as PGN with variations
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The side that it is for: white or black
    #[arg(long, alias = "color", value_parser = parse_colour)]
    colour: Color,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Show where games left the repertoire, and the holes that opponents are likeliest to walk into
    #[command(
        after_help = "Example:\n  zeitnot repertoire check white.pgn --colour white --player Tal --games games.pgn"
    )]
    Check {
        #[command(flatten)]
        which: Which,
        /// The player's games (PGN)
        #[arg(long, value_name = "FILE", num_args = 1.., requires = "player")]
        games: Vec<PathBuf>,
        /// Any words of the player's name in those games
        #[arg(long, value_name = "NAME", requires = "games")]
        player: Option<String>,
        /// The opponents' rating [default: the player's latest, or 1500]
        #[arg(long, value_parser = rating())]
        rating: Option<u32>,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
    },
    /// Ask for the moves that are due. Type a move, ? to be shown it, or q to stop
    #[command(after_help = "Example:\n  zeitnot repertoire drill white.pgn --colour white")]
    Drill {
        #[command(flatten)]
        which: Which,
        /// Where to keep what has been learned [default: FILE.drill]
        #[arg(long, value_name = "FILE", value_parser = not_games())]
        progress: Option<PathBuf>,
    },
}

pub fn run(args: Args) -> Result<Status> {
    RunFlags::default().perform(|context| {
        let read = |which: &Which| repertoire::read(&Source::Path(which.file.clone()), which.colour, context);
        match args.task {
            Task::Check { which, games, player, rating, json } => {
                let games =
                    player.map(|player| Games { sources: Source::paths(&games), player, filter: Filter::default() });
                let checkup = repertoire::check(&read(&which)?, games.as_ref(), rating, context)?;
                let text = |out: &mut _| write_sections(out, &checkup_sections(&checkup, usize::MAX));
                Ok(if json { print_json(&checkup) } else { print_text(text) }?)
            }
            Task::Drill { which, progress } => {
                let path = progress.unwrap_or_else(|| which.file.with_added_extension("drill"));
                check_files([("--progress", Some(path.as_path()))], std::slice::from_ref(&which.file))?;
                drill(&read(&which)?, &path)
            }
        }
    })
}

fn read_progress(path: &Path) -> Result<Progress> {
    const LARGEST_FILE: usize = 256 << 20;
    let text = Input::open(path)?.read_to_string(LARGEST_FILE)?;
    Progress::from_json(&text).map_err(|cause| anyhow!(cause)).with_context(|| path.display().to_string())
}

fn drill(repertoire: &Repertoire, path: &Path) -> Result<()> {
    let mut progress = if path.exists() { read_progress(path)? } else { Progress::default() };
    let (mut out, mut typed) = (io::stdout().lock(), io::stdin().lock().lines());
    while let Some(Question { game, answers }) = repertoire.question(&progress, now()) {
        let position = game.position();
        writeln!(out, "\n{}{}", board(position), numbered(game.moves(), game.start()))?;
        let Some(played) = ask(position, &mut out, &mut typed)? else { break };
        let is_right = repertoire.answer(&mut progress, position, played, now()) == Some(true);
        replace_file(path, progress.to_json() + "\n")?;
        let right: Vec<_> = answers.iter().map(|&answer| San::from_move(answer, position).to_string()).collect();
        writeln!(
            out,
            "{}",
            if is_right { "Right.".to_owned() } else { format!("The repertoire has {}.", right.join(" or ")) }
        )?;
    }
    let counts = repertoire.counts(&progress, now());
    Ok(writeln!(
        out,
        "\nOf {}, {} due and {} new.",
        counted(counts.positions as u64, "position"),
        counts.due,
        counts.new
    )?)
}

/// None to stop, and no move for one who wants to be shown it.
fn ask(
    position: &Position,
    out: &mut impl Write,
    typed: &mut impl Iterator<Item = io::Result<String>>,
) -> io::Result<Option<Option<Move>>> {
    loop {
        write!(out, "Your move: ").and_then(|()| out.flush())?;
        match typed.next().transpose()?.as_deref().map(str::trim) {
            None | Some("q") => return Ok(None),
            Some("?") => return Ok(Some(None)),
            Some(text) => match text.parse::<San>().ok().and_then(|san| san.to_move(position).ok()) {
                Some(played) => return Ok(Some(Some(played))),
                None => {
                    writeln!(out, "That is no legal move. Type one such as Nf3, or ? to be shown it, or q to stop.")?
                }
            },
        }
    }
}

/// From the mover's side, with White's men in capitals.
fn board(position: &Position) -> String {
    let order = |index: u8| position.turn().pick(index, 7 - index);
    let letter =
        |file, rank| Square::new(file, rank).and_then(|it| position.board().piece_at(it)).map_or('.', |it| it.letter());
    let rank = |rank: u8| {
        format!("{} {}\n", rank + 1, String::from_iter((0..8).flat_map(|file| [' ', letter(order(file), rank)])))
    };
    let files = String::from_iter((0..8).flat_map(|file| [' ', char::from(b'a' + order(file))]));
    (0..8).rev().map(order).map(rank).chain([format!("  {files}\n")]).collect()
}
