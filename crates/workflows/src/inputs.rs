//! Input that may be partly bad: what cannot be read is reported, and the rest goes on.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Serialize;
use zeitnot_formats::pgn::{PgnGame, Reader, Repeats};
use zeitnot_formats::{Input, Problem, counted};

use crate::Context;

/// Where some input comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// `-` is standard input.
    Path(PathBuf),
    /// A file that messages call by another name, such as an upload.
    Named {
        name: String,
        path: PathBuf,
    },
    Text {
        name: String,
        text: String,
    },
}

impl Source {
    pub fn paths(paths: &[PathBuf]) -> Vec<Source> {
        paths.iter().cloned().map(Source::Path).collect()
    }

    pub fn open(&self) -> Result<Input, Problem> {
        match self {
            Source::Path(path) => Input::open(path),
            Source::Named { name, path } => {
                let file =
                    File::open(path).map_err(|error| Problem::fatal(name, format_args!("cannot open it: {error}")))?;
                Input::from_reader(name, file)
            }
            Source::Text { name, text } => Ok(Input::from_text(name, text)),
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            _ if self.is_stdin() => "standard input".to_owned(),
            Source::Path(path) => path.display().to_string(),
            Source::Named { name, .. } | Source::Text { name, .. } => name.clone(),
        }
    }

    pub fn is_stdin(&self) -> bool {
        matches!(self, Source::Path(path) if path == Path::new("-"))
    }
}

/// A result, and in `skipped.repeated` the repeats that it leaves out.
#[derive(Debug, Serialize)]
pub struct WithRepeats<T> {
    #[serde(flatten)]
    pub result: T,
    skipped: Skipped,
}

#[derive(Debug, Serialize)]
struct Skipped {
    repeated: u64,
}

impl<T> WithRepeats<T> {
    pub(crate) fn new(result: T, repeated: u64) -> WithRepeats<T> {
        WithRepeats { result, skipped: Skipped { repeated } }
    }
}

/// Once the job is cancelled these yield no more, so [`Context::check_cancelled`] must follow them.
impl Context {
    /// The source, if it opens.
    pub fn open(&self, source: &Source) -> Option<Input> {
        let mut input = self.keep(source.open())?;
        input.report(|warning| self.warn(warning));
        Some(input)
    }

    pub fn files<'a>(&'a self, sources: &'a [Source]) -> impl Iterator<Item = Input> {
        sources.iter().filter_map(|source| self.open(source))
    }

    /// Each good game of a file.
    pub fn games(&self, input: Input) -> impl Iterator<Item = PgnGame> {
        self.games_or_texts(input).flatten()
    }

    /// Those that have not come before.
    pub fn new_games(&self, input: Input, repeats: &mut Repeats) -> impl Iterator<Item = PgnGame> {
        repeats.start_file();
        self.games(input).filter(move |game| !repeats.is_repeat(game))
    }

    /// Each game of a file. Of a bad one, which is reported, there is only its text.
    pub(crate) fn games_or_texts(&self, input: Input) -> impl Iterator<Item = Result<PgnGame, String>> {
        let (mut reader, mut is_first) = (Reader::new(input, |warning| self.warn(warning)), true);
        std::iter::from_fn(move || {
            self.check_cancelled().ok()?;
            let game = reader.next();
            if std::mem::take(&mut is_first) && game.is_none() {
                self.warn(format_args!("{}: the file holds no game", reader.name()));
            }
            Some(game?.map_err(|problem| {
                self.skip(&problem);
                if problem.is_fatal { String::new() } else { format!("{}\n\n", reader.last_text()) }
            }))
        })
    }

    pub fn tell_of_repeats(&self, count: u64) {
        if count > 0 {
            self.warn(format_args!("left out {} of games that had come before", counted(count, "repeat")));
        }
    }
}
