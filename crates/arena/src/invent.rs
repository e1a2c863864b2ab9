//! Makes up openings: varied, sensible, and about as good for White as real ones.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_protocol::{Control, Engine, EngineError, Limits, Line, LineSets, Progress};
use zeitnot_rules::{Game, Move};

/// A move is drawn from this many of the best, at this depth.
const CHOICES: usize = 3;
const CHOICE_DEPTH: u32 = 4;
/// A move this many centipawns worse than the best is half as likely.
const HALVING_LOSS: f64 = 12.0;
/// An opening is kept if, at this depth, it has moved the start's score by no more than this.
const CHECK_DEPTH: u32 = 8;
const MOST_DRIFT: i32 = 50;
/// From a wild start no line may be calm; then the calmest of these is taken.
const ATTEMPTS: usize = 20;
/// Larger scores, and mates, count as this many centipawns.
const DECIDED: i32 = 2000;

/// Plays `plies` more moves after `start`, or fewer if the game would end. The same seed gives the same opening.
/// The engine needs the option `MultiPV`, which is left at 1.
pub fn invent_opening(engine: &mut dyn Engine, start: &Game, plies: usize, seed: u64) -> Result<Game, EngineError> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    engine.new_game(start.start().variant())?;
    let level = whites_score(engine, start)?;
    let mut calmest = (i32::MAX, start.clone());
    for _ in 0..ATTEMPTS {
        let mut opening = start.clone();
        engine.set_option("MultiPV", &CHOICES.to_string())?;
        for _ in 0..plies {
            let Some(chosen) = choose(engine, &opening, &mut rng)? else { break };
            opening.play(chosen);
            if opening.verdict().is_some() || opening.occurrences() > 1 {
                opening.undo();
                break;
            }
        }
        engine.set_option("MultiPV", "1")?;
        let drift = (whites_score(engine, &opening)? - level).abs();
        if drift < calmest.0 {
            calmest = (drift, opening);
        }
        if drift <= MOST_DRIFT {
            break;
        }
    }
    Ok(calmest.1)
}

fn choose(engine: &mut dyn Engine, game: &Game, rng: &mut ChaCha8Rng) -> Result<Option<Move>, EngineError> {
    let mut sets = LineSets::new(CHOICES.min(game.position().count_moves() as usize));
    let decision = engine.search(game, &Limits::depth(CHOICE_DEPTH), &Control::default(), &mut |progress| {
        if let Progress::Line(line) = progress {
            sets.add(line);
        }
    })?;
    let lines = sets.last_complete();
    let Some(best) = lines.first() else { return Ok(decision.best) };
    // Whole numbers, so that the draw is the same on every machine.
    let weight = |line: &Line| {
        let loss = f64::from(best.score.clamped(DECIDED) - line.score.clamped(DECIDED));
        (1024.0 * (-loss.max(0.0) / HALVING_LOSS).exp2()).round() as u32
    };
    Ok(lines.choose_weighted(rng, weight).ok().and_then(|line| line.moves.first().copied()))
}

fn whites_score(engine: &mut dyn Engine, game: &Game) -> Result<i32, EngineError> {
    let decision = engine.search(game, &Limits::depth(CHECK_DEPTH), &Control::default(), &mut |_| {})?;
    let score = decision.line.map_or(0, |line| line.score.clamped(DECIDED));
    Ok(game.position().turn().pick(score, -score))
}
