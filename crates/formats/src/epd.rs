//! Lists of positions, one a line: EPD with its operations, or bare FEN.

use std::fmt::{self, Write};

use zeitnot_rules::{Fen, Move, MoveError, ParseMoveError, Position, San, SetupWarning, Variant};

use crate::input::plain_char;
use crate::pgn::annotated_move;
use crate::problem::{excerpt, size_text};
use crate::{Input, Problem, setup};

/// The most bytes in a line that holds one position, of which each word is then stored apart.
pub const LONGEST_RECORD: usize = 64 << 10;

/// A position with its operations. It prints as one line of EPD, without the line's end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The position. Its move counters stand for the operations `hmvc` and `fmvn`.
    pub position: Position,
    /// The other operations, in the file's order.
    pub operations: Vec<Operation>,
    /// The line of the file, or 0 for a record that was not read.
    pub line: u64,
}

/// An operation such as `bm Nf3 e4` or `id "WAC.001"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// The name.
    pub opcode: String,
    /// The values, without their quotes.
    pub operands: Vec<String>,
}

impl Record {
    /// A record with no operations.
    pub fn new(position: Position) -> Record {
        Record { position, operations: Vec::new(), line: 0 }
    }

    /// Adds an operation with one value.
    pub fn with(mut self, opcode: &str, operand: impl fmt::Display) -> Record {
        self.operations.push(Operation { opcode: opcode.to_owned(), operands: vec![operand.to_string()] });
        self
    }

    /// The values of the operation with that name.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        let found = self.operations.iter().find(|operation| operation.opcode.eq_ignore_ascii_case(opcode))?;
        Some(&found.operands)
    }

    /// The values of an operation such as `id`, as one text.
    pub fn text(&self, opcode: &str) -> Option<String> {
        self.operands(opcode).map(|operands| operands.join(" "))
    }

    /// The moves that `bm`, `am` or a like operation offers in this position, in SAN or UCI form. A move to
    /// avoid that fits two pieces stands for both.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, String> {
        let words = self.operands(opcode).unwrap_or_default().iter().flat_map(|operand| operand.split([' ', ',']));
        let is_move = |word: &&str| !word.starts_with('#') && !word.trim_matches(['+', '!', '?']).is_empty();
        let mut moves = Vec::new();
        for word in words.filter(is_move) {
            match parse_move(word).map(|san| san.to_move(&self.position)) {
                Ok(Err(MoveError::Ambiguous(readings))) if opcode == "am" => {
                    moves.extend(readings.iter().flat_map(|reading| reading.to_move(&self.position)));
                }
                _ => moves.push(read_move(word, &self.position).map_err(|cause| format!("{opcode} {cause}"))?),
            }
        }
        Ok(moves)
    }

    /// The moves to mate, from `dm 3` or `bm #3`. It is negative if the side to move is mated.
    pub fn mate_in(&self) -> Option<i32> {
        let direct = self.operands("dm").and_then(<[String]>::first).map(String::as_str);
        direct.or_else(|| self.operands("bm")?.iter().find_map(|operand| operand.strip_prefix('#')))?.parse().ok()
    }
}

/// Reads a move as test suites write them: in SAN or UCI form, with any `!` or `?`, and with its `x` anywhere.
pub fn read_move(word: &str, position: &Position) -> Result<Move, String> {
    let failure = |error: &dyn fmt::Display| format!("{:?} {error}", excerpt(word));
    parse_move(word).map_err(|error| failure(&error))?.to_move(position).map_err(|error| failure(&error))
}

fn parse_move(word: &str) -> Result<San, ParseMoveError> {
    word.parse()
        .or_else(|error| annotated_move(word).or_else(|| annotated_move(&word.replacen('x', "", 1))).ok_or(error))
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = self.position.to_string();
        f.write_str(fen.rsplitn(3, ' ').last().unwrap_or(&fen))?;
        let (halfmoves, fullmoves) = (self.position.halfmove_clock(), self.position.fullmove_number());
        // Straight after the fourth field, such a name would pass for a counter.
        let is_odd = self.operations.first().is_some_and(|first| !first.opcode.starts_with(char::is_alphabetic));
        if is_odd || (halfmoves, fullmoves) != (0, 1) {
            write!(f, " hmvc {halfmoves}; fmvn {fullmoves};")?;
        }
        self.operations.iter().try_for_each(|operation| write!(f, " {operation}"))
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.opcode.chars().try_for_each(|letter| f.write_char(if is_opcode_char(letter) { letter } else { '_' }))?;
        let holds_text = matches!(self.opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9']);
        for operand in &self.operands {
            let is_word = |letter: char| letter.is_ascii_graphic() && !matches!(letter, ';' | '"');
            if !holds_text && !operand.is_empty() && operand.chars().all(is_word) {
                write!(f, " {operand}")?;
                continue;
            }
            f.write_str(" \"")?;
            for letter in operand.chars().filter_map(plain_char) {
                if matches!(letter, '"' | '\\') {
                    f.write_char('\\')?;
                }
                f.write_char(letter)?;
            }
            f.write_char('"')?;
        }
        f.write_char(';')
    }
}

