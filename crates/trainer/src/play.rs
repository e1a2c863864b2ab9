//! `play`: makes training data from our own engine's games, for the variants, which have no teacher.

use anyhow::Result;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_engine::eval::network::CENTIPAWNS_PER_LOGIT;
use zeitnot_engine::{Builtin, gains_at_least};
use zeitnot_protocol::{Control, Engine, Limits};
use zeitnot_rules::{Game, Outcome, Position, Variant};

use crate::data_files::DataFiles;
use crate::lines::is_quiet;
use crate::sample::Sample;

const FILE_POSITIONS: usize = 50_000;
const RANDOM_PLIES: std::ops::Range<usize> = 6..16;
/// Now and then a later move is random too, which shows what imbalances are worth.
const LATER_RANDOM_SHARE: f64 = 0.01;
/// A game ends at such a lead, or after so many plies without a capture or pawn move.
const DECIDED_CENTIPAWNS: i32 = 1200;
const MOST_HALFMOVES: u32 = 40;
/// The result's share of a label. Only it can teach what the search does not know already.
const RESULT_SHARE: f64 = 0.4;

/// Make training data by self-play. Run it again with the same folder to go on from where it stopped
#[derive(clap::Args)]
pub struct Args {
    #[arg(long)]
    variant: Variant,
    /// Nodes for each move
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    #[command(flatten)]
    files: DataFiles,
}

pub fn run(args: &Args) -> Result<()> {
    args.files.fill(args.variant, FILE_POSITIONS, |wanted, mut rng| {
        let (mut engine, mut samples) = (Builtin::new(), Vec::new());
        engine.set_option("Hash", "1")?;
        while samples.len() < wanted {
            samples.extend(play(&mut engine, args, &mut rng)?);
        }
        Ok(samples)
    })
}

fn play(engine: &mut Builtin, args: &Args, rng: &mut ChaCha8Rng) -> Result<Vec<Sample>> {
    engine.new_game(args.variant)?;
    let (mut game, random_plies) = (Game::new(Position::start(args.variant)), rng.random_range(RANDOM_PLIES));
    let mut scored = Vec::new();
    let outcome = loop {
        let position = game.position().clone();
        match game.verdict() {
            Some(verdict) => break verdict.outcome,
            None if position.halfmove_clock() > MOST_HALFMOVES => break Outcome::Draw,
            None => {}
        }
        let random = *position.legal_moves().choose(rng).expect("the game goes on");
        if (game.moves().len() < random_plies || rng.random_bool(LATER_RANDOM_SHARE))
            && gains_at_least(&position, random, 0)
        {
            game.play(random);
            continue;
        }
        let decision = engine.search(&game, &Limits::nodes(args.nodes), &Control::default(), &mut |_| {})?;
        let centipawns = decision.line.map_or(0, |line| line.score.clamped(i32::MAX));
        if centipawns.abs() > DECIDED_CENTIPAWNS {
            break Outcome::Win(if centipawns > 0 { position.turn() } else { !position.turn() });
        }
        let best = decision.best.expect("the game goes on");
        if position.captured(best).is_none() && is_quiet(&position) {
            scored.push((position, centipawns));
        }
        game.play(best);
    };
    Ok(scored
        .iter()
        .filter_map(|(position, centipawns)| Sample::new(position, label(position, *centipawns, outcome)))
        .collect())
}

/// Mixes the search's score with the game's result, as expected scores.
fn label(position: &Position, centipawns: i32, outcome: Outcome) -> i16 {
    let result = match outcome {
        Outcome::Win(winner) => f64::from(winner == position.turn()),
        Outcome::Draw => 0.5,
    };
    let scale = f64::from(CENTIPAWNS_PER_LOGIT);
    let mixed = RESULT_SHARE * result + (1.0 - RESULT_SHARE) / (1.0 + (-f64::from(centipawns) / scale).exp());
    (scale * (mixed / (1.0 - mixed)).ln()) as i16
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::Color;

    use super::*;

    #[test]
    fn a_label_moves_towards_the_result_from_the_movers_side() {
        let start = Position::start(Variant::Kinglet);
        let labels =
            [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)].map(|end| label(&start, 0, end));
        // The expected scores are 0.7, 0.5 and 0.3, and 143 ln(7/3) is 121.
        assert_eq!(labels, [121, 0, -121]);
    }
}
