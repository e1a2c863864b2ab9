//! One run of a command that plays games: its engines, its journal, and its files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value, json};
use zeitnot_armageddon::levels::{CurveSource, ShippedLevels};
use zeitnot_armageddon::{Equipment, Error, Lab, Openings};
use zeitnot_engine::Builtin;
use zeitnot_formats::AtomicFile;
use zeitnot_protocol::Engine;
use zeitnot_report::armageddon::Summary;

use super::flags::LabFlags;
use super::inputs::{openings_digest, read_lines};
use super::text;
use crate::engine_flags::EngineFlags;
use crate::exit::{Status, UsageError, remark};
use crate::outputs::{complete, create_files};
use zeitnot_workflows::{Context as Gaps, blame_options, journal};

pub struct Session<'a> {
    pub flags: &'a LabFlags,
    pub gaps: Gaps,
    openings: Openings,
    /// Everything that the games depend on.
    settings: Map<String, Value>,
    report: Option<AtomicFile>,
    pgn: Option<AtomicFile>,
    sheet: Option<AtomicFile>,
}

impl<'a> Session<'a> {
    /// Finds what it can that is wrong with the engines and the files, before any game.
    pub fn open(flags: &'a LabFlags, players: Option<&Path>, sheet: Option<&Path>) -> Result<Session<'a>> {
        let start = |flags: &EngineFlags| flags.player().start().map_err(|error| blame_options(&flags.player(), error));
        start(&flags.engine)?;
        if !flags.has_usual_witness() {
            start(&flags.witness()).map_err(|error| match error.downcast::<UsageError>() {
                Ok(usage) => UsageError(usage.0.replacen("--option", "--witness-option", 1)).into(),
                Err(error) => error,
            })?;
        }
        let inputs: Vec<PathBuf> =
            [players, flags.openings.as_deref()].into_iter().flatten().map(Path::to_owned).collect();
        let outputs =
            [("--report", flags.output.report.as_deref()), ("--pgn", flags.pgn.as_deref()), ("--sheet", sheet)];
        let is_task = flags.run.context().run.is_slurm_task();
        let [report, pgn, sheet] =
            create_files(outputs.map(|(flag, path)| (flag, path.filter(|_| !is_task))), &inputs)?;
        let gaps = flags.run.context();
        let openings = flags.openings.as_ref().map(|path| read_lines(path, flags.plies, &gaps)).transpose()?;
        let openings = openings.unwrap_or_default();
        let witness = flags.witness();
        let settings = json!({
            "engine": flags.engine.engine.to_string_lossy(),
            "options": flags.engine.options,
            "witness": (!flags.has_usual_witness())
                .then(|| json!([witness.engine.to_string_lossy(), witness.options, flags.witness_limit().to_string()])),
            "openings": openings_digest(&openings),
            "seed": flags.seed,
        });
        let mut session = Session { flags, gaps, openings, settings: Map::new(), report, pgn, sheet };
        session.depends_on(settings);
        Ok(session)
    }

    /// Adds an object's keys to the journal's settings. A null one is the same as none.
    pub fn depends_on(&mut self, settings: Value) {
        self.settings.extend(settings.as_object().cloned().unwrap_or_default());
    }

    pub fn depends_on_curves(&mut self, source: CurveSource) {
        let shipped = ShippedLevels::load();

        self.depends_on(match source {
            CurveSource::Shipped { .. } => {
                json!({ "shipped_levels": crc32fast::hash(json!(shipped.curves).to_string().as_bytes()) })
            }
            CurveSource::Played(games) => {
                let rates: Vec<f64> = shipped.pool.people.iter().map(|people| people.draw_rate.value).collect();
                json!({ "level_games": games, "draw_rates": rates })
            }
        });
    }

    /// Whether the run is new, or was started with that setting.
    pub fn may_add(&self, setting: &str) -> Result<bool> {
        let stored = self.flags.run.context().run.stored()?.map(|manifest| manifest.settings::<Value>()).transpose()?;
        Ok(stored.is_none_or(|settings| !settings[setting].is_null()))
    }

    pub fn run<T: Serialize>(
        self,
        kind: &str,
        work: impl FnOnce(&mut Lab) -> Result<T, Error>,
        view: fn(&T) -> Summary,
    ) -> Result<Status> {
        self.run_with_sheet(kind, work, view, None)
    }

    pub fn run_with_sheet<T: Serialize>(
        mut self,
        kind: &str,
        work: impl FnOnce(&mut Lab) -> Result<T, Error>,
        view: fn(&T) -> Summary,
        sheet: Option<fn(&T) -> String>,
    ) -> Result<Status> {
        let (flags, witness) = (self.flags, self.flags.witness());
        let equipment = Equipment {
            player: &|| flags.engine.player().start(),
            witness: &|| witness.player().start(),
            witness_limit: flags.witness_limit(),
            inventor: &|| Ok(Box::new(Builtin::new()) as Box<dyn Engine>),
            openings: &self.openings,
            seed: flags.seed,
        };
        let tell = |news: &str| remark(news);
        let parts = |flags: &EngineFlags| {
            anyhow::Ok(zeitnot_players::Build::of(&flags.player(), flags.player().start()?.options())?.parts())
        };
        let builds = || Ok(parts(&flags.engine)?.into_iter().chain(parts(&witness)?).collect());
        let runner = journal::open(self.gaps.options_for(&flags.engine.player()), kind, &self.settings, builds)?;
        let mut lab = Lab::new(runner, equipment, &tell);
        if let Some(pgn) = &mut self.pgn {
            lab.save_games(pgn);
        }
        let result = match work(&mut lab) {
            Err(Error::Unfinished(outcome)) => return Ok(flags.run.conclude(&outcome)),
            Err(error @ Error::Lacks { .. }) => return Err(UsageError(error.to_string()).into()),
            result => result?,
        };
        self.pgn.map(AtomicFile::commit).transpose()?;
        if let Some(sheet) = sheet {
            complete(self.sheet, || sheet(&result))?;
        }
        text::show(&result, &view(&result), flags.output.json, self.report)?;
        Ok(if self.gaps.skipped() > 0 { Status::Incomplete } else { Status::Done })
    }
}
