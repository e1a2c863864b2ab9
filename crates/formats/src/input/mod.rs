//! Opening a text file, however it was saved, and reading it line by line.

mod archive;
mod characters;
mod encoding;
mod unwrap;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc;

pub(crate) use characters::plain_char;
pub(crate) use encoding::Decoder;
pub use unwrap::{is_compressed, unpacked_name};

use self::characters::PlainRun;
use self::unwrap::{Content, Unwrapping};
use crate::Problem;
use crate::problem::{excerpt, size_text};

/// The most bytes in a line. A longer one ends the reading of its file.
pub const LONGEST_LINE: usize = 8 << 20;

const CHUNK: usize = 64 << 10;
const FIRST_CHUNK: usize = 512;

type Source = Box<dyn Read + Send>;

/// A stream of lines of text.
///
/// Compression (gzip, zstd, bzip2, zip) and encoding are told from the content, once for each file. Lines may
/// end in any way. Unusual spaces become plain ones; byte-order marks and control characters but the tab are dropped.
pub struct Input {
    name: String,
    source: Source,
    /// `buffer[start..]` has been read from the source and not yet handed out.
    buffer: Vec<u8>,
    start: usize,
    plain: PlainRun,
    /// How much to ask the source for. It grows with the text, since many texts are one short game.
    chunk: usize,
    exhausted: bool,
    /// Held back until the lines before it have been handed out.
    failure: Option<io::Error>,
    line_number: u64,
    /// The names of the members of a zip that are not read.
    left_out: mpsc::Receiver<String>,
    loss: Loss,
}

/// Whether some bytes were no letter in the file's encoding.
#[derive(PartialEq)]
enum Loss {
    None,
    OnLine(u64),
    Told,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Input, Problem> {
        let (how, left_out) = Unwrapping::new(Content::Text);
        let (name, source) = open(path.as_ref(), how)?;
        Ok(Input::new(&name, source, left_out))
    }

    /// Reads any stream of bytes. Messages call it `name`.
    pub fn from_reader(name: &str, reader: impl Read + Send + 'static) -> Result<Input, Problem> {
        let (how, left_out) = Unwrapping::new(Content::Text);
        Ok(Input::new(name, how.stream(Box::new(reader)).map_err(|error| unreadable(name, &error))?, left_out))
    }

    /// Reads text that is in memory. Messages call it `name`.
    pub fn from_text(name: &str, text: impl Into<String>) -> Input {
        Input { loss: Loss::Told, ..Input::new(name, Box::new(Cursor::new(text.into())), mpsc::channel().1) }
    }

    fn new(name: &str, source: Source, left_out: mpsc::Receiver<String>) -> Input {
        let (name, buffer, plain) = (name.to_owned(), Vec::new(), PlainRun::default());
        Input {
            name,
            source,
            buffer,
            start: 0,
            plain,
            chunk: FIRST_CHUNK,
            exhausted: false,
            failure: None,
            line_number: 0,
            left_out,
            loss: Loss::None,
        }
    }

