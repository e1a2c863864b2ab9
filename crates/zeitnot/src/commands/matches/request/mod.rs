//! What a command line asks for: the flags of fastchess and cutechess-cli, read and checked.

mod cpus;
mod groups;
mod settings;

use std::path::PathBuf;
use std::time::Duration;

use zeitnot_arena::contest::{Carried, Dialect, Entrant, OpeningSettings, PgnStyle, TableSettings, TableUse};
use zeitnot_arena::{DrawRule, OpeningPolicy, ResignRule};
use zeitnot_protocol::child::Deadlines;
use zeitnot_rules::Variant;
use zeitnot_stats::Sprt;

use super::flag::{self, Flag, Parsed, boolean, choice, positive, text, unknown_key, whole};
use super::log::LogFlags;
use super::{Args, entrants};
use crate::exit::UsageError;

const FLAGS: &str = "-engine -each -recover -startup-ms -ucinewgame-ms -ping-ms -silence-ms -rounds -games -repeat \
    -noswap -reverse -wait -tournament -seeds -variant -openings -srand -concurrency -force-concurrency -use-affinity \
    -sprt -draw -resign -maxmoves -tb -tbpieces -tbignore50 -tbadjudicate -pgnout -epdout -event -site -output -report \
    -ratinginterval -scoreinterval -log -debug -autosaveinterval -config -testEnv -outcomeinterval";

const DIALECTS: &[(&str, Dialect)] = &[("fastchess", Dialect::Fastchess), ("cutechess", Dialect::Cutechess)];

const CUTECHESS_STARTUP: Duration = Duration::from_secs(35);

/// More CPUs than any machine has.
const MAX_CPU: usize = 1 << 16;

pub struct Request {
    pub args: Args,
    pub dialect: Dialect,
    pub entrants: Vec<Entrant>,
    pub running: Running,
    games: Games,
}

/// How the games are run and shown, which changes none of them.
#[derive(Default)]
pub struct Running {
    /// Zero or less leaves that many CPUs free.
    pub concurrency: Option<isize>,
    pub force_concurrency: bool,
    /// Empty for any CPUs.
    pub affinity: Option<Vec<usize>>,
    pub wait: Duration,
    pub recover: bool,
    pub deadlines: Deadlines,
    pub pgn: Option<OutputFile>,
    pub epd: Option<OutputFile>,
    pub rating_interval: Option<u64>,
    pub score_interval: Option<u64>,
    pub log: LogFlags,
}

pub struct OutputFile {
    pub path: PathBuf,
    pub append: bool,
}

/// What the settings are made from. The dialect fills in what is `None`.
#[derive(Default)]
struct Games {
    rounds: Option<u64>,
    games: Option<u64>,
    repeat: Option<u64>,
    no_swap: bool,
    reverse: bool,
    gauntlet: bool,
    seeds: Option<u64>,
    variant: Variant,
    openings: Option<OpeningSettings>,
    policy: OpeningPolicy,
    seed: Option<u64>,
    draw: Option<DrawRule>,
    resign: Option<ResignRule>,
    max_moves: Option<u32>,
    tables: TableSettings,
    sprt: Option<Sprt>,
    pairs: Option<bool>,
    output: Option<Dialect>,
    pgn: PgnStyle,
    carried: Option<Carried>,
}

impl Request {
    pub fn read(args: Args, flags: &[&Flag]) -> Result<Request, UsageError> {
        let dialect = args.dialect.as_deref().and_then(|name| choice(name, DIALECTS).ok()).unwrap_or_default();
        let (entrants, running, games) = Default::default();
        let mut request = Request { args, dialect, entrants, running, games };
        if dialect == Dialect::Cutechess {
            request.running.deadlines.startup = CUTECHESS_STARTUP;
        }
        let (mut engines, mut each) = (Vec::new(), Vec::new());
        for &flag in flags {
            // The spellings that Zeitnot's other commands have are taken too.
            let keyed = |key| flag.value(text).map(|value| Flag::new(&flag.name, [format!("{key}{value}")]));
            match flag.name.as_str() {
                "-engine" => engines.push(flag.clone()),
                "--engine" => engines.push(keyed("cmd=")?),
                "-each" => each.push(flag.clone()),
                "--option" => each.push(keyed("option.")?),
                _ => request.take(flag)?,
            }
        }
        request.entrants = engines.iter().map(|engine| entrants::read(engine, &each)).collect::<Result<_, _>>()?;
        Ok(request)
    }

