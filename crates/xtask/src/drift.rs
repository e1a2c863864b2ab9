//! `cargo xtask drift`: whether the engine is still near enough to the one that the shipped figures were measured with.
//!
//! Each gauge is something that those figures rest on, read from a few fixed games. Any change to the search shuffles
//! some moves, so each tolerance is well above what harmless changes were seen to do.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use zeitnot_analysis::fairplay::{self, Choice, Tally};
use zeitnot_analysis::gains::{COUNTED_MOVES, witness_game};
use zeitnot_analysis::scoring::{Method, Plan, Subject};
use zeitnot_armageddon::WitnessLimit;
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_players::Player;
use zeitnot_protocol::{Control, Limits};
use zeitnot_rules::{Color, Game};
use zeitnot_workflows::{Analyst, Context, Source, analyse, predict};

use crate::cache::search_each;
use crate::markdown::{headings, row};

/// Stockfish against itself at 100,000 nodes a move, so that the moves owe nothing to our engine.
const STRONG: &str = include_str!("../drift/strong.pgn");
/// Our level 1800 against itself, which errs about as much as club players do.
const CLUB: &str = include_str!("../drift/club.pgn");
const AT_LAST_REFIT: &str = include_str!("../drift/readings.json");
/// Around what the masters' stand-in has for a move. The mean of several searches has less luck in it than one.
const STAND_IN_NODES: [u64; 3] = [1000, 1500, 2200];
const LEVEL_SEEDS: [u32; 4] = [1, 2, 3, 4];
/// More than a level of the gauges ever uses.
const LEVEL_NODES: u64 = 100_000;

struct Gauge {
    name: &'static str,
    tolerance: f64,
    read: fn(&Player) -> Result<f64>,
}

const GAUGES: [Gauge; 6] = [
    Gauge { name: "Strong moves that the stand-in finds, %", tolerance: 1.5, read: found_by_stand_in },
    Gauge { name: "The same at level 1200, %", tolerance: 1.0, read: |it| found_by_level(it, 1200) },
    Gauge { name: "The same at level 2000, %", tolerance: 1.0, read: |it| found_by_level(it, 2000) },
    Gauge { name: "Mean loss of club moves by the witness, centipawns", tolerance: 4.0, read: witnessed_loss },
    Gauge { name: "Club moves that fair play finds lossless, %", tolerance: 4.0, read: lossless_moves },
    Gauge { name: "Mean chance that the model of people gives strong moves, %", tolerance: 1.5, read: |_| foreseen() },
];

/// Check that the shipped figures still fit the engine
#[derive(clap::Args)]
pub struct Args {
    /// Try another build of Zeitnot; the last gauge stays this build's
    #[arg(long, value_name = "PATH", default_value = "builtin")]
    engine: PathBuf,
    /// Try the engine with this option set; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

pub fn run(Args { engine, options }: Args) -> Result<()> {
    let set = |player: Player, option: &String| option.split_once('=').map(|(name, value)| player.with(name, value));
    check(&options.iter().try_fold(Player::named(engine), set).context("write --option NAME=VALUE")?, &GAUGES)
}

pub fn readings() -> Result<BTreeMap<&'static str, f64>> {
    let read = |gauge: &Gauge| Ok((gauge.name, (10.0 * (gauge.read)(&Player::builtin())?).round() / 10.0));
    GAUGES.iter().map(read).collect()
}

fn check(player: &Player, gauges: &[Gauge]) -> Result<()> {
    let (before, mut drifted): (BTreeMap<&str, f64>, _) = (serde_json::from_str(AT_LAST_REFIT)?, Vec::new());
    headings(&["Gauge", "At the last refit", "Now", "Tolerance"]);
    for &Gauge { name, tolerance, read } in gauges {
        let (then, now) = (before.get(name).copied().unwrap_or(f64::NAN), read(player)?);
        row(&[name.to_owned(), format!("{then:.1}"), format!("{now:.1}"), format!("{tolerance:.1}")]);
        let holds = (now - then).abs() <= tolerance;
        drifted.extend((!holds).then_some(name));
    }
    ensure!(drifted.is_empty(), "the engine has drifted in {drifted:?}; run `cargo xtask refit`");
    Ok(())
}