    /// Tells `warn` of what has been left out or lost since the last call.
    pub fn report(&mut self, mut warn: impl FnMut(Problem)) {
        while let Ok(member) = self.left_out.try_recv() {
            let cause = format!("{:?} in the zip archive was left out; to read it, unpack it", excerpt(&member));
            warn(Problem { is_fatal: false, ..Problem::fatal(&self.name, cause) });
        }
        if let Loss::OnLine(line) = self.loss {
            self.loss = Loss::Told;
            let cause = "a letter here is damaged, or in another encoding than the text before it";
            warn(Problem::at_line(&self.name, line, cause));
        }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line last read, from 1.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    /// The next 64 KiB of text, which stay unread. It is for telling a file's format.
    pub fn preview(&mut self) -> String {
        while self.buffer.len() - self.start < CHUNK && self.refill() {}
        let ahead = &self.buffer[self.start..];
        let mut text = String::new();
        for line in ahead[..ahead.len().min(CHUNK)].split(|byte| matches!(byte, b'\n' | b'\r')) {
            characters::decode_line(line, &mut text);
            text.push('\n');
        }
        text
    }

    /// Appends the next line, without its end, to `text`. Returns false at the end of the file, and after an error.
    pub fn read_line(&mut self, text: &mut String) -> Result<bool, Problem> {
        let mut searched = 0;
        let length = loop {
            let ahead = &self.buffer[self.start..];
            if let Some(found) = memchr::memchr2(b'\n', b'\r', &ahead[searched..]) {
                break searched + found;
            }
            searched = ahead.len();
            if searched > LONGEST_LINE || !self.refill() {
                match self.failure.take() {
                    Some(error) => return Err(self.abandon(unreadable(&self.name, &error).cause)),
                    None if searched == 0 => return Ok(false),
                    None => break searched,
                }
            }
        };
        if length > LONGEST_LINE {
            return Err(
                self.abandon(format!("the line is longer than the limit of {}", size_text(LONGEST_LINE as u64)))
            );
        }
        if self.plain.decode(&self.buffer, self.start..self.start + length, text) && self.loss == Loss::None {
            self.loss = Loss::OnLine(self.line_number + 1);
        }
        self.start += length;
        self.skip_line_end();
        self.line_number += 1;
        Ok(true)
    }

    /// The rest of a small file, with `\n` after each line. More than `most_bytes` of such text is an error.
    pub fn read_to_string(mut self, most_bytes: usize) -> Result<String, Problem> {
        let mut text = String::new();
        while self.read_line(&mut text)? {
            text.push('\n');
            if text.len() > most_bytes {
                let cause = format_args!("the file is larger than the limit of {}", size_text(most_bytes as u64));
                return Err(Problem::fatal(&self.name, cause));
            }
        }
        Ok(text)
    }

    fn skip_line_end(&mut self) {
        if self.buffer.get(self.start) == Some(&b'\r') {
            while self.buffer.len() - self.start < 3 && self.refill() {}
        }
        self.start += match self.buffer[self.start..] {
            // CRLF that was converted to CRLF once more.
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            [] => 0,
            _ => 1,
        };
    }

    /// Reads on, and says whether there was more.
    fn refill(&mut self) -> bool {
        if self.exhausted {
            return false;
        }
        self.plain.forget();
        self.buffer.drain(..std::mem::take(&mut self.start));
        let kept = self.buffer.len();
        self.buffer.resize(kept + self.chunk, 0);
        let count = loop {
            match self.source.read(&mut self.buffer[kept..]) {
                Ok(count) => break count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error);
                    break 0;
                }
            }
        };
        self.buffer.truncate(kept + count);
        self.chunk = (2 * count).clamp(self.chunk, CHUNK);
        self.exhausted = count == 0;
        count > 0
    }

    fn abandon(&mut self, cause: String) -> Problem {
        (self.buffer, self.start, self.exhausted) = (Vec::new(), 0, true);
        Problem { line: Some(self.line_number + 1), ..Problem::fatal(&self.name, cause) }
    }
}

/// The bytes of a file that is not text, such as a book, with any compression undone. `-` is standard input.
pub fn open_binary(path: impl AsRef<Path>) -> Result<Box<dyn Read + Send>, Problem> {
    Ok(open(path.as_ref(), Unwrapping::new(Content::Binary).0)?.1)
}

/// As [`open_binary`], for any stream of bytes. Messages call it `name`.
pub fn unpack(name: &str, reader: impl Read + Send + 'static) -> Result<Box<dyn Read + Send>, Problem> {
    Unwrapping::new(Content::Binary).0.stream(Box::new(reader)).map_err(|error| unreadable(name, &error))
}

fn open(path: &Path, how: Unwrapping) -> Result<(String, Source), Problem> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "stdin".to_owned() } else { path.display().to_string() };
    let source = if is_stdin {
        how.stream(Box::new(io::stdin()))
    } else if path.is_dir() {
        return Err(Problem::fatal(&name, "this is a folder; name the files in it"));
    } else {
        let file = File::open(path).map_err(|error| Problem::fatal(&name, format_args!("cannot open it: {error}")))?;
        how.file(file)
    };
    let source = source.map_err(|error| unreadable(&name, &error))?;
    Ok((name, source))
}

fn unreadable(name: &str, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Problem::fatal(name, "the compressed data stops short; the file is incomplete"),
        _ => Problem::fatal(name, format_args!("cannot read it: {error}")),
    }
}
