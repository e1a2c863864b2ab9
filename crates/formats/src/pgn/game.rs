//! One game as PGN holds it: tags, and checked moves with their notes and variations.

use std::fmt;
use std::time::Duration;

use zeitnot_rules::{Color, Game, Move, Position};

use super::commands::{self, Evaluation};
use super::{Span, Tags};
use crate::input::plain_char;
use crate::problem::excerpt;
use crate::{GameLabel, Problem};

/// A game with its tags, comments and variations. Every move in it is legal.
///
/// The start decides the tags `Variant`, `SetUp` and `FEN` when the game is written, so nobody has to set them.
#[derive(Clone, Debug)]
pub struct PgnGame {
    /// The tags, the result among them.
    pub tags: Tags,
    pub(super) start: Position,
    pub(super) movetext: Movetext,
    pub(super) number: u64,
    pub(super) line: u64,
}

/// The tree of moves, flat and in the order of its text: two allocations a game, and no recursion.
#[derive(Clone, Debug, Default)]
pub(super) struct Movetext {
    pub tokens: Vec<Token>,
    comments: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Token {
    Move(Option<Move>),
    Nag(u8),
    Comment(Span),
    Open,
    Close,
}

/// One part of a game's moves and notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element<'a> {
    /// A move; `None` is a null move.
    Move(Option<Move>),
    /// A numeric annotation glyph, such as 1 for `!`.
    Nag(u8),
    /// A comment. It keeps its lines. Its words have one space between them, and its paragraphs one empty line.
    Comment(&'a str),
    /// Starts a line to be played instead of the last move of the line that it stands in.
    StartVariation,
    /// Ends that line.
    EndVariation,
}

impl PgnGame {
    /// The moves of `game`, with no tags.
    pub fn from_game(game: &Game) -> PgnGame {
        PgnGame::from_commented_game(game, |_, _| {})
    }

    /// The moves of `game`. For each ply, from 0, `comment` may write a comment into the empty string that it is given.
    pub fn from_commented_game(game: &Game, mut comment: impl FnMut(usize, &mut String)) -> PgnGame {
        let mut movetext = Movetext::with_room(game.moves().len() * 2, 0);
        let mut text = String::new();
        for (ply, &played) in game.moves().iter().enumerate() {
            movetext.tokens.push(Token::Move(Some(played)));
            text.clear();
            comment(ply, &mut text);
            movetext.push_comment(&text);
        }
        PgnGame { tags: Tags::with_room(), start: game.start().clone(), movetext, number: 0, line: 0 }
    }

    /// A game with no tags, whose [`elements`](PgnGame::elements) are these.
    ///
    /// # Panics
    /// If a move is not legal, or a variation is not closed or has no move before it.
    pub fn from_elements<'a>(start: Position, elements: impl IntoIterator<Item = Element<'a>>) -> PgnGame {
        let (mut movetext, mut outer) = (Movetext::default(), Vec::new());
        let (mut before, mut now) = (None, start.clone());
        for element in elements {
            let token = match element {
                Element::Move(played) => {
                    assert!(played.is_none_or(|played| now.is_legal(played)), "{played:?} is not legal in {now}");
                    let next = after(&now, played);
                    before = Some(std::mem::replace(&mut now, next));
                    Some(Token::Move(played))
                }
                Element::Nag(nag) => Some(Token::Nag(nag)),
                Element::Comment(text) => movetext.store(text),
                Element::StartVariation => {
                    let fork: Position = before.take().expect("a variation follows a move");
                    outer.push((Some(fork.clone()), std::mem::replace(&mut now, fork)));
                    Some(Token::Open)
                }
                Element::EndVariation => {
                    (before, now) = outer.pop().expect("a variation that ends was started");
                    Some(Token::Close)
                }
            };
            movetext.tokens.extend(token);
        }
        assert!(outer.is_empty(), "a variation is not closed");
        PgnGame { tags: Tags::with_room(), start, movetext, number: 0, line: 0 }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Its place in its file, from 1, counting bad games too; 0 for a game that was not read.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The line of its file on which it starts; 0 for a game that was not read.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// A problem that names this game.
    pub fn problem(&self, file: &str, cause: impl fmt::Display) -> Problem {
        Problem { game: Some(label(self.number, &self.tags, None)), ..Problem::at_line(file, self.line, cause) }
    }

    /// The main line, up to its first null move if it has one.
    pub fn main_line(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        self.plies().map_while(|ply| ply.played).for_each(|played| game.play(played));
        game
    }

    /// The moves of the main line, each with its notes.
    pub fn plies(&self) -> impl Iterator<Item = Ply<'_>> {
        let movetext = &self.movetext;
        outer_tokens(&movetext.tokens).filter_map(move |(index, token)| match token {
            Token::Move(played) => Some(Ply { played, following: &movetext.tokens[index + 1..], movetext }),
            _ => None,
        })
    }

