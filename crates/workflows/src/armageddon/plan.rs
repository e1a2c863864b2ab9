//! Settles what a request leaves open and what its journal is held to, and then plays its games.

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};
use zeitnot_armageddon::levels::{CurveSource, ShippedLevels};
use zeitnot_armageddon::{Error, GameRunner, GameSetup, Openings, Players, Premises, Shipped, Strength, WitnessLimit};
use zeitnot_formats::AtomicFile;
use zeitnot_players::{Command, Player};
use zeitnot_rules::TimeControl;

use super::inputs::{openings_digest, players_digest, read_lines, read_players};
use super::request::{ELO_PER_DOUBLING, NODES, People, PlayersGames, RATINGS, Setup, check_range, check_white};
use crate::{Context, Unfinished, UsageError, blame_options, journal};

pub struct Plan<'a> {
    pub(super) setup: &'a Setup,
    pub(super) context: &'a Context,
    openings: Openings,
    /// Everything that the games depend on.
    settings: Map<String, Value>,
    pgn: Option<AtomicFile>,
}

impl<'a> Plan<'a> {
    /// Finds what it can that is wrong with the engines and the files, before any game.
    pub fn new(setup: &'a Setup, context: &'a Context) -> Result<Plan<'a>> {
        let Setup { engine, witness, .. } = setup;
        engine.start().map_err(|error| blame_options(engine, error))?;
        if !has_usual_witness(setup) {
            witness.start().map_err(|error| match blame_options(witness, error).downcast::<UsageError>() {
                Ok(usage) => UsageError(usage.0.replacen("--option", "--witness-option", 1)).into(),
                Err(error) => error,
            })?;
        }
        let pgn = setup.pgn.as_deref().filter(|_| !context.run.is_slurm_task()).map(AtomicFile::create).transpose()?;
        let openings = setup.openings.as_ref().map(|path| read_lines(path, setup.plies, context)).transpose()?;
        let mut plan = Plan { setup, context, openings: openings.unwrap_or_default(), settings: Map::new(), pgn };
        plan.depends_on(json!({
            "engine": engine.command.to_string(),
            "options": engine.options,
            "witness": (!has_usual_witness(setup))
                .then(|| json!([witness.command.to_string(), witness.options, setup.witness_limit.to_string()])),
            "openings": openings_digest(&plan.openings),
            "seed": setup.seed,
        }));
        Ok(plan)
    }

    /// Adds an object's keys to the journal's settings. A null one is the same as none.
    pub(super) fn depends_on(&mut self, settings: Value) {
        self.settings.extend(settings.as_object().cloned().unwrap_or_default());
    }

    /// Whether the model of people plays. A journal that an engine began goes on with that engine.
    pub(super) fn is_for_people(&self, people: &People) -> Result<bool> {
        let is_ours = self.setup.engine.command == Command::Builtin && has_usual_witness(self.setup);
        Ok(is_ours && !self.setup.by_engine && !matches!(people, People::Nodes(_)) && self.may_add("people")?)
    }

    /// Whether the shipped games will not do.
    pub(super) fn has_own_games(&self) -> bool {
        let Setup { engine, openings, pgn, .. } = self.setup;
        !engine.options.is_empty() || openings.is_some() || pgn.is_some()
    }

    /// The shipped curves answer unless other games are wanted, and then that many are played.
    pub(super) fn curve_source(&self, games: u64, must_play: bool) -> CurveSource {
        let Setup { engine, openings, .. } = self.setup;
        let is_usual = *engine == Player::builtin() && has_usual_witness(self.setup) && openings.is_none();
        if is_usual && !must_play { CurveSource::Shipped { players_games: games } } else { CurveSource::Played(games) }
    }

    pub(super) fn depends_on_curves(&mut self, source: CurveSource) {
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

    pub(super) fn people(
        &mut self,
        people: &People,
        white: &TimeControl,
        elo_per_doubling: Option<f64>,
        curves: CurveSource,
    ) -> Result<(Strength, Premises)> {
        self.depends_on(json!({ "rating": null, "nodes": null }));
        let (strength, assumed) = match *people {
            People::Masters => (self.masters()?, Vec::new()),
            People::Rating(rating) => {
                check_range("a rating", [rating], RATINGS)?;
                self.depends_on_curves(curves);
                self.depends_on(json!({ "rating": rating }));
                (Strength::Rating(rating), Vec::new())
            }
            People::Nodes(nodes) => {
                check_range("White's budget", [nodes], NODES)?;
                self.depends_on(json!({ "nodes": nodes }));
                (Strength::Nodes(nodes), Vec::new())
            }
            People::Games(ref games) => {
                let players = Box::new(read_players(games, self.setup.seed, |players| players, self.context)?);
                let (clock, assumed) = self.players_clock(games, &players, white)?;
                // The first journals gave every player a budget, and must go on as they began.
                if self.setup.engine.command == Command::Builtin && self.may_add("levels")? {
                    self.depends_on(json!({ "levels": true }));
                    (Strength::AnyPlayers(players, clock), assumed)
                } else {
                    (Strength::Players(players, clock), assumed)
                }
            }
        };
        Ok((strength, self.premises(elo_per_doubling, curves, assumed)?))
    }

    fn masters(&mut self) -> Result<Strength> {
        let cause = "the shipped players were judged by the usual witness, so another needs --players";
        ensure!(has_usual_witness(self.setup), UsageError(cause.to_owned()));
        let calibration = Shipped::load().calibration;
        self.depends_on(json!({ "shipped_gain": calibration.players.gains.mean_gain }));
        let is_ours = self.setup.engine == Player::builtin();
        Ok(if is_ours { Strength::Calibrated(calibration) } else { Strength::Like(calibration.players) })
    }

    /// The clock of their games, and the sentence that says so if it had to be assumed.
    pub(super) fn players_clock(
        &mut self,
        games: &PlayersGames,
        players: &Players,
        white: &TimeControl,
    ) -> Result<(TimeControl, Vec<String>)> {
        const NEARLY_ALL: f64 = 0.9;
        games.clock.iter().try_for_each(check_white)?;
        let (clock, why) = match (&games.clock, players.usual_clock()) {
            (Some(given), _) => (given.clone(), None),
            (None, Some((tagged, NEARLY_ALL..))) => (tagged, None),
            (None, Some((tagged, share))) => (tagged, Some(format!("{:.0}% of their tags say so", share * 100.0))),
            (None, None) => (white.clone(), Some("it is White's clock, and no tag says otherwise".to_owned())),
        };
        let assumed = why
            .map(|why| format!("The players' games are taken to be at {clock}, since {why}; --players-clock sets it."));
        assumed.iter().for_each(|sentence| self.context.warn(sentence));
        self.depends_on(json!({ "players": players_digest(players), "players_clock": clock.to_string() }));
        Ok((clock, assumed.into_iter().collect()))
    }

    pub(super) fn premises(
        &mut self,
        elo_per_doubling: Option<f64>,
        curves: CurveSource,
        assumed: Vec<String>,
    ) -> Result<Premises> {
        self.check_cost(elo_per_doubling)?;
        self.depends_on(json!({ "elo_per_doubling": elo_per_doubling }));
        Ok(Premises { elo_per_doubling, curves, assumed })
    }

    pub(super) fn check_cost(&self, elo_per_doubling: Option<f64>) -> Result<()> {
        check_range("the Elo that half the time costs", elo_per_doubling, ELO_PER_DOUBLING)?;
        // The answer would not know of the engine's own option.
        let cause = "here the cost of time is set by --elo-per-doubling";
        ensure!(self.setup.engine.option("Elo Per Halving").is_none(), UsageError(cause.to_owned()));
        Ok(())
    }

    /// Whether the run is new, or was started with that setting.
    fn may_add(&self, setting: &str) -> Result<bool> {
        let stored = self.context.run.stored()?.map(|manifest| manifest.settings::<Value>()).transpose()?;
        Ok(stored.is_none_or(|settings| !settings[setting].is_null()))
    }

    /// Plays the games of the job `kind`, which depend on the keys of `settings` too.
    pub fn play<T>(
        mut self,
        kind: &str,
        settings: Value,
        work: impl FnOnce(&mut GameRunner) -> Result<T, Error>,
    ) -> Result<T> {
        self.depends_on(settings);
        let Setup { engine, witness, witness_limit, seed, .. } = self.setup;
        let setup = GameSetup {
            player: &|| engine.start(),
            witness: &|| witness.start(),
            witness_limit: *witness_limit,
            inventor: &|| Player::builtin().start(),
            openings: &self.openings,
            seed: *seed,
        };
        let builds = || journal::builds_of([engine, witness]);
        let jobs = journal::open(self.context.options_for(engine), kind, &self.settings, builds)?;
        let pgn = self.pgn.as_mut().map(|file| file as &mut dyn std::io::Write);
        let result = work(&mut GameRunner::new(jobs, setup, pgn)).map_err(|error| match error {
            Error::Unfinished(outcome) => Unfinished(outcome).into(),
            Error::Lacks { .. } => UsageError(error.to_string()).into(),
            error => anyhow::Error::new(error),
        })?;
        self.pgn.map(AtomicFile::commit).transpose()?;
        Ok(result)
    }
}

fn has_usual_witness(setup: &Setup) -> bool {
    setup.witness == Player::builtin() && setup.witness_limit == WitnessLimit::USUAL
}
