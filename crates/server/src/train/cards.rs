//! What a result does to a pupil's points and rating, and to when the puzzle comes up again.

use rusqlite::{Connection, OptionalExtension, params};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use zeitnot_puzzles::Puzzle;

use crate::error::Result;

/// The days until a missed puzzle returns, by the times that it has been solved since. After the last it is learned.
const DAYS: [i64; 5] = [1, 2, 5, 14, 45];
const SECONDS_A_DAY: i64 = 24 * 60 * 60;
/// For each move of a solution. A puzzle that was met before earns half.
const POINTS: u32 = 10;
/// About that of a Lichess puzzle that has been played often.
const PUZZLE_DEVIATION: f64 = 80.0;
/// A child's strength changes quickly, so the rating never becomes too sure to follow it.
const LEAST_DEVIATION: f64 = 60.0;
/// Hardly any puzzle is easier, so a lower rating would only discourage.
const LEAST_RATING: f64 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Card {
    streak: u32,
    due: Option<i64>,
}

impl Card {
    fn after(old: Option<Card>, is_solved: bool, now: i64) -> Card {
        let with_streak =
            |streak| Card { streak, due: DAYS.get(streak as usize).map(|days| now + days * SECONDS_A_DAY) };
        match old {
            _ if !is_solved => with_streak(0),
            None => Card { streak: 1, due: None },
            Some(Card { streak, due: Some(due) }) if streak == 0 || due <= now => with_streak(streak + 1),
            // Solving it early shows nothing new.
            Some(card) => card,
        }
    }
}

/// Saves a result, and gives the points that it earned. Only a first attempt is rated.
pub fn record(db: &Connection, profile: i64, id: i64, puzzle: &Puzzle, is_solved: bool) -> Result<u32> {
    let sql = "SELECT rating, deviation, volatility, unixepoch() FROM profiles WHERE id = ?";
    let (rating, deviation, volatility, now) = db.query_row(sql, [profile], |row| row.try_into())?;
    let sql = "SELECT streak, due FROM cards WHERE profile = ? AND puzzle = ?";
    let old = db.query_row(sql, [profile, id], |row| Ok(Card { streak: row.get(0)?, due: row.get(1)? })).optional()?;
    let pupil = Glicko2Rating { rating, deviation, volatility };
    let pupil = if old.is_none() { rated(pupil, puzzle.rating, is_solved) } else { pupil };
    let points = u32::from(is_solved) * puzzle.moves() * if old.is_none() { POINTS } else { POINTS / 2 };
    let Card { streak, due } = Card::after(old, is_solved, now);
    db.execute(
        "UPDATE profiles SET rating = ?, deviation = ?, volatility = ?, points = points + ? WHERE id = ?",
        params![pupil.rating, pupil.deviation, pupil.volatility, points, profile],
    )?;
    db.execute(
        "INSERT INTO cards VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET streak = excluded.streak, due = excluded.due",
        params![profile, id, is_solved, pupil.rating, streak, due],
    )?;
    Ok(points)
}

fn rated(pupil: Glicko2Rating, puzzle: u32, is_solved: bool) -> Glicko2Rating {
    let puzzle = Glicko2Rating { rating: puzzle.into(), deviation: PUZZLE_DEVIATION, ..Glicko2Rating::new() };
    let new =
        glicko2(&pupil, &puzzle, &if is_solved { Outcomes::WIN } else { Outcomes::LOSS }, &Glicko2Config::new()).0;
    Glicko2Rating { rating: new.rating.max(LEAST_RATING), deviation: new.deviation.max(LEAST_DEVIATION), ..new }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_puzzle_returns_at_longer_gaps_until_it_is_learned() {
        let (mut card, mut now, mut gaps) = (Card::after(None, false, 0), 0, Vec::new());
        while let Some(due) = card.due {
            gaps.push((due - now) / SECONDS_A_DAY);
            if card.streak > 0 {
                assert_eq!(Card::after(Some(card), true, due - 1), card);
            }
            assert_eq!(Card::after(Some(card), false, due), Card { streak: 0, due: Some(due + SECONDS_A_DAY) });
            (card, now) = (Card::after(Some(card), true, due), due);
        }
        assert_eq!(gaps, [1, 2, 5, 14, 45]);
        assert_eq!(Card::after(None, true, 0).due, None);
    }

    #[test]
    fn a_run_of_misses_stops_at_the_lowest_rating() {
        assert_eq!((0..50).fold(Glicko2Rating::new(), |pupil, _| rated(pupil, 500, false)).rating, 400.0);
    }

    /// By Glickman's steps: φ = 2.0148, g = 0.9692, v = 4.258, φ' = 1.4419, and 173.72 φ'² g / 2 = 175.0.
    #[test]
    fn a_first_puzzle_of_ones_own_rating_moves_it_as_the_formula_says() {
        let change = |is_solved| rated(Glicko2Rating::new(), 1500, is_solved).rating - 1500.0;
        assert!((change(true) - 175.0).abs() < 0.5 && (change(false) + 175.0).abs() < 0.5, "{}", change(true));
    }
}
