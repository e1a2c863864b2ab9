//! One player's figures for one game, and `dataextract`'s line for them.

use serde::Serialize;
use zeitnot_analysis::accuracy::mean_and_deviation;
use zeitnot_analysis::scoring::ScoredMove;
use zeitnot_protocol::Score;
use zeitnot_rules::Color;

use super::AnalysedGame;

const NAME_WIDTH: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figures {
    pub year: Option<u16>,
    pub player: String,
    /// `white` or `black`.
    pub color: &'static str,
    pub book_depth: usize,
    pub depth: u32,
    /// The moves that were analysed.
    pub em: usize,
    /// Those with a difference.
    pub nm: usize,
    pub ae: f64,
    pub sd: f64,
    pub cv: f64,
    pub result: String,
    pub hash: Option<String>,
    /// For each move, its score less the best; none where a mate makes that meaningless.
    pub differences: Vec<Option<i64>>,
}

pub(super) fn difference(one: &ScoredMove) -> Option<i64> {
    match (one.choice()?.score, one.lines.first()?.score) {
        (Score::Centipawns(played), Score::Centipawns(best)) => Some(i64::from(played) - i64::from(best)),
        (played, best) => (played == best).then_some(0),
    }
}

impl Figures {
    /// CV is the share of differences that reach `threshold`.
    pub fn of(game: &AnalysedGame, color: Color, threshold: f64) -> Figures {
        let own = game.scored.iter().filter(|(mover, _)| *mover == color);
        let differences: Vec<_> = own.map(|(_, one)| difference(one)).collect();
        let numbers: Vec<_> = differences.iter().flatten().map(|&difference| difference as f64).collect();
        let (ae, sd) = mean_and_deviation(&numbers);
        Figures {
            year: game.tags.date().map(|date| date.year),
            player: game.tags.get(color.pick("White", "Black")).unwrap_or("?").to_owned(),
            color: color.pick("white", "black"),
            book_depth: game.book_plies,
            depth: game.limit.depth.unwrap_or(0),
            em: differences.len(),
            nm: numbers.len(),
            ae,
            sd,
            cv: numbers.iter().filter(|&&number| number >= threshold).count() as f64 / numbers.len().max(1) as f64,
            result: game.tags.get("Result").unwrap_or(&game.result).to_owned(),
            hash: game.tags.known("HashCode").map(str::to_owned),
            differences,
        }
    }

    /// The line's first five fields.
    fn id(&self) -> String {
        let year = self.year.map_or_else(|| "????".into(), |year| format!("{year:04}"));
        let Figures { player, book_depth, em, .. } = self;
        format!("{year}:{player:NAME_WIDTH$.NAME_WIDTH$}:{}:{book_depth:3}:{em:3}", self.color[..1].to_uppercase())
    }

    /// Whether `text` starts with this line's id, whatever its padding.
    pub fn has_id(&self, text: &str) -> bool {
        let mut given = text.split(':').map(str::trim);
        self.id().split(':').all(|field| given.next() == Some(field.trim()))
    }

    pub fn line(&self) -> String {
        let (ae, sd, cv) = (rounded(self.ae, 2), rounded(self.sd, 1), rounded(self.cv, 2));
        let hash = self.hash.as_deref().unwrap_or("00000000");
        format!("{}:{:2}:{ae:8.2}:{sd:6.1}:{cv:5.2}:{:.3}:{hash}:", self.id(), self.depth, self.result)
    }

    /// Each difference, or `?`.
    pub fn difference_texts(&self) -> impl Iterator<Item = String> {
        self.differences.iter().map(|difference| difference.map_or_else(|| "?".into(), |number| number.to_string()))
    }
}

/// Halves go away from zero. The point is moved in the decimal text, since 0.285 times 100 is under 28.5.
fn rounded(value: f64, decimals: i32) -> f64 {
    format!("{value}e{decimals}").parse().map_or(value, |shifted: f64| shifted.round() / 10_f64.powi(decimals))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_round_away_from_zero() {
        assert_eq!([0.125, -0.125, 0.285, 0.284].map(|value| rounded(value, 2)), [0.13, -0.13, 0.29, 0.28]);
    }
}