fn is_opcode_char(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The records of a file, one at a time. A bad line is an error, and the rest follow.
pub struct Reader<W = fn(Problem)> {
    input: Input,
    warn: W,
    variant: Variant,
    text: String,
    has_begun: bool,
}

impl<W: FnMut(Problem)> Reader<W> {
    /// Reads positions from chess, or from Chess960 where their castling rights show it.
    pub fn new(input: Input, warn: W) -> Reader<W> {
        Reader { input, warn, variant: Variant::Chess, text: String::new(), has_begun: false }
    }

    /// Reads positions from that variant.
    pub fn with_variant(self, variant: Variant) -> Reader<W> {
        Reader { variant, ..self }
    }

    /// The last record as it was written, whether or not it could be read.
    pub fn last_text(&self) -> &str {
        self.text.trim()
    }
}

impl<W: FnMut(Problem)> Iterator for Reader<W> {
    type Item = Result<Record, Problem>;

    fn next(&mut self) -> Option<Result<Record, Problem>> {
        loop {
            self.text.clear();
            let read = self.input.read_line(&mut self.text);
            self.input.report(&mut self.warn);
            match read {
                Ok(true) => {}
                Ok(false) => return None,
                Err(problem) => return Some(Err(problem)),
            }
            let (text, line) = (self.text.trim(), self.input.line_number());
            if text.is_empty() || text.starts_with(['#', ';', '%']) || text.starts_with("//") {
                continue;
            }
            let problem = |cause: String| Problem::at_line(self.input.name(), line, cause);
            let is_first = !std::mem::replace(&mut self.has_begun, true);
            if is_first && text.matches('/').count() < 3 {
                (self.warn)(problem(format!("skipped {:?}, which is no position", excerpt(text))));
                continue;
            }
            return Some(parse_line(text, self.variant).map_err(problem).map(|(record, warnings)| {
                warnings.iter().for_each(|warning| (self.warn)(problem(warning.to_string())));
                Record { line, ..record }
            }));
        }
    }
}

/// Refuses a line of EPD, or of a table of positions, that is past [`LONGEST_RECORD`].
pub fn check_length(line: &str) -> Result<(), String> {
    if line.len() > LONGEST_RECORD {
        return Err(format!("the line is longer than the limit of {}", size_text(LONGEST_RECORD as u64)));
    }
    Ok(())
}

/// Reads one line of EPD or FEN, and says which rights the board ruled out.
pub fn parse_line(text: &str, variant: Variant) -> Result<(Record, Vec<SetupWarning>), String> {
    check_length(text)?;
    let (mut fields, rest) = split_fen(without_wrapping(text.trim()));
    let mut operations = parse_operations(rest)?;
    let counters = ["hmvc", "fmvn"].map(|opcode| {
        let last = operations.extract_if(.., |operation| operation.opcode == opcode).last()?;
        Some(last.operands.join(" "))
    });
    for (index, counter) in (4..).zip(&counters) {
        if let Some(counter) = counter {
            fields.resize(6, "-");
            fields[index] = counter;
        }
    }
    let fen = fields.join(" ").parse::<Fen>().map_err(|error| excerpt_message(&error))?;
    let (position, warnings) = setup::position(&fen, variant).map_err(|error| error.to_string())?;
    Ok((Record { position, operations, line: 0 }, warnings))
}

/// The message may quote a field of any length.
fn excerpt_message(error: &impl fmt::Display) -> String {
    error.to_string().chars().take(200).collect()
}

/// Drops a leading `FEN:`, and the quotes that a spreadsheet puts around a cell.
fn without_wrapping(text: &str) -> &str {
    let text = match text.split_at_checked(3) {
        Some((label, rest)) if label.eq_ignore_ascii_case("fen") => rest.trim_start_matches([':', ' ', '\t']),
        _ => text,
    };
    text.strip_prefix(['"', '“']).and_then(|inner| inner.strip_suffix(['"', '”'])).unwrap_or(text)
}

/// The fields of the FEN, and the text after them.
fn split_fen(mut text: &str) -> (Vec<&str>, &str) {
    let mut fields = Vec::new();
    while fields.len() < 6 {
        text = text.trim_start();
        let (word, rest) = text.split_at(text.find([' ', '\t', ';']).unwrap_or(text.len()));
        let is_field = match fields.len() {
            0 | 1 => true,
            2 | 3 => !matches!(word, "bm" | "am" | "dm" | "id" | "c0" | "pv" | "sm" | "hmvc" | "fmvn"),
            _ => !word.starts_with(char::is_alphabetic),
        };
        if word.is_empty() || !is_field {
            break;
        }
        fields.push(word);
        text = rest;
    }
    (fields, text)
}

fn parse_operations(mut text: &str) -> Result<Vec<Operation>, String> {
    let mut operations = Vec::new();
    loop {
        text = text.trim_start_matches([' ', '\t', ';']);
        if text.is_empty() {
            return Ok(operations);
        }
        if !text.starts_with(is_opcode_char) {
            return Err(format!("{:?} is no operation; write a name and its values, as in bm Nf3;", excerpt(text)));
        }
        let (opcode, rest) = text.split_at(text.find(|letter| !is_opcode_char(letter)).unwrap_or(text.len()));
        let mut operands = Vec::new();
        text = rest.trim_start();
        while !text.is_empty() && !text.starts_with(';') {
            let (operand, rest) = split_operand(text)?;
            operands.push(operand);
            text = rest.trim_start();
        }
        operations.push(Operation { opcode: opcode.to_owned(), operands });
    }
}

fn split_operand(text: &str) -> Result<(String, &str), String> {
    let Some(inner) = text.strip_prefix(['"', '“', '”', '„']) else {
        let (word, rest) = text.split_at(text.find([' ', '\t', ';']).unwrap_or(text.len()));
        return Ok((word.to_owned(), rest));
    };
    let closes = |letter| letter == '"' || (!text.starts_with('"') && matches!(letter, '“' | '”'));
    let (mut operand, mut letters) = (String::new(), inner.chars());
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        match letter {
            '\\' if rest.starts_with(['"', '\\']) => operand.extend(letters.next()),
            _ if closes(letter) && (rest.is_empty() || rest.starts_with([' ', '\t', ';'])) => {
                return Ok((operand, rest));
            }
            _ => operand.push(letter),
        }
    }
    Err(format!("the quote before {:?} is never closed", excerpt(inner)))
}