    /// Every move and note, variations included, in the order of the text.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.movetext.tokens.iter().map(|token| match *token {
            Token::Move(played) => Element::Move(played),
            Token::Nag(nag) => Element::Nag(nag),
            Token::Comment(span) => Element::Comment(span.of(&self.movetext.comments)),
            Token::Open => Element::StartVariation,
            Token::Close => Element::EndVariation,
        })
    }

    /// Adds a comment at the very end, before the result.
    pub fn add_closing_comment(&mut self, text: &str) {
        self.movetext.push_comment(text);
    }

    /// Adds a comment to a ply of the main line, counted from 0.
    ///
    /// # Panics
    /// If there is no such ply.
    pub fn add_comment(&mut self, ply: usize, text: &str) {
        let index = self.index_after(ply, |token| matches!(token, Token::Nag(_) | Token::Comment(_)));
        if let Some(comment) = self.movetext.store(text) {
            self.movetext.tokens.insert(index, comment);
        }
    }

    /// Adds a command such as `[%eval 0.31]` to a ply's comment that has others, or else in a comment of its own.
    ///
    /// # Panics
    /// If the main line has no such ply.
    pub fn add_command(&mut self, ply: usize, command: &str) {
        let end = self.index_after(ply, |token| matches!(token, Token::Nag(_) | Token::Comment(_)));
        let host = (self.index_after(ply, |_| false)..end).find_map(|index| match self.movetext.tokens[index] {
            Token::Comment(span) => Some((index, span.of(&self.movetext.comments))).filter(|it| it.1.contains("[%")),
            _ => None,
        });
        let (place, text) = match host {
            Some((index, text)) => (index..index + 1, format!("{text} {command}")),
            None => (end..end, command.to_owned()),
        };
        let comment = self.movetext.store(&text);
        self.movetext.tokens.splice(place, comment);
    }

    /// Takes each `[%name ...]` out of the comments of a ply of the main line, counted from 0.
    ///
    /// # Panics
    /// If there is no such ply.
    pub fn remove_command(&mut self, ply: usize, name: &str) {
        let notes = self.index_after(ply, |_| false)..self.index_after(ply, |token| !matches!(token, Token::Move(_)));
        let outer: Vec<_> = outer_tokens(&self.movetext.tokens[notes.clone()]).collect();
        for (offset, token) in outer.into_iter().rev() {
            if let Token::Comment(span) = token
                && let Some(rest) = commands::without(span.of(&self.movetext.comments), name)
            {
                let (index, comment) = (notes.start + offset, self.movetext.store(&rest));
                self.movetext.tokens.splice(index..=index, comment);
            }
        }
    }

    /// Adds a numeric annotation glyph to a ply of the main line, counted from 0.
    ///
    /// # Panics
    /// If there is no such ply.
    pub fn add_nag(&mut self, ply: usize, nag: u8) {
        let index = self.index_after(ply, |token| matches!(token, Token::Nag(_)));
        self.movetext.tokens.insert(index, Token::Nag(nag));
    }

    /// Adds moves that could have been played instead of a ply of the main line, counted from 0.
    ///
    /// # Panics
    /// If there is no such ply, or a move is not legal.
    pub fn add_variation(&mut self, ply: usize, moves: &[Move]) {
        let index = self.index_after(ply, |token| !matches!(token, Token::Move(_)));
        let before = self.plies().take(ply).fold(self.start.clone(), |position, ply| after(&position, ply.played));
        let mut line = Game::new(before);
        moves.iter().for_each(|&played| line.play(played));
        if !moves.is_empty() {
            let moves = moves.iter().map(|&played| Token::Move(Some(played)));
            self.movetext.tokens.splice(index..index, [Token::Open].into_iter().chain(moves).chain([Token::Close]));
        }
    }

    /// The index of the first token after a ply that is not to be passed.
    fn index_after(&self, ply: usize, pass: impl Fn(Token) -> bool) -> usize {
        let following = self.plies().nth(ply).expect("the main line has that ply").following;
        let passed = outer_tokens(following).find(|&(_, token)| !pass(token));
        self.movetext.tokens.len() - following.len() + passed.map_or(following.len(), |(index, _)| index)
    }
}

pub(super) fn label(number: u64, tags: &Tags, move_number: Option<u32>) -> Box<GameLabel> {
    let [white, black] = Color::ALL.map(|color| tags.player(color));
    let name = |player: Option<&str>| excerpt(player.unwrap_or("?"));
    Box::new(GameLabel { number, players: white.or(black).map(|_| (name(white), name(black))), move_number })
}

