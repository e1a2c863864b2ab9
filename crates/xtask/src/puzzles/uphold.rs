//! Has another engine pass judgement on mined puzzles. It uses none of the code that found them.

use std::path::PathBuf;

use anyhow::{Context, Result};
use zeitnot_players::Player;
use zeitnot_protocol::{Control, Engine, Limits, Line, LineSets, Progress, Score};
use zeitnot_puzzles::{Goal, Puzzle, sans};
use zeitnot_rules::{Game, Move, Position};
use zeitnot_stats::wilson_95;

/// In centipawns: the least that is a win, and the least by which the solution must lead the next move.
const WIN: i32 = 200;
const LEAD: i32 = 100;

/// Count the puzzles that another engine upholds
///
/// At each of the solver's turns, its first choice must be the solution's, must win (by mate as fast as is stated, or by
/// 2 pawns), and must lead its second choice (by a move for a mate, or else by a pawn). Any last move that mates is right.
/// A task for beginners does not ask for the best move, so there the solution need only be within a pawn of its first
/// choice, or still win.
#[derive(clap::Args)]
pub struct Args {
    /// Puzzles from `zeitnot puzzles mine`
    #[arg(required = true, value_name = "FILE.pgn")]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "PATH", default_value = "stockfish")]
    judge: PathBuf,
    /// For each of the solver's turns
    #[arg(long, default_value_t = 1_000_000)]
    nodes: u64,
}

pub fn run(args: Args) -> Result<()> {
    let mut judge = Player::named(args.judge.clone()).start()?;
    judge.set_option("MultiPV", "2")?;
    let (puzzles, mut upheld) = (super::read(&args.files)?, 0);
    for puzzle in &puzzles {
        match objection(&mut *judge, puzzle, args.nodes)? {
            Some(objection) => println!("{}\n    {objection}", puzzle.to_epd()),
            None => upheld += 1,
        }
    }
    let [low, high] = wilson_95(upheld, puzzles.len() as u64).map(|share| 100.0 * share);
    let (name, nodes) = (&judge.identity().name, args.nodes);
    println!("{name} at {nodes} nodes upholds {upheld} of {} (95% interval {low:.1}% to {high:.1}%)", puzzles.len());
    Ok(())
}

fn objection(judge: &mut dyn Engine, puzzle: &Puzzle, nodes: u64) -> Result<Option<String>> {
    judge.new_game(puzzle.position.variant())?;
    let mut position = puzzle.position.clone();
    for (ply, played) in puzzle.main_line().into_iter().enumerate() {
        let is_final_mate = ply > 0 && position.after(played).is_check() && position.after(played).count_moves() == 0;
        if ply % 2 == 0 && !is_final_mate {
            let lines = best_two(judge, &position, nodes)?;
            let left = if let Goal::Mate(moves) = puzzle.goal { Some(moves as i32 - ply as i32 / 2) } else { None };
            let holds = match puzzle.goal.is_basic() {
                true => {
                    lines[0].moves[0] == played || is_no_mistake(judge, &position.after(played), lines[0].score, nodes)?
                }
                false => is_upheld(&lines, played, left),
            };
            if !holds {
                let views: Vec<_> = lines.iter().map(|it| (sans(&position, &it.moves[..1]), it.score)).collect();
                return Ok(Some(format!("at move {}: {views:?}", ply / 2 + 1)));
            }
        }
        position.play(played);
    }
    Ok(None)
}

fn is_no_mistake(judge: &mut dyn Engine, after: &Position, best: Score, nodes: u64) -> Result<bool> {
    let score = if after.count_moves() == 0 { Score::Centipawns(0) } else { -best_two(judge, after, nodes)?[0].score };
    Ok(score >= Score::Centipawns(WIN.min(best.clamped(10 * WIN) - LEAD)))
}

fn is_upheld(lines: &[Line], played: Move, mate: Option<i32>) -> bool {
    let best = lines[0].score;
    let leads = |second: &Line| match (mate, best) {
        (None, Score::Centipawns(best)) => second.score <= Score::Centipawns(best - LEAD),
        _ => second.score < best,
    };
    let wins = mate.map_or(best >= Score::Centipawns(WIN), |moves| best == Score::Mate(moves));
    lines[0].moves[0] == played && wins && lines.get(1).is_none_or(leads)
}

fn best_two(judge: &mut dyn Engine, position: &Position, nodes: u64) -> Result<Vec<Line>> {
    let mut sets = LineSets::new(position.count_moves().min(2) as usize);
    judge.search(&Game::new(position.clone()), &Limits::nodes(nodes), &Control::default(), &mut |progress| {
        if let Progress::Line(line) = progress {
            sets.add(line);
        }
    })?;
    Some(sets.last_complete().to_vec()).filter(|lines| !lines.is_empty()).context("the judge gave no line")
}