    fn take(&mut self, flag: &Flag) -> Result<(), UsageError> {
        let (games, running) = (&mut self.games, &mut self.running);
        let milliseconds = || flag.value(positive).map(Duration::from_millis);
        let phrase = || Some(flag.texts().collect::<Vec<_>>().join(" "));
        match flag.name.as_str() {
            "-rounds" => games.rounds = Some(flag.value(whole)?),
            "-games" => games.games = Some(flag.value(positive)?),
            "-repeat" => {
                let repeat = if flag.words.is_empty() { 2 } else { flag.value(positive)? };
                games.repeat = Some(repeat);
                // In fastchess it is another way to set the games of a round.
                if self.dialect == Dialect::Fastchess {
                    games.games = games.games.max(Some(repeat));
                }
            }
            "-noswap" => games.no_swap = flag.switch()?,
            "-reverse" => games.reverse = flag.switch()?,
            "-tournament" => {
                let kinds = [("roundrobin", false), ("round-robin", false), ("gauntlet", true)];
                games.gauntlet = flag.value(|name| choice(name, &kinds))?;
            }
            "-seeds" => games.seeds = Some(flag.value(positive)?),
            "-variant" => games.variant = flag.value(|name| name.parse().map_err(|error| format!("{error}")))?,
            "-openings" => games.openings = Some(groups::openings(flag, games.openings.take(), &mut games.policy)?),
            "-srand" | "--seed" | "-seed" => games.seed = Some(flag.value(whole)?),
            "-draw" => games.draw = Some(groups::draw(flag)?),
            "-resign" => games.resign = Some(groups::resign(flag)?),
            "-maxmoves" => games.max_moves = Some(flag.value(whole)?).filter(|&moves| moves > 0),
            "-tb" => games.tables.folders = flag.value(text)?,
            "-tbpieces" => games.tables.most_pieces = Some(flag.value(whole)?).filter(|&pieces| pieces > 0),
            "-tbignore50" => games.tables.ignore_fifty_moves = flag.switch()?,
            "-tbadjudicate" => {
                let uses = [("BOTH", TableUse::Both), ("WIN_LOSS", TableUse::Wins), ("DRAW", TableUse::Draws)];
                games.tables.adjudicate = flag.value(|name| choice(name, &uses))?;
            }
            "-sprt" => games.sprt = Some(groups::sprt(flag, self.dialect)?),
            "-report" => games.pairs = Some(only_key(flag, "penta", boolean)?),
            "-output" => games.output = Some(only_key(flag, "format", |name| choice(name, DIALECTS))?),
            "-event" => games.pgn.event = phrase(),
            "-site" => games.pgn.site = phrase(),
            super::fastchess_config::CARRIED => games.carried = Some(groups::carried(flag)?),
            "-pgnout" => running.pgn = Some(groups::pgn_file(flag, &mut games.pgn)?),
            "-epdout" => running.epd = Some(groups::epd_file(flag)?),
            "-concurrency" => running.concurrency = Some(flag.value(whole)?),
            "-force-concurrency" => running.force_concurrency = flag.switch()?,
            "-use-affinity" if flag.words.is_empty() => running.affinity = Some(Vec::new()),
            "-use-affinity" => running.affinity = Some(flag.value(cpu_list)?),
            "-wait" => running.wait = Duration::from_millis(flag.value(whole)?),
            "-recover" => running.recover = flag.switch()?,
            "-startup-ms" => running.deadlines.startup = milliseconds()?,
            "-ucinewgame-ms" => running.deadlines.new_game = milliseconds()?,
            "-ping-ms" => running.deadlines.ping = milliseconds()?,
            "-silence-ms" => running.deadlines.silence = milliseconds()?,
            "-ratinginterval" => running.rating_interval = Some(flag.value(whole)?),
            "-scoreinterval" => running.score_interval = Some(flag.value(whole)?),
            "-log" => flag.pairs(|key, value| running.log.set(key, value))?,
            "-debug" => running.log.debug = flag.texts().eq(["all"]) || flag.switch()?,
            // It asks fastchess for the plain output that we always give.
            "-testEnv" => drop(flag.switch()?),
            // How games ended is in the report and the JSON.
            "-outcomeinterval" => drop(flag.value(whole::<u64>)?),
            "" => return Err(UsageError(format!("{:?} belongs to no flag; see --help", flag.words[0].text))),
            name => {
                let hint = match flag::nearest(name, FLAGS.split(' ').map(String::from).chain(flag::own_names())) {
                    Some(nearest) if flag.is_from_file() => {
                        format!("did you mean {}?", nearest.trim_start_matches('-'))
                    }
                    Some(nearest) => format!("did you mean {nearest}?"),
                    None => "see zeitnot match --help".into(),
                };
                return Err(flag.error(format_args!("unknown flag; {hint}")));
            }
        }
        Ok(())
    }
}

fn only_key<T>(flag: &Flag, only: &str, parse: impl Fn(&str) -> Parsed<T>) -> Result<T, UsageError> {
    let mut found = None;
    flag.pairs(|key, value| {
        found = Some(if key == only { parse(value)? } else { unknown_key(key, only)? });
        Ok(())
    })?;
    found.ok_or_else(|| flag.error(format_args!("{only}= is missing")))
}

/// Reads `3,5,7-11`.
fn cpu_list(text: &str) -> Parsed<Vec<usize>> {
    let mut cpus = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let range = whole::<usize>(first)?..=whole(last)?;
        if range.is_empty() || *range.end() > MAX_CPU {
            return Err(format!("{part} is not a range of CPUs"));
        }
        cpus.extend(range);
    }
    Ok(cpus)
}
