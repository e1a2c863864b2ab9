//! Matches between levels.

use anyhow::Result;

use super::court::{Court, NO_LIMIT, Player};

const STEP: u32 = 200;
/// The default `Level Base Time`, in seconds.
const FULL_CLOCK: u32 = 600;

pub fn ladder(court: &Court) -> Result<()> {
    println!("| Level | Wins, draws, losses | Score | Elo |\n|---|---|---|---|");
    for rating in (600..=2800).step_by(STEP as usize) {
        let duel = court.play([rating, rating - STEP].map(|elo| Player::limited_to(NO_LIMIT).at_level(elo)), &[])?;
        println!("| {rating} | {} | {} | {} |", duel.results(), duel.score(), duel.elo());
    }
    Ok(())
}

pub fn clocks(court: &Court) -> Result<()> {
    println!("| Level | `Elo Per Halving` | Halvings | Elo asked for | Elo measured |\n|---|---|---|---|---|");
    for (rating, each, halvings) in [(600, 100, 2), (1200, 100, 1), (1200, 50, 3), (1800, 100, 2), (2400, 100, 1)] {
        let player =
            |seconds: u32| Player::limited_to(&format!("tc={seconds}")).at_level(rating).with("Elo Per Halving", each);
        let duel = court.play([FULL_CLOCK >> halvings, FULL_CLOCK].map(player), &[])?;
        println!("| {rating} | {each} | {halvings} | -{} | {} |", each * halvings, duel.elo());
    }
    Ok(())
}
