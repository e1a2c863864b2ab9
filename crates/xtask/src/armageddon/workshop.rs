//! Where the experiments are done: a build of Zeitnot, the public games, and a store of journals.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use zeitnot_armageddon::{Error, GameRunner, GameSetup, Openings, Players, WitnessLimit};
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_formats::{Input, Problem};
use zeitnot_jobs::{Options, Runner};
use zeitnot_protocol::child::Launch;
use zeitnot_protocol::{Engine, EngineError};

use crate::programs::{build, json, locate};

const STORE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/armageddon-store");
pub const MASTERS: &str = "world-blitz-2017.pgn";
pub const MASTERS_RATING: u32 = 2750;

#[derive(clap::Args)]
pub struct Flags {
    /// The folder of public games that docs/armageddon-calibration.md lists
    games: PathBuf,
    /// A release build of Zeitnot [default: built by cargo]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
    /// Where the journals and reports are kept [default: in cargo's target folder]
    #[arg(long, value_name = "DIR", default_value = STORE, hide_default_value = true)]
    store: PathBuf,
    /// Jobs to run at once [default: all cores]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
}

pub struct Workshop {
    pub bench_nodes: u64,
    pub zeitnot: PathBuf,
    games: PathBuf,
    /// This engine's own folder in the store.
    pub store: PathBuf,
    jobs: Option<NonZeroUsize>,
}

pub fn start(program: &Path) -> Result<Box<dyn Engine>, EngineError> {
    Launch { command: program.to_owned(), ..Launch::default() }.start_with_transcript().map_err(|failed| failed.0)
}

impl Workshop {
    pub fn open(flags: &Flags) -> Result<Workshop> {
        ensure!(flags.games.is_dir(), "{} is not a folder of games", flags.games.display());
        let zeitnot = flags.zeitnot.as_deref().map_or_else(build, locate)?;
        let bench = String::from_utf8(Command::new(&zeitnot).arg("bench").output()?.stdout)?;
        let bench_nodes: u64 = worker.split(' ').next().unwrap_or_default().parse().context("bench gave no count")?;
        let store = flags.store.join(bench_nodes.to_string());
        std::fs::create_dir_all(&store).with_context(|| store.display().to_string())?;
        Ok(Workshop { bench_nodes, zeitnot, games: flags.games.clone(), store, jobs: flags.jobs })
    }

    pub fn file(&self, name: &str) -> String {
        self.games.join(name).display().to_string()
    }

    pub fn read(&self, name: &str) -> Result<Vec<PgnGame>> {
        Ok(Reader::new(Input::open(self.games.join(name))?, |_: Problem| ()).collect::<Result<_, _>>()?)
    }

    pub fn masters(&self) -> Result<Players> {
        let mut players = Players::new(MASTERS, Some(MASTERS_RATING), 1);
        self.read(MASTERS)?.iter().for_each(|game| players.consider(game));
        players.shortcoming().map_or(Ok(players), |cause| Err(anyhow::anyhow!(cause)))
    }

    /// Does some work in the journal of that name, with our own engine as the witness.
    pub fn runner<T>(
        &self,
        name: &str,
        seed: u64,
        work: impl FnOnce(&mut GameRunner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.lab_with(name, seed, (&self.zeitnot, WitnessLimit::USUAL), work)
    }

    pub fn lab_with<T>(
        &self,
        name: &str,
        seed: u64,
        (witness, witness_limit): (&Path, WitnessLimit),
        work: impl FnOnce(&mut GameRunner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (ours, witness) = (|| start(&self.zeitnot), || start(witness));
        let setup = GameSetup {
            player: &ours,
            witness: &witness,
            witness_limit,
            inventor: &ours,
            openings: &Openings::MadeUp,
            seed,
        };
        let options = Options {
            threads: self.jobs,
            journal: Some(self.store.join(name)),
            progress: zeitnot_jobs::Progress::with_bar(),
            ..Options::default()
        };
        work(&mut GameRunner::new(Runner::open(options, "xtask armageddon", &seed)?, setup, None))
    }

    /// The JSON of `zeitnot armageddon` with those words.
    pub fn ask(&self, words: &[&str]) -> Result<Value> {
        json(Command::new(&self.zeitnot).arg("armageddon").args(words).arg("--json"))
    }

    /// The same for a command that plays games. Its journal and its report are kept under that name.
    pub fn play(&self, name: &str, words: &[&str]) -> Result<Value> {
        let journal = self.store.join(name).display().to_string();
        let mut more = vec![format!("--journal={journal}"), format!("--report={journal}.html")];
        more.extend(self.jobs.map(|jobs| format!("--jobs={jobs}")));
        self.ask(&words.iter().copied().chain(more.iter().map(String::as_str)).collect::<Vec<_>>())
    }
}
