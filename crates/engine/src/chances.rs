//! The chances of a win, a draw and a loss at a score, as `docs/reference/engine.md` says they were measured.

use zeitnot_protocol::Score;

/// The score at which half the games are won, in centipawns, and the width of the logistic curve around it.
const EVEN_WIN: f64 = 100.0;
const WIDTH: f64 = 38.0;

/// In thousandths, which add up.
pub fn chances(score: Score) -> [u32; 3] {
    let centipawns = f64::from(score.clamped(i32::MAX));
    let win = |centipawns: f64| (1000.0 / (1.0 + ((EVEN_WIN - centipawns) / WIDTH).exp())).round() as u32;
    let (win, loss) = (win(centipawns), win(-centipawns));
    [win, 1000 - win - loss, loss]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_mirror_each_other_and_are_certain_at_mate() {
        for centipawns in -2000..2000 {
            let [win, draw, loss] = chances(Score::Centipawns(centipawns));
            assert_eq!(chances(Score::Centipawns(-centipawns)), [loss, draw, win]);
        }
        assert_eq!((chances(Score::Mate(3)), chances(Score::Mate(0))), ([1000, 0, 0], [0, 0, 1000]));
    }
}
