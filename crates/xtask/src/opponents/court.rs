//! Plays matches between settings of the built-in engine, through `zeitnot match`.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde_json::Value;
use tempfile::TempDir;

use crate::programs::{build, json, locate};

/// Ends a game that both sides agree is lost.
pub const RESIGNING: [&str; 4] = ["-resign", "movecount=3", "score=700", "twosided=true"];
/// A match needs a limit, even where a level or a personality sets a lower one.
pub const NO_LIMIT: &str = "nodes=100000000";

#[derive(clap::Args)]
#[group(id = "court")]
pub struct Args {
    /// Balanced openings, as PGN or EPD
    #[arg(long, value_name = "FILE")]
    openings: PathBuf,
    /// The games in each match
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// A release build of Zeitnot [default: built by cargo]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
    /// Games at once [default: all cores]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

pub struct Court {
    pub games: usize,
    pub jobs: NonZeroUsize,
    seed: u32,
    openings: PathBuf,
    zeitnot: PathBuf,
    folder: TempDir,
}

/// The keys of one `-engine`.
#[derive(Clone)]
pub struct Player(Vec<String>);

impl Player {
    pub fn limited_to(limit: &str) -> Player {
        Player(vec![limit.to_owned()])
    }

    pub fn with(mut self, option: &str, value: impl fmt::Display) -> Player {
        self.0.push(format!("option.{option}={value}"));
        self
    }

    pub fn at_level(self, rating: u32) -> Player {
        self.with("UCI_LimitStrength", true).with("UCI_Elo", rating)
    }
}

/// How the first player did.
pub struct Duel(Value);

impl Duel {
    fn counts(&self) -> [u64; 3] {
        ["wins", "draws", "losses"].map(|key| self.0[key].as_u64().unwrap_or_default())
    }

    pub fn results(&self) -> String {
        self.counts().map(|count| count.to_string()).join(", ")
    }

    pub fn score(&self) -> String {
        let [wins, draws, losses] = self.counts().map(|count| count as f64);
        format!("{:.1}%", 100.0 * (wins + draws / 2.0) / (wins + draws + losses))
    }

    pub fn elo(&self) -> String {
        match ["value", "error"].map(|key| self.0["elo"][key].as_f64()) {
            [Some(value), Some(error)] => format!("{value:+.0} ± {error:.0}"),
            _ => "too one-sided to say".to_owned(),
        }
    }
}

impl Court {
    pub fn open(args: Args) -> Result<Court> {
        Ok(Court {
            games: args.games,
            jobs: args.jobs.map_or_else(std::thread::available_parallelism, Ok)?,
            seed: args.seed,
            openings: args.openings,
            zeitnot: args.zeitnot.as_deref().map_or_else(build, locate)?,
            folder: tempfile::tempdir()?,
        })
    }

    /// The games of the last match, whose players are called `first` and `second`.
    pub fn last_games(&self) -> PathBuf {
        self.folder.path().join("games.pgn")
    }

    pub fn play(&self, players: [Player; 2], flags: &[&str]) -> Result<Duel> {
        let file = |path: &Path| format!("file={}", path.display());
        let mut command = Command::new(&self.zeitnot);
        command.args(["match", "--json", "-each", "cmd=builtin", "option.Hash=1"]).args(flags);
        for ((name, number), player) in [("first", 0), ("second", 1)].into_iter().zip(players) {
            command.args(["-engine", &format!("name={name}")]).args(player.with("Seed", 2 * self.seed + number).0);
        }
        command.args(["-openings", &file(&self.openings), "order=random", "-srand", &self.seed.to_string()]);
        command.args(["-rounds", &self.games.div_ceil(2).to_string(), "--jobs", &self.jobs.to_string()]);
        command.args(["-pgnout", &file(&self.last_games()), "append=false"]);
        Ok(Duel(json(&mut command)?["duel"].take()))
    }

    /// The first player's measures in the last match.
    pub fn style(&self) -> Result<Value> {
        let mut command = Command::new(&self.zeitnot);
        command.args(["style", "--json", "--player", "first"]).arg(self.last_games());
        Ok(json(&mut command)?["players"][0]["measures"].take())
    }
}
