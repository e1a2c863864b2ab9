//! Reads the analyser's XML a game at a time. It forgives the bare `<` and `&` that the original leaves in tags.

use std::io::{self, BufRead, Read};
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use zeitnot_analysis::scoring::{Candidate, ScoredMove};
use zeitnot_formats::pgn::{LARGEST_GAME, MOST_TAGS};
use zeitnot_formats::{Input, Problem, size_text};
use zeitnot_rules::{Color, UciMove};

use super::{AnalysedGame, mover, parse_value};

/// The parser remembers each element that is open. A sound file has five.
const DEEPEST_ELEMENT: usize = 255;

/// The games of a file. A bad game is an error, and the rest follow unless the XML itself is broken.
pub struct XmlReader {
    xml: quick_xml::Reader<Lines>,
    open_elements: usize,
    is_over: bool,
}

/// A game that is being read.
#[derive(Default)]
struct Draft {
    game: AnalysedGame,
    /// Since the last tag.
    text: String,
    tags: usize,
    has_analysis: bool,
    problem: Option<Problem>,
}

impl XmlReader {
    pub fn new(mut input: Input) -> Result<XmlReader, Problem> {
        if !input.preview().contains("<game") {
            return Err(Problem::fatal(input.name(), "this is not an analysis in XML; `zeitnot analyse` writes one"));
        }
        let lines = Lines { input, line: String::new(), start: 0, game_bytes: 0 };
        Ok(XmlReader { xml: quick_xml::Reader::from_reader(lines), open_elements: 0, is_over: false })
    }

    fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        let input = &self.xml.get_ref().input;
        Problem { is_fatal: self.is_over, ..Problem::at_line(input.name(), input.line_number(), cause) }
    }

    /// An error ends the file.
    fn next_event<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>, Problem> {
        buffer.clear();
        let event = match self.xml.read_event_into(buffer) {
            Ok(Event::Start(_)) if self.open_elements == DEEPEST_ELEMENT => {
                Err(format!("elements are nested deeper than the limit of {DEEPEST_ELEMENT}"))
            }
            Err(quick_xml::Error::Io(error)) => Err(error.to_string()),
            event => event.map_err(|error| format!("{:.200}", error.to_string())),
        };
        match event {
            Ok(Event::Start(_)) => self.open_elements += 1,
            Ok(Event::End(_)) => self.open_elements -= 1,
            Ok(Event::Eof) | Err(_) => self.is_over = true,
            Ok(_) => {}
        }
        event.map_err(|cause| self.problem(cause))
    }

    fn next_game(&mut self) -> Result<Option<AnalysedGame>, Problem> {
        let (mut draft, mut buffer) = (None::<Draft>, Vec::new());
        self.xml.get_mut().game_bytes = 0;
        loop {
            let step = match (self.next_event(&mut buffer)?, &mut draft) {
                (Event::Eof, None) => return Ok(None),
                (Event::Eof, Some(_)) => return Err(self.problem("the file ends in the middle of a game")),
                (Event::Start(tag), None) if tag.name().as_ref() == b"game" => {
                    draft = Some(Draft::default());
                    continue;
                }
                (Event::Start(tag) | Event::Empty(tag), Some(draft)) => draft.open(&tag),
                (Event::End(tag), Some(draft)) if tag.name().as_ref() == b"game" => {
                    let finished = draft.finish().map_err(|cause| self.problem(cause));
                    return draft.problem.take().map_or(finished.map(Some), Err);
                }
                (Event::End(tag), Some(draft)) => draft.close(tag.name().as_ref()),
                (Event::Text(text), Some(draft)) => {
                    draft.text += &String::from_utf8_lossy(&text);
                    continue;
                }
                _ => continue,
            };
            if let (Err(cause), Some(draft)) = (step, &mut draft) {
                draft.problem.get_or_insert_with(|| self.problem(cause));
            }
        }
    }
}

impl Iterator for XmlReader {
    type Item = Result<AnalysedGame, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over { None } else { self.next_game().transpose() }
    }
}

