//! What a command line asks for: the flags of fastchess and cutechess-cli, read and checked.

use std::time::Duration;

use zeitnot_arena::tournament::{
    Dialect, Entrant, Inspection, OpeningSettings, PgnStyle, PriorResults, RunSettings, TableSettings, TableUse,
};
use zeitnot_arena::{DrawRule, Format, OpeningPolicy, ResignRule};
use zeitnot_rules::Variant;
use zeitnot_stats::Sprt;

use super::flag::{self, BadFlag, Flag, OwnFlags, Parsed, boolean, choice, positive, text, unknown_key, whole};
use super::lines::Intervals;
use super::log_flags::LogFlags;
use super::{entrants, groups};

const FLAGS: &str = "-engine -each -recover -startup-ms -ucinewgame-ms -ping-ms -silence-ms -rounds -games -repeat \
    -noswap -reverse -wait -tournament -seeds -variant -openings -srand -concurrency -force-concurrency -use-affinity \
    -sprt -draw -resign -maxmoves -tb -tbpieces -tbignore50 -tbadjudicate -pgnout -epdout -event -site -output -report \
    -ratinginterval -scoreinterval -log -debug -autosaveinterval -config -testEnv -outcomeinterval -quick -strict \
    -crc32 -check-mate-pvs -show-latency";

const DIALECTS: &[(&str, Dialect)] = &[("fastchess", Dialect::Fastchess), ("cutechess", Dialect::Cutechess)];

const CUTECHESS_STARTUP: Duration = Duration::from_secs(35);

const FORMATS: &[(&str, Format)] = &[
    ("roundrobin", Format::RoundRobin),
    ("round-robin", Format::RoundRobin),
    ("gauntlet", Format::Gauntlet { seeds: 1 }),
    ("swiss", Format::Swiss),
    // Three to five, as the published study of Armageddon found for engines.
    ("knockout", Format::Knockout { black_percent: 60 }),
];

/// More CPUs than any machine has.
const MAX_CPU: usize = 1 << 16;

#[derive(Default)]
pub struct CommandLine {
    pub entrants: Vec<Entrant>,
    pub run: RunSettings,
    pub intervals: Intervals,
    pub log: LogFlags,
    pub(super) dialect: Dialect,
    pub(super) games: Games,
}

/// What the settings are made from. The dialect fills in what is `None`.
#[derive(Default)]
pub(super) struct Games {
    pub rounds: Option<u64>,
    pub games: Option<u64>,
    pub repeat: Option<u64>,
    pub no_swap: bool,
    pub reverse: bool,
    pub format: Format,
    pub seeds: Option<u64>,
    pub variant: Variant,
    pub openings: Option<OpeningSettings>,
    pub policy: OpeningPolicy,
    pub seed: Option<u64>,
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    pub max_moves: Option<u32>,
    pub tables: TableSettings,
    pub sprt: Option<Sprt>,
    pub pairs: Option<bool>,
    pub output: Option<Dialect>,
    pub pgn: PgnStyle,
    pub prior_results: Option<PriorResults>,
}

impl CommandLine {
    /// Passes over the caller's `own` flags.
    pub fn read(dialect: Option<&str>, flags: &[Flag], own: &OwnFlags) -> Result<CommandLine, BadFlag> {
        let dialect = dialect.and_then(|name| choice(name, DIALECTS).ok()).unwrap_or_default();
        let mut line = CommandLine { dialect, ..CommandLine::default() };
        if dialect == Dialect::Cutechess {
            line.run.deadlines.startup = CUTECHESS_STARTUP;
        }
        let (mut engines, mut each) = (Vec::new(), Vec::new());
        for flag in flags.iter().filter(|flag| !own.has(&flag.name)) {
            // The spellings that Zeitnot's other commands have are taken too.
            let keyed = |key| flag.value(text).map(|value| Flag::new(&flag.name, [format!("{key}{value}")]));
            match flag.name.as_str() {
                "-engine" => engines.push(flag.clone()),
                "--engine" => engines.push(keyed("cmd=")?),
                "-each" => each.push(flag.clone()),
                "--option" => each.push(keyed("option.")?),
                _ => line.take(flag, own)?,
            }
        }
        line.entrants = engines.iter().map(|engine| entrants::read(engine, &each)).collect::<Result<_, _>>()?;
        if line.log.strict || line.games.output.unwrap_or(dialect) == Dialect::Fastchess {
            line.run.inspection = line.run.inspection.max(Inspection::Lines);
        }
        Ok(line)
    }

    fn take(&mut self, flag: &Flag, own: &OwnFlags) -> Result<(), BadFlag> {
        let (games, run) = (&mut self.games, &mut self.run);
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
            "-tournament" => games.format = flag.value(|name| choice(name, FORMATS))?,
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
            super::fastchess_config::PRIOR_RESULTS => games.prior_results = Some(groups::prior_results(flag)?),
            "-pgnout" => run.pgn = Some(groups::pgn_file(flag, &mut games.pgn)?),
            "-epdout" => run.epd = Some(groups::epd_file(flag)?),
            "-concurrency" => run.concurrency = Some(flag.value(whole)?),
            "-force-concurrency" => run.force_concurrency = flag.switch()?,
            "-use-affinity" if flag.words.is_empty() => run.affinity = Some(Vec::new()),
            "-use-affinity" => run.affinity = Some(flag.value(cpu_list)?),
            "-wait" => run.wait = Duration::from_millis(flag.value(whole)?),
            "-recover" => run.recover = flag.switch()?,
            "-startup-ms" => run.deadlines.startup = milliseconds()?,
            "-ucinewgame-ms" => run.deadlines.new_game = milliseconds()?,
            "-ping-ms" => run.deadlines.ping = milliseconds()?,
            "-silence-ms" => run.deadlines.silence = milliseconds()?,
            "-ratinginterval" => self.intervals.rating = Some(flag.value(whole)?),
            "-scoreinterval" => self.intervals.score = Some(flag.value(whole)?),
            "-log" => flag.pairs(|key, value| self.log.set(key, value))?,
            "-debug" => self.log.debug = flag.texts().eq(["all"]) || flag.switch()?,
            "-testEnv" => self.log.for_framework = flag.switch()?,
            "-strict" => self.log.strict = flag.switch()?,
            "-show-latency" => self.log.latency = flag.switch()?,
            "-crc32" => self.log.checksum = only_key(flag, "pgn", boolean)?,
            "-check-mate-pvs" => run.inspection = flag.switch().map(|_| Inspection::Mates)?,
            // How games ended is in the report and the JSON.
            "-outcomeinterval" => drop(flag.value(whole::<u64>)?),
            "" => return Err(BadFlag(format!("{:?} belongs to no flag; see --help", flag.words[0].text))),
            name => {
                let hint = match flag::nearest(name, FLAGS.split(' ').chain(own.names.iter().map(String::as_str))) {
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

fn only_key<T>(flag: &Flag, only: &str, parse: impl Fn(&str) -> Parsed<T>) -> Result<T, BadFlag> {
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
