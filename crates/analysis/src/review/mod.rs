//! A game's review for its players: a verdict on each move, and figures for each side.

mod annotate;
mod peers;
mod phase;
mod summary;

pub use annotate::annotate;
pub use peers::Peers;
pub use phase::Phase;
use serde::Serialize;
pub use summary::{PlayerReview, Summary};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_lookup::Opening;
use zeitnot_people::{Scout, Situation};
use zeitnot_protocol::Score;
use zeitnot_rules::{Color, Game, Move, Position, San};

use crate::accuracy::{Mark, SCORE_LIMIT, move_accuracy, weights, win_percent};
use crate::predict::turns;
use crate::scoring::{Analysis, ScoredMove};

/// What Lichess counts the usual start as.
const START: Score = Score::Centipawns(15);
const MOST_TURNING_POINTS: usize = 6;

#[derive(Clone, Debug, Serialize)]
pub struct Review {
    pub engine: String,
    pub event: Option<String>,
    pub date: Option<String>,
    pub result: String,
    pub opening: Option<Opening>,
    pub white: PlayerReview,
    pub black: PlayerReview,
    /// White's winning chances before the first move, from 0 to 100.
    #[serde(skip)]
    pub start_win_percent: f64,
    pub moves: Vec<MoveReview>,
    /// The plies of the costliest marked moves, in the order of play.
    pub turning_points: Vec<usize>,
    /// The plies of the marked moves that most of the player's equals would have avoided, the costliest first.
    pub avoidable: Vec<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MoveReview {
    /// From 1.
    pub ply: usize,
    pub number: u32,
    #[serde(serialize_with = "color_name")]
    pub color: Color,
    pub san: String,
    pub phase: Phase,
    /// After the move, from White's side; none if the move won the game.
    pub eval: Option<Score>,
    /// White's, after the move.
    pub win_percent: f64,
    pub accuracy: f64,
    /// In centipawns.
    pub loss: i32,
    pub mark: Option<Mark>,
    /// For a marked move, the line to be played instead, in SAN.
    pub better: Vec<String>,
    /// It is the best move, few would find it, and what most would play is worse by a mark.
    pub praised: bool,
    /// For a move that is marked or praised, in chess or Chess960.
    pub peers: Option<Peers>,
    /// What the mover has left.
    pub clock_seconds: Option<f64>,
    /// What the move took, if the game says.
    pub elapsed_seconds: Option<f64>,
    #[serde(skip)]
    pub detail: Detail,
}

/// What diagrams and variations are made from.
#[derive(Clone, Debug)]
pub struct Detail {
    pub before: Position,
    pub played: Move,
    pub better: Vec<Move>,
    /// The mover's winning chances after the best move, and after the one played.
    pub chances: (f64, f64),
}

/// For JSON: `white` or `black`.
pub fn color_name<S: serde::Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(color.pick("white", "black"))
}

impl Review {
    /// None if `analysis` is not a review of this game. `unrated` stands in for a rating that the game does not give.
    pub fn new(pgn: &PgnGame, analysis: &Analysis, unrated: Option<u32>) -> Option<Review> {
        let (game, start) = (pgn.main_line(), pgn.start());
        if analysis.moves.len() != game.moves().len() {
            return None;
        }
        let start_win_percent = match analysis.moves.first() {
            Some(first) if *start != Position::start(start.variant()) => {
                for_white(first.lines.first()?.score, start.turn())
            }
            _ => win_percent(START),
        };
        let (mut wins, mut phase, mut moves) = (vec![start_win_percent], Phase::Opening, Vec::new());
        let (mut so_far, mut scout) = (Game::new(start.clone()), Scout::default());
        for ((scored, turn), ply) in analysis.moves.iter().zip(turns(pgn, unrated).0).zip(pgn.plies()) {
            phase = phase.max(Phase::of(so_far.position()));
            let mut one = MoveReview::new(scored, so_far.position(), turn.played, phase, *wins.last()?)?;
            one.compare(&mut scout, &so_far, turn.situation, scored);
            so_far.play(turn.played);
            [one.clock_seconds, one.elapsed_seconds] =
                [ply.clock(), ply.elapsed()].map(|time| time.map(|time| time.as_secs_f64()));
            wins.push(one.win_percent);
            moves.push(one);
        }
        let weights = weights(&wins);
        let [white, black] = Color::ALL.map(|color| PlayerReview::new(&pgn.tags, color, &moves, &weights));
        Some(Review {
            engine: analysis.engine.clone(),
            event: pgn.tags.known("Event").map(str::to_owned),
            date: pgn.tags.date().map(|date| date.to_string()),
            result: pgn.tags.known("Result").unwrap_or("*").to_owned(),
            opening: Opening::of(game.positions()),
            white,
            black,
            start_win_percent,
            turning_points: turning_points(&moves),
            avoidable: costliest(&moves)
                .filter(|one| one.peers.is_some_and(Peers::would_avoid_it))
                .map(|one| one.ply)
                .collect(),
            moves,
        })
    }

