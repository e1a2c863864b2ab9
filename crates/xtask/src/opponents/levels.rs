//! Matches between levels of the weakened search.

use anyhow::Result;
use zeitnot_arena::Terms;
use zeitnot_rules::{BareUnit, TimeControl};

use super::matches::{Matches, level};

const STEP: u32 = 200;
/// The default `Level Base Time`, in seconds.
const FULL_CLOCK: u32 = 600;

pub fn ladder(matches: &Matches) -> Result<()> {
    println!("| Level | Wins, draws, losses | Score | Elo |\n|---|---|---|---|");
    for rating in (600..=2800).step_by(STEP as usize) {
        let duel = matches.play(&format!("ladder-{rating}"), [rating, rating - STEP].map(level), None)?;
        println!("| {rating} | {} | {} | {} |", duel.results(), duel.score(), duel.elo());
    }
    Ok(())
}

pub fn clocks(matches: &Matches) -> Result<()> {
    println!("| Level | `Elo Per Halving` | Halvings | Elo asked for | Elo measured |\n|---|---|---|---|---|");
    for (rating, each, halvings) in [(600, 100, 2), (1200, 100, 1), (1200, 50, 3), (1800, 100, 2), (2400, 100, 1)] {
        let side = |seconds: u32| {
            let clock = TimeControl::parse(&seconds.to_string(), BareUnit::Seconds).expect("seconds are a clock");
            (level(rating).0.with("Elo Per Halving", each), Terms::with_clock(clock))
        };
        let sides = [FULL_CLOCK >> halvings, FULL_CLOCK].map(side);
        let duel = matches.play(&format!("clocks-{rating}-{each}"), sides, None)?;
        println!("| {rating} | {each} | {halvings} | -{} | {} |", each * halvings, duel.elo());
    }
    Ok(())
}
