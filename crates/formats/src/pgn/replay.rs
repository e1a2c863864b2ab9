//! Playing a game's words on a board.

use zeitnot_rules::{Move, Position, San};

use super::game::{Movetext, Token};
use super::language::{self, ENGLISH, Language, Meaning};
use super::scanner::{Kind, Lexeme};
use crate::problem::excerpt;

/// The words of one game.
#[derive(Clone, Copy)]
pub struct Script<'a> {
    pub text: &'a str,
    pub lexemes: &'a [Lexeme],
}

/// Why the words are no game.
pub struct Failure {
    /// Where in the text.
    pub offset: usize,
    pub move_number: u32,
    pub cause: String,
}

/// A line that is being played.
struct Line {
    now: Position,
    /// The position before its last move, where a variation would start.
    before: Option<Position>,
    /// Most games have no variation, and are spared a copy of the position at each move.
    may_fork: bool,
}

impl Script<'_> {
    /// The moves and the main line's last position, in the one language that fits them all.
    pub fn replay(self, start: &Position) -> Result<(Movetext, Position), Failure> {
        let english = self.replay_in(ENGLISH, start);
        // A Dutch knight is an English pawn, but English seldom names its pawns.
        let bytes = self.text.as_bytes();
        let names_pawn = |lexeme: &Lexeme| lexeme.kind == Kind::Word && bytes[lexeme.span.start as usize] == b'P';
        if english.is_ok() && !self.lexemes.iter().any(names_pawn) {
            return english;
        }
        self.try_other_languages(start, english)
    }

    #[cold]
    fn try_other_languages(
        self,
        start: &Position,
        mut best: Result<(Movetext, Position), Failure>,
    ) -> Result<(Movetext, Position), Failure> {
        let words = || self.lexemes.iter().filter(|lexeme| lexeme.kind == Kind::Word);
        if best.is_ok() && !words().any(|word| word.span.of(self.text).starts_with(|c| matches!(c, 'a'..='h'))) {
            return best;
        }
        let mut fitting: Option<&Language> = None;
        for language in language::OTHERS {
            // Without a letter of its own, a language would only turn an illegal rook move into a king move.
            let Some(evidence) = words().find(|word| language.shows_in(word.span.of(self.text))) else { continue };
            match (self.replay_in(language, start), &best, fitting) {
                (Ok((moves, _)), Ok((earlier, _)), Some(rival)) if !played(&moves).eq(played(earlier)) => {
                    let cause = format!(
                        "the piece letters fit both {} and {}, with different moves; write them in English",
                        rival.name, language.name
                    );
                    let offset = evidence.span.start as usize;
                    return Err(Failure { offset, move_number: start.fullmove_number(), cause });
                }
                (Ok(game), _, None) => (best, fitting) = (Ok(game), Some(language)),
                (Err(mut failure), Err(earlier), _) if failure.offset > earlier.offset => {
                    failure.cause += &format!(" (the moves before it have {} piece letters)", language.name);
                    best = Err(failure);
                }
                _ => {}
            }
        }
        best
    }

    fn replay_in(self, language: &Language, start: &Position) -> Result<(Movetext, Position), Failure> {
        let is_english = language == ENGLISH;
        let (mut comment_bytes, mut may_fork) = (0, false);
        for Lexeme { kind, span } in self.lexemes {
            comment_bytes += usize::from(*kind == Kind::Comment) * (span.end - span.start) as usize;
            may_fork |= *kind == Kind::Open;
        }
        let mut movetext = Movetext::with_room(self.lexemes.len(), comment_bytes);
        let mut line = Line { now: start.clone(), before: None, may_fork };
        // Each line that a variation interrupts, and the index of that variation's first token.
        let mut outer: Vec<(Line, usize)> = Vec::new();
        for lexeme in self.lexemes {
            let text = lexeme.span.of(self.text);
            let step = match lexeme.kind {
                Kind::Word => {
                    if is_english
                        && let Ok(san) = text.parse::<San>()
                        && let Ok(played) = san.to_move(&line.now)
                    {
                        line.play(played, &mut movetext);
                        continue;
                    }
                    line.play_word(text, language, &mut movetext)
                }
                Kind::Comment => {
                    movetext.push_comment(text);
                    continue;
                }
                Kind::Nag => match text[1..].parse() {
                    Ok(nag) => {
                        movetext.tokens.push(Token::Nag(nag));
                        continue;
                    }
                    Err(_) => Err(format!("{:?} is no annotation; they run from $0 to $255", excerpt(text))),
                },
                Kind::Open => match line.before.clone() {
                    Some(now) => {
                        outer.push((
                            std::mem::replace(&mut line, Line { now, before: None, may_fork }),
                            movetext.tokens.len(),
                        ));
                        movetext.tokens.push(Token::Open);
                        continue;
                    }
                    None => Err("a variation starts before the move that it replaces".to_owned()),
                },
                Kind::Close => {
                    let (resumed, open) = outer.pop().expect("the scanner drops a stray parenthesis");
                    // Other programs refuse a variation that has no move.
                    match std::mem::replace(&mut line, resumed).before {
                        Some(_) => movetext.tokens.push(Token::Close),
                        None => drop(movetext.tokens.remove(open)),
                    }
                    continue;
                }
            };
            let offset = lexeme.span.start as usize;
            step.map_err(|cause| Failure { offset, move_number: line.now.fullmove_number(), cause })?;
        }
        Ok((movetext, line.now))
    }
}

fn played(movetext: &Movetext) -> impl Iterator<Item = Option<Move>> {
    movetext.tokens.iter().filter_map(|token| if let Token::Move(played) = token { Some(*played) } else { None })
}

impl Line {
    #[inline(always)]
    fn play(&mut self, played: Move, movetext: &mut Movetext) {
        if self.may_fork {
            self.before = Some(self.now.clone());
        }
        self.now.play(played);
        movetext.tokens.push(Token::Move(Some(played)));
    }

    /// Plays a word that is more, or less, than a plain English move.
    #[cold]
    fn play_word(&mut self, word: &str, language: &Language, movetext: &mut Movetext) -> Result<(), String> {
        let Some((meaning, nags)) = language.read(word) else {
            let is_foreign = language == ENGLISH && language::is_move(word);
            let hint = if is_foreign { " in English, and no other language's piece letters fit the game" } else { "" };
            return Err(format!("{:?} is not a move{hint}", excerpt(word)));
        };
        match meaning {
            Meaning::Move(san) => {
                self.play(san.to_move(&self.now).map_err(|error| format!("{word:?} {error}"))?, movetext)
            }
            Meaning::NullMove => {
                let next =
                    self.now.after_pass().ok_or_else(|| format!("the null move {word:?} is illegal in check"))?;
                self.before = Some(std::mem::replace(&mut self.now, next));
                movetext.tokens.push(Token::Move(None));
            }
            Meaning::Nothing => {}
        }
        movetext.tokens.extend(nags.into_iter().map(Token::Nag));
        Ok(())
    }
}
