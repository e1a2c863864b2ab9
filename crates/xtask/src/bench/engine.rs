//! The engine's speed and strength, on one thread, beside other UCI engines.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use zeitnot_players::Player;
use zeitnot_protocol::{Control, Limits};
use zeitnot_rules::{Fen, Game, Variant};

use super::{Bench, Unit, peer, row};
use crate::programs::{WORKSPACE, json};

const SEARCH_TIME: Duration = Duration::from_millis(300);
const MATCH: &str = "match --json -each tc=1+0.01 timemargin=100 option.Hash=16 -srand 1 -concurrency 0 \
    -resign movecount=3 score=600 twosided=true -draw movenumber=40 movecount=8 score=10";

/// The engines take turns at each position, so that a change in the machine's load hits all alike.
pub fn speed(bench: &Bench) -> Result<()> {
    let programs =
        [bench.zeitnot.clone()].into_iter().chain(["stockfish", "ethereal-chess"].into_iter().filter_map(peer));
    let mut engines = programs.map(|command| Player::named(command).start()).collect::<Result<Vec<_>, _>>()?;
    let mut totals = vec![(0, Duration::ZERO); engines.len()];
    for line in std::fs::read_to_string(Path::new(WORKSPACE).join("crates/engine/src/bench.fen"))?.lines() {
        let game = Game::new(line.parse::<Fen>()?.to_position(Variant::Chess)?.0);
        for (engine, (nodes, time)) in engines.iter_mut().zip(&mut totals) {
            engine.new_game(Variant::Chess)?;
            // An engine's last line may come well before its move, so the time is the line's own.
            let decision = engine.search(&game, &Limits::move_time(SEARCH_TIME), &Control::default(), &mut |_| {})?;
            let line = decision.line.unwrap_or_default();
            (*nodes, *time) = (*nodes + line.nodes, *time + line.time);
        }
    }
    let speeds: Vec<f64> = totals.iter().map(|(nodes, time)| *nodes as f64 / time.as_secs_f64() / 1e6).collect();
    for (engine, &speed) in engines.iter().zip(&speeds).skip(1) {
        row("Search", Unit::Rate("Million nodes a second"), speeds[0], &engine.identity().name, speed);
    }
    Ok(())
}

pub fn strength(bench: &Bench) -> Result<()> {
    let Some((command, openings)) = peer("stockfish").zip(bench.data("openings/balanced.pgn")) else { return Ok(()) };
    let name = Player::named(command.clone()).start()?.identity().name.clone();
    let mut runner = bench.command(&bench.zeitnot, &format!("{MATCH} -rounds {}", bench.games.div_ceil(2)));
    runner.args(["-openings", &format!("file={}", openings.display()), "order=random"]);
    let result = json(runner.arg("--engine").arg(&bench.zeitnot).arg("--engine").arg(command))?;
    let figure = |key: &str| {
        result["duel"].pointer(key).and_then(|figure| figure.as_f64()).context("the match was too one-sided")
    };
    let [wins, draws, losses] = [figure("/wins")?, figure("/draws")?, figure("/losses")?];
    let (elo, error) = (figure("/elo/value")?, figure("/elo/error")?);
    let task = format!("{} games at 1s+0.01s: {elo:+.0} ± {error:.0} Elo", wins + draws + losses);
    row(&task, Unit::Rate("Points"), wins + draws / 2.0, &name, losses + draws / 2.0);
    Ok(())
}