    pub fn at_plies<'a>(&'a self, plies: &'a [usize]) -> impl Iterator<Item = &'a MoveReview> {
        plies.iter().filter_map(|ply| self.moves.get(ply - 1))
    }

    /// Such as `Tal – Botvinnik`.
    pub fn title(&self) -> String {
        format!("{} – {}", self.white.name, self.black.name)
    }
}

impl MoveReview {
    fn new(scored: &ScoredMove, before: &Position, played: Move, phase: Phase, win_before: f64) -> Option<MoveReview> {
        let (best, own, next, color) = (scored.lines.first()?, scored.choice()?, scored.next?, before.turn());
        let keeps_mate = matches!(next, Score::Mate(..=0));
        let mark = Mark::between(best.score, own.score).filter(|_| !keeps_mate);
        let (better, win) = (mark.map_or_else(Vec::new, |_| best.replay(before)), for_white(next, !color));
        let mut now = before.clone();
        let in_san = |&step: &Move| {
            let text = San::from_move(step, &now).to_string();
            now.play(step);
            text
        };
        Some(MoveReview {
            ply: scored.ply + 1,
            number: before.fullmove_number(),
            color,
            san: San::from_move(played, before).to_string(),
            phase,
            eval: (next != Score::Mate(0)).then(|| color.pick(-next, next)),
            win_percent: win,
            accuracy: move_accuracy(color.pick(win_before - win, win - win_before)),
            loss: if keeps_mate { 0 } else { best.score.clamped(SCORE_LIMIT) - own.score.clamped(SCORE_LIMIT) },
            mark,
            better: better.iter().map(in_san).collect(),
            praised: false,
            peers: None,
            clock_seconds: None,
            elapsed_seconds: None,
            detail: Detail {
                before: before.clone(),
                played,
                better,
                chances: (win_percent(best.score), win_percent(own.score)),
            },
        })
    }

    fn compare(&mut self, scout: &mut Scout, game: &Game, situation: Situation, scored: &ScoredMove) {
        let (played, own) = (self.detail.played, scored.choice().map(|own| own.score));
        let beats_a_rival =
            || own.is_some_and(|own| scored.lines.iter().any(|it| Mark::between(own, it.score).is_some()));
        if let Some(&better) = self.detail.better.first() {
            self.peers = Peers::new(scout, game, situation, better, played);
        } else if self.loss == 0 && beats_a_rival() {
            self.peers = Peers::new(scout, game, situation, played, played).filter(|peers| peers.few_find_it());
            self.praised = self.peers.is_some();
        }
    }

    /// Such as `12… Nf6?!`.
    pub fn label(&self) -> String {
        let sign = self.mark.map_or(if self.praised { "!" } else { "" }, Mark::sign);
        format!("{}{} {}{sign}", self.number, self.color.pick(".", "…"), self.san)
    }

    /// How many of the player's equals would find the better move, or this one if it is praised.
    pub fn among_peers(&self) -> Option<String> {
        self.peers.map(|peers| peers.in_words(self.better.first().unwrap_or(&self.san)))
    }
}

/// White's winning chances at a score of `side`'s.
fn for_white(score: Score, side: Color) -> f64 {
    side.pick(win_percent(score), 100.0 - win_percent(score))
}

/// The marked moves, the costliest first.
fn costliest(moves: &[MoveReview]) -> impl Iterator<Item = &MoveReview> {
    let cost = |one: &MoveReview| one.detail.chances.0 - one.detail.chances.1;
    let mut marked: Vec<_> = moves.iter().filter(|one| one.mark.is_some()).collect();
    marked.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
    marked.into_iter()
}

fn turning_points(moves: &[MoveReview]) -> Vec<usize> {
    let mut plies: Vec<_> = costliest(moves).take(MOST_TURNING_POINTS).map(|one| one.ply).collect();
    plies.sort_unstable();
    plies
}