/// The position after a move that has been checked.
pub(super) fn after(position: &Position, played: Option<Move>) -> Position {
    match played {
        Some(played) => position.after(played),
        None => position.after_pass().expect("a null move is accepted only out of check"),
    }
}

/// The tokens that are not inside a variation, with their indices. Each variation shows as its `Open`.
fn outer_tokens(tokens: &[Token]) -> impl Iterator<Item = (usize, Token)> {
    let mut depth = 0;
    tokens.iter().copied().enumerate().filter(move |(_, token)| {
        let is_outer = depth == 0;
        depth += i32::from(matches!(token, Token::Open)) - i32::from(matches!(token, Token::Close));
        is_outer
    })
}

impl Movetext {
    pub fn with_room(tokens: usize, comment_bytes: usize) -> Movetext {
        Movetext { tokens: Vec::with_capacity(tokens), comments: String::with_capacity(comment_bytes) }
    }

    #[inline]
    pub fn push_comment(&mut self, text: &str) {
        if let Some(comment) = self.store(text) {
            self.tokens.push(comment);
        }
    }

    #[inline]
    fn store(&mut self, text: &str) -> Option<Token> {
        let (text, start) = (text.trim_ascii(), self.comments.len());
        let (mut is_clean, mut previous) = (true, 0);
        for byte in text.bytes() {
            is_clean &= matches!(byte, b' '..=b'|') & ((byte != b' ') | (previous != b' '));
            previous = byte;
        }
        if is_clean {
            self.comments.push_str(text)
        } else {
            self.store_cleaned(text)
        }
        (self.comments.len() > start).then(|| Token::Comment(Span::new(start, self.comments.len())))
    }

    /// PGN has no way to write `}` in a comment, so such a comment's braces become parentheses.
    fn store_cleaned(&mut self, text: &str) {
        let (start, has_brace) = (self.comments.len(), text.contains('}'));
        let (mut spaces, mut line_ends, mut is_in_command) = (0, 0, false);
        for letter in text.chars() {
            line_ends += usize::from(letter == '\n');
            let Some(letter) = plain_char(letter) else { continue };
            if letter.is_whitespace() {
                spaces += 1;
                continue;
            }
            if spaces > 0 && self.comments.len() > start {
                self.comments.push_str([" ", "\n", "\n\n"][if is_in_command { 0 } else { line_ends.min(2) }]);
            }
            let starts_command = letter == '%' && self.comments[start..].ends_with('[');
            is_in_command = (is_in_command || starts_command) && letter != ']';
            (spaces, line_ends) = (0, 0);
            self.comments.push(match letter {
                '{' if has_brace => '(',
                '}' => ')',
                _ => letter,
            });
        }
    }
}

/// A move of the main line, with its notes.
#[derive(Clone, Copy, Debug)]
pub struct Ply<'a> {
    /// The move; `None` is a null move.
    pub played: Option<Move>,
    following: &'a [Token],
    movetext: &'a Movetext,
}

impl<'a> Ply<'a> {
    fn notes(self) -> impl Iterator<Item = Token> {
        outer_tokens(self.following).map(|(_, token)| token).take_while(|token| !matches!(token, Token::Move(_)))
    }

    /// The comments between this move and the next, outside variations.
    pub fn comments(self) -> impl Iterator<Item = &'a str> {
        self.notes().filter_map(move |token| match token {
            Token::Comment(span) => Some(span.of(&self.movetext.comments)),
            _ => None,
        })
    }

    /// Its numeric annotation glyphs.
    pub fn nags(self) -> impl Iterator<Item = u8> {
        self.notes().filter_map(|token| if let Token::Nag(nag) = token { Some(nag) } else { None })
    }

    /// The first move of each variation that stands in its place.
    pub fn alternatives(self) -> impl Iterator<Item = Move> {
        let notes = outer_tokens(self.following).take_while(|(_, token)| !matches!(token, Token::Move(_)));
        notes.filter(|(_, token)| matches!(token, Token::Open)).filter_map(move |(index, _)| {
            let inside = self.following[index..].iter().take_while(|token| !matches!(token, Token::Close));
            inside.filter_map(|token| if let Token::Move(played) = token { Some(*played) } else { None }).next()?
        })
    }

    /// What follows the name in a comment's `[%name ...]`.
    pub fn command(self, name: &str) -> Option<&'a str> {
        self.comments().find_map(|comment| commands::argument(comment, name))
    }

    /// The mover's time left after the move, from `%clk`.
    pub fn clock(self) -> Option<Duration> {
        commands::parse_time(self.command("clk")?)
    }

    /// The time that the move took, from `%emt`.
    pub fn elapsed(self) -> Option<Duration> {
        commands::parse_time(self.command("emt")?)
    }

    /// The score after the move, from `%eval`.
    pub fn eval(self) -> Option<Evaluation> {
        Evaluation::parse(self.command("eval")?)
    }
}