fn games(pgn: &str) -> Result<Vec<PgnGame>> {
    Ok(Reader::new(Input::from_text("the sample", pgn), drop).collect::<Result<_, _>>()?)
}

fn found_by_stand_in(player: &Player) -> Result<f64> {
    let shares = STAND_IN_NODES.iter().map(|&nodes| strong_moves_found(player, nodes));
    Ok(shares.sum::<Result<f64>>()? / STAND_IN_NODES.len() as f64)
}

fn found_by_level(player: &Player, rating: u32) -> Result<f64> {
    let level = player.clone().at_level(rating).with("Play Like People", false);
    let shares = LEVEL_SEEDS.iter().map(|seed| strong_moves_found(&level.clone().with("Seed", seed), LEVEL_NODES));
    Ok(shares.sum::<Result<f64>>()? / LEVEL_SEEDS.len() as f64)
}

fn strong_moves_found(player: &Player, nodes: u64) -> Result<f64> {
    let found = search_each(&games(STRONG)?, std::slice::from_ref(player), &Context::default(), |engines, pgn, _| {
        let (engine, mut so_far, mut found) = (&mut engines[0], Game::new(pgn.start().clone()), Vec::new());
        engine.new_game(pgn.start().variant())?;
        for &played in pgn.main_line().moves() {
            if COUNTED_MOVES.contains(&so_far.position().fullmove_number()) {
                let own = engine.search(&so_far, &Limits::nodes(nodes), &Control::default(), &mut |_| {})?;
                found.push(100 * i16::from(own.best == Some(played)));
            }
            so_far.play(played);
        }
        Ok(found)
    })?;
    Ok(mean(&found.concat()))
}

fn witnessed_loss(player: &Player) -> Result<f64> {
    let gains = search_each(&games(CLUB)?, std::slice::from_ref(player), &Context::default(), |engines, pgn, _| {
        let search = (&WitnessLimit::USUAL.limits(), &Control::default());
        Ok(witness_game(&mut *engines[0], search, &pgn.main_line(), 0, &Color::ALL)?)
    })?;
    Ok(-mean(&gains.concat()))
}

fn lossless_moves(player: &Player) -> Result<f64> {
    let subjects: Vec<_> = games(CLUB)?.iter().map(Subject::of).collect();
    let (plan, mut tally) = (Plan { method: Method::Choices, limit: fairplay::DEFAULT_LIMIT }, Tally::default());
    let analyses = analyse::subjects(&subjects, &Analyst::new(player.clone()), &plan, &Context::default())?;
    for (subject, analysis) in subjects.iter().zip(&analyses) {
        tally.add_game(&Choice::all_of(subject, analysis).context("some moves were not scored")?);
    }
    Ok(100.0 * tally.figures().cv.context("no move was counted")?.estimate.value)
}

/// The model reads the engine's scores as it learned them, and no option changes those.
fn foreseen() -> Result<f64> {
    let mut chances = Vec::new();
    let sources = [Source::Text { name: "the sample".into(), text: STRONG.to_owned() }];
    predict::games(&sources, &Context::default(), |game| {
        chances.extend(game.moves.iter().map(|one| (100.0 * one.chance).round() as i16));
        Ok(())
    })?;
    Ok(mean(&chances))
}

fn mean(values: &[i16]) -> f64 {
    values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_figures_still_fit_the_engine() {
        check(&Player::builtin(), &GAUGES).unwrap();
    }

    #[test]
    fn a_level_that_plays_200_points_too_well_has_drifted() {
        let gauge = Gauge { read: |it| found_by_level(it, 1400), ..GAUGES[1] };
        let error = check(&Player::builtin(), &[gauge]).unwrap_err();
        assert!(error.to_string().contains("has drifted"), "{error}");
    }

    #[test]
    fn an_engine_without_its_network_has_drifted() {
        let error = check(&Player::builtin().with("Use Network", false), &GAUGES[..1]).unwrap_err();
        assert!(error.to_string().contains("has drifted"), "{error}");
    }
}
