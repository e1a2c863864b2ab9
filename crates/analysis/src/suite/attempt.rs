//! Setting an engine on one exercise, and following its search.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use zeitnot_protocol::{Bound, Control, Decision, Engine, EngineError, Limits, Line, Progress, Score};
use zeitnot_rules::{Game, Move, San};

use super::Exercise;

/// When a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopping {
    AtLimits,
    /// Sooner, once a whole iteration has ended on a solution.
    WhenFound,
}

/// How far a search had gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    pub depth: u32,
    pub nodes: u64,
    pub seconds: f64,
}

/// What an engine made of an exercise. Journals store it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// In SAN.
    #[serde(rename = "move")]
    pub played: Option<String>,
    pub score: Option<Score>,
    #[serde(flatten)]
    pub effort: Effort,
    /// If it was solved, the point from which the engine kept to a solution.
    pub solution: Option<Effort>,
    pub points: Option<u32>,
    /// How the engine failed, if it did.
    pub error: Option<String>,
}

impl Attempt {
    pub fn failed(error: &EngineError) -> Attempt {
        Attempt { error: Some(error.to_string()), ..Attempt::default() }
    }
}

/// Searches the exercise as a new game, so that its result does not depend on those before it.
pub fn attempt(
    engine: &mut dyn Engine,
    exercise: &Exercise,
    limits: &Limits,
    stopping: Stopping,
    control: &Control,
) -> Result<Attempt, EngineError> {
    engine.new_game(exercise.position.variant())?;
    let game = Game::new(exercise.position.clone());
    let mut watch = Watch { exercise, stopping, start: Instant::now(), latest: None, since: None, is_settled: false };
    let decision = engine.search(&game, limits, control, &mut |progress| {
        watch.follow(progress);
        if watch.is_settled {
            control.stop();
        }
    })?;
    Ok(watch.conclude(&decision))
}

#[derive(Clone, Copy)]
struct Opinion {
    best: Option<Move>,
    score: Option<Score>,
    effort: Effort,
}

struct Watch<'a> {
    exercise: &'a Exercise,
    stopping: Stopping,
    start: Instant,
    /// The last principal line with an exact score.
    latest: Option<Opinion>,
    /// Where the present run of right opinions began.
    since: Option<Effort>,
    /// `latest` is the answer, whatever the engine says while it stops.
    is_settled: bool,
}

impl Watch<'_> {
    fn follow(&mut self, progress: Progress<'_>) {
        let (depth, line) = match progress {
            Progress::Line(line) => (line.depth, Some(line)),
            Progress::CurrentMove { depth, .. } => (depth, None),
            _ => return,
        };
        // Some engines report each new best move, so only word of a deeper iteration shows that one is over.
        self.is_settled |= self.stopping == Stopping::WhenFound
            && self.since.is_some()
            && self.latest.is_some_and(|latest| depth > latest.effort.depth);
        if let Some(line) = line.filter(|line| line.rank == 1 && line.bound == Bound::Exact && !line.moves.is_empty())
            && !self.is_settled
        {
            self.hold(self.opinion(line));
        }
    }

    fn opinion(&self, line: &Line) -> Opinion {
        let seconds = self.start.elapsed().as_micros() as f64 / 1e6;
        let effort = Effort { depth: line.depth, nodes: line.nodes, seconds };
        Opinion { best: line.moves.first().copied(), score: Some(line.score), effort }
    }

    fn hold(&mut self, opinion: Opinion) {
        let is_right = opinion.best.is_some_and(|best| self.exercise.is_solved_by(best, opinion.score));
        self.since = is_right.then(|| self.since.unwrap_or(opinion.effort));
        self.latest = Some(opinion);
    }

    /// The move that the engine chose, with the surest score that it gave for that move.
    fn last_word(&self, decision: &Decision) -> Opinion {
        let line = decision.line.clone().unwrap_or_default();
        let mut effort = Effort { nodes: decision.nodes.unwrap_or(line.nodes), ..self.opinion(&line).effort };
        let is_its_line = line.moves.first().is_none_or(|&first| Some(first) == decision.best);
        let claim = decision.line.as_ref().filter(|_| is_its_line).map(|line| (line.bound, line.score));
        let score = match (claim, self.latest.filter(|latest| latest.best == decision.best)) {
            (Some((Bound::Exact, score) | (Bound::Lower, score @ Score::Mate(1..))), _) => Some(score),
            (_, Some(latest)) => {
                effort.depth = latest.effort.depth;
                latest.score
            }
            // At worst to be mated is no claim of a mate.
            (Some((Bound::Lower, score @ Score::Centipawns(_))), None) => Some(score),
            _ => None,
        };
        Opinion { best: decision.best, score, effort }
    }

    fn conclude(mut self, decision: &Decision) -> Attempt {
        let answer = self.latest.filter(|_| self.is_settled).unwrap_or_else(|| self.last_word(decision));
        self.hold(answer);
        let earned = answer.best.map_or(0, |best| self.exercise.points_for(best));
        Attempt {
            played: answer.best.map(|best| San::from_move(best, &self.exercise.position).to_string()),
            score: answer.score,
            effort: answer.effort,
            solution: self.since,
            points: self.exercise.most_points().map(|_| earned),
            error: None,
        }
    }
}