impl Draft {
    fn open(&mut self, tag: &BytesStart<'_>) -> Result<(), String> {
        self.text.clear();
        let game = &mut self.game;
        match tag.name().as_ref() {
            b"game" => return Err("a game starts before the last has ended".into()),
            b"tag" if self.tags == MOST_TAGS => {
                return Err(format!("the game has more tags than the limit of {MOST_TAGS}"));
            }
            b"tag" => {
                self.tags += 1;
                game.tags.set(&attribute(tag, "name")?, attribute(tag, "value")?);
            }
            b"analysis" => {
                self.has_analysis = true;
                game.engine = attribute(tag, "engine").unwrap_or_default();
                game.book_plies = number(tag, "bookDepth")?;
                game.limit.depth = Some(number(tag, "searchDepth")?).filter(|&depth| depth > 0);
            }
            b"move" => {
                let color = match attribute(tag, "player")?.as_str() {
                    "white" => Color::White,
                    "black" => Color::Black,
                    other => return Err(format!("a move's player is white or black, not \"{other:.40}\"")),
                };
                game.scored.push((color, ScoredMove { ply: 0, played: String::new(), lines: Vec::new(), next: None }));
            }
            b"evaluation" => {
                let value = attribute(tag, "value")?;
                let (score, bound) = parse_value(&value).ok_or_else(|| format!("\"{value:.40}\" is not a score"))?;
                let (moves, depth) = (move_text(&attribute(tag, "move")?)?, game.limit.depth.unwrap_or(0));
                self.last_move()?.lines.push(Candidate { moves, score, depth, bound });
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8]) -> Result<(), String> {
        let text = std::mem::take(&mut self.text);
        match name {
            b"played" => self.last_move()?.played = move_text(text.trim())?,
            b"moves" => {
                let mut words: Vec<_> = text.split_whitespace().collect();
                let result = words.pop_if(|last| matches!(*last, "1-0" | "0-1" | "1/2-1/2" | "*"));
                self.game.result = result.unwrap_or("*").into();
                self.game.moves = words.into_iter().map(move_text).collect::<Result<_, _>>()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn last_move(&mut self) -> Result<&mut ScoredMove, String> {
        self.game.scored.last_mut().map(|(_, one)| one).ok_or_else(|| "this belongs inside a <move>".into())
    }

    /// The XML does not number its moves, so each is the next of its player's in the game.
    fn finish(&mut self) -> Result<AnalysedGame, String> {
        if !self.has_analysis {
            return Err("the game has no <analysis>; write it without --annotate".into());
        }
        let mut game = std::mem::take(&mut self.game);
        let fen = game.tags.known("FEN");
        let first =
            if fen.and_then(|fen| fen.split_whitespace().nth(1)) == Some("b") { Color::Black } else { Color::White };
        let mut plies = if fen.is_some() { 0 } else { game.book_plies }..game.moves.len();
        for (color, one) in &mut game.scored {
            let fits = |&ply: &usize| mover(first, ply) == *color && game.moves[ply] == one.played;
            one.ply =
                plies.find(fits).ok_or_else(|| format!("the analysed move {:?} is not in <moves>", one.played))?;
        }
        Ok(game)
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Result<String, String> {
    let found = tag.try_get_attribute(name).map_err(|error| error.to_string())?;
    let found = found.ok_or_else(|| format!("<{}> has no {name}", String::from_utf8_lossy(tag.name().as_ref())))?;
    let raw = String::from_utf8_lossy(&found.value);
    Ok(quick_xml::escape::unescape(&raw).map_or_else(|_| raw.to_string(), Into::into))
}

fn number<T: FromStr>(tag: &BytesStart<'_>, name: &str) -> Result<T, String> {
    let text = attribute(tag, name)?;
    text.trim().parse().map_err(|_| format!("{name} is \"{text:.40}\", not a whole number"))
}

fn move_text(text: &str) -> Result<String, String> {
    let lower = text.to_ascii_lowercase();
    lower.parse::<UciMove>().map(|_| lower.clone()).map_err(|_| format!("\"{text:.40}\" is not a move such as e2e4"))
}

/// Hands over one line at a time, so that the input's line number is the parser's too.
struct Lines {
    input: Input,
    line: String,
    start: usize,
    game_bytes: usize,
}

impl BufRead for Lines {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.start == self.line.len() {
            self.line.clear();
            self.start = 0;
            if self.input.read_line(&mut self.line).map_err(|problem| io::Error::other(problem.cause))? {
                self.line.push('\n');
            }
        }
        if self.game_bytes > LARGEST_GAME {
            return Err(io::Error::other(format!(
                "the game is larger than the limit of {}",
                size_text(LARGEST_GAME as u64)
            )));
        }
        Ok(&self.line.as_bytes()[self.start..])
    }

    fn consume(&mut self, amount: usize) {
        self.start += amount;
        self.game_bytes += amount;
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = r#"<game><moves>e2e4 *</moves><analysis bookDepth="0" searchDepth="1"/></game>"#;

    #[test]
    fn a_game_past_a_limit_is_refused_and_ends_the_file_only_if_its_end_is_lost() {
        for (filler, cause, is_fatal) in [
            (r#"<tag name="a" value="b"/>"#.repeat(MOST_TAGS + 1), "more tags than the limit of 1000", false),
            ("<a>".repeat(DEEPEST_ELEMENT), "nested deeper than the limit of 255", true),
            (("a".repeat(1 << 20) + "\n").repeat(9), "the game is larger than the limit of 8 MiB", true),
        ] {
            let text = format!("{GAME}{}{GAME}", GAME.replacen("<moves>", &(filler + "<moves>"), 1));
            let games: Vec<_> = XmlReader::new(Input::from_text("f", text)).unwrap().collect();
            let problem = games[1].as_ref().unwrap_err();
            assert!(problem.cause.ends_with(cause) && problem.is_fatal == is_fatal, "{problem}");
            assert_eq!(games.iter().flatten().count(), if is_fatal { 1 } else { 2 });
        }
    }
}
