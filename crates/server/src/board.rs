//! Positions and moves as the page shows them, and as it sends them back.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_rules::{Color, Fen, Game, IllegalReason, Move, MoveError, Position, Role, San, Square, UciMove, Variant};

use crate::error::{Result, refused};

/// How UCI writes a pass.
pub const NULL_MOVE: &str = "0000";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        color.pick(Side::White, Side::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        if side == Side::White { Color::White } else { Color::Black }
    }
}

#[derive(Clone, Serialize, TS)]
pub struct BoardView {
    variant: &'static str,
    fen: String,
    turn: Side,
    check: bool,
    /// The move that led here, in UCI's notation.
    pub last: Option<String>,
    /// What may be played, in UCI's notation. Castling is there in each way that it can be shown.
    pub moves: Vec<String>,
    /// Selftake's captures of one's own pieces, which are not among the moves.
    own_captures: Vec<String>,
}

impl BoardView {
    /// To be looked at, not played on.
    pub fn still(position: &Position, last: Option<Move>) -> BoardView {
        BoardView {
            variant: position.variant().name(),
            fen: position.to_string(),
            turn: position.turn().into(),
            check: position.is_check(),
            last: last.map(|played| uci(played, position)),
            moves: Vec::new(),
            own_captures: Vec::new(),
        }
    }

    pub fn playable(position: &Position, last: Option<Move>) -> BoardView {
        let mut view = BoardView::still(position, last);
        for played in &position.legal_moves() {
            let (from, plain) = (played.from(), UciMove::from_move(played, Variant::Chess960).to_string());
            let target = played.castling_side().map(|side| side.king_target(position.turn()));
            view.moves.extend(target.filter(|&to| from.distance(to) > 1).map(|to| format!("{from}{to}")));
            match position.captured(played) {
                Some(victim) if victim.color == position.turn() => view.own_captures.push(plain),
                _ => view.moves.push(plain),
            }
        }
        view
    }
}

pub fn uci(played: Move, position: &Position) -> String {
    UciMove::from_move(played, position.variant()).to_string()
}

pub fn san(played: Move, position: &Position) -> String {
    San::from_move(played, position).to_string()
}

/// The move that a person means, in SAN or UCI's notation, or else why it cannot be played.
pub fn read_move(text: &str, position: &Position) -> Result<Move> {
    let text = text.trim();
    let attempt = |text: &str| match text.parse::<UciMove>() {
        Ok(squares) => Some(squares.to_move(position)),
        Err(_) => Some(text.parse::<San>().ok()?.to_move(position)),
    };
    // People type `nf3`. As written comes first, since `bxc3` is a pawn's move.
    let capitalised = text.strip_prefix(['n', 'b', 'r', 'q', 'k']).map(|rest| text[..1].to_uppercase() + rest);
    match (attempt(text), capitalised.as_deref().and_then(attempt)) {
        (Some(Ok(played)), _) | (_, Some(Ok(played))) => Ok(played),
        (Some(Err(error)), _) | (_, Some(Err(error))) => Err(refused(explain(text, &error, position))),
        (None, None) => Err(refused(format_args!("\"{text}\" is not a move; try e4, Nf3 or O-O"))),
    }
}

fn explain(text: &str, error: &MoveError, position: &Position) -> String {
    let mover = text.get(..2).and_then(Square::from_name).and_then(|from| position.board().role_at(from));
    match (error, mover) {
        (MoveError::Illegal(IllegalReason::KingInCheck), _) => "that would leave your king in check".to_owned(),
        (MoveError::Illegal(IllegalReason::CannotReach), Some(role)) => {
            format!("the {} cannot get there", role_name(role, position.variant()))
        }
        (MoveError::Illegal(reason), _) => reason.to_string(),
        _ => format!("\"{text}\" {error}"),
    }
}

pub fn role_name(role: Role, variant: Variant) -> String {
    match role {
        Role::Bishop if variant.is_shatranj() => "elephant".to_owned(),
        Role::Queen if variant.is_shatranj() => "general".to_owned(),
        _ => role.to_string(),
    }
}

/// People paste a PGN tag, a line of EPD, or the pieces alone.
pub fn fen_within(text: &str) -> String {
    let tagged = text.split_once("[FEN \"").and_then(|(_, rest)| rest.split('"').next());
    let mut fields: Vec<_> = tagged.unwrap_or(text).trim_start_matches('\u{feff}').split_whitespace().collect();
    if fields.get(4).is_some_and(|field| field.starts_with(char::is_alphabetic)) && text.contains(';') {
        fields.truncate(4);
    }
    fields.extend((fields.len() == 1).then_some("w"));
    fields.join(" ")
}

/// Where a game begins.
#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Start {
    pub variant: String,
    /// With none, the variant's own; for Chess960, one by lot.
    pub fen: Option<String>,
}

impl Start {
    pub fn of(position: &Position) -> Start {
        Start { variant: position.variant().name().to_owned(), fen: Some(position.to_string()) }
    }

    pub fn position(&self) -> Result<Position> {
        let variant = self.variant.parse().map_err(refused)?;
        Ok(match &self.fen {
            Some(fen) => fen.parse::<Fen>().map_err(refused)?.to_position(variant).map_err(refused)?.0,
            None if variant.is_shuffled() => Position::chess960(rand::random_range(0..960)).expect("there are 960"),
            None => Position::start(variant),
        })
    }
}

/// A start, and moves from it in UCI's notation.
#[derive(Deserialize, TS)]
pub struct GameSoFar {
    start: Start,
    moves: Vec<String>,
}

impl GameSoFar {
    /// From its last pass on, if it has one.
    pub fn game(&self) -> Result<Game> {
        let mut game = Game::new(self.start.position()?);
        for text in &self.moves {
            match game.position().after_pass().filter(|_| text == NULL_MOVE) {
                Some(passed) => game = Game::new(passed),
                None => game.play(read_move(text, game.position())?),
            }
        }
        Ok(game)
    }
}
