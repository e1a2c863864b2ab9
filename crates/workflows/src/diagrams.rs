//! Reads the positions in pictures and PDFs.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use anyhow::Result;
use serde::{Serialize, Serializer};
use zeitnot_diagrams::{Clue, Diagram, Document, Error, LARGEST_FILE, START_BYTES};
use zeitnot_jobs::Flow;
use zeitnot_rules::Color;

use crate::{Context, Source};

/// The files that are in memory at once.
const OPEN_FILES: usize = 8;

#[derive(Clone, Default)]
pub struct Request {
    pub sources: Vec<Source>,
    /// Of a PDF. With none, all.
    pub pages: Option<RangeInclusive<u32>>,
    /// The side at the bottom and the side to move, where the user knows better than the picture shows.
    pub bottom: Option<Color>,
    pub turn: Option<Color>,
}

/// It prints as its place, such as `book.pdf, page 3, board 2`.
pub struct Found {
    pub file: String,
    pub page: Option<usize>,
    /// Its number on its page, and how many that has.
    pub number: (usize, usize),
    pub diagram: Diagram,
    pub turn: (Color, Clue),
}

/// Hands each board to `take`, in reading order. A file that has none is reported as skipped.
pub fn run(request: &Request, context: &Context, mut take: impl FnMut(Found) -> Result<Flow>) -> Result<()> {
    let is_wanted = |page: &usize| request.pages.as_ref().is_none_or(|pages| pages.contains(&(*page as u32)));
    for sources in request.sources.chunks(OPEN_FILES) {
        let opened = sources.iter().filter_map(|source| {
            Some((source.name(), context.keep(open(source).map_err(|error| format!("{}: {error}", source.name())))?))
        });
        let documents: Vec<_> = opened.collect();
        let mut items = Vec::new();
        for (name, document) in &documents {
            let pages: Vec<_> = document.pages().filter(|page| !document.is_pdf() || is_wanted(page)).collect();
            if pages.is_empty() {
                context.skip(format_args!("{name}: it has only {} pages", document.pages().len()));
            }
            items.extend(pages.iter().map(|page| (name, document, *page, Some(page) == pages.last())));
        }
        let (mut is_answered, mut flow) = (false, Flow::Continue);
        context.each(
            items.into_iter(),
            || (),
            |(), (_, document, page, _), _| document.diagrams(*page),
            |&(name, document, page, is_last), read| {
                let page = document.is_pdf().then_some(page);
                let place = page.map_or(name.clone(), |page| format!("{name}, page {page}"));
                is_answered |= !read.as_ref().is_ok_and(Vec::is_empty);
                let diagrams = context.keep(read.map_err(|error| format!("{place}: {error}"))).unwrap_or_default();
                let count = diagrams.len();
                for (mut diagram, number) in diagrams.into_iter().zip(1..) {
                    diagram.bottom = request.bottom.map_or(diagram.bottom, |color| (color, Clue::Given));
                    let turn = request.turn.map_or_else(|| diagram.turn(), |color| (color, Clue::Given));
                    flow = take(Found { file: name.clone(), page, number: (number, count), diagram, turn })?;
                    if matches!(flow, Flow::Stop) {
                        return Ok(Flow::Stop);
                    }
                }
                if is_last && !std::mem::take(&mut is_answered) {
                    context
                        .skip(format_args!("{name}: no chess board was found; it must be whole, and seen from above"));
                }
                Ok(Flow::Continue)
            },
        )?;
        if matches!(flow, Flow::Stop) {
            break;
        }
    }
    Ok(())
}

fn open(source: &Source) -> Result<Document, Error> {
    match source {
        _ if source.is_stdin() => Document::read(io::stdin()),
        Source::Path(path) | Source::Named { path, .. } => match File::open(path)? {
            file if file.metadata()?.len() > LARGEST_FILE => Err(Error::LargeFile),
            file => Document::read(file),
        },
        Source::Text { text, .. } => Document::read(text.as_bytes()),
    }
}

/// Whether it is a file that starts as a picture or a PDF does.
pub fn is_picture(source: &Source) -> bool {
    let (Source::Path(path) | Source::Named { path, .. }) = source else { return false };
    let mut start = Vec::new();
    // A pipe can be read only once.
    path.is_file()
        && File::open(path).and_then(|file| file.take(START_BYTES as u64).read_to_end(&mut start)).is_ok()
        && zeitnot_diagrams::is_picture(&start)
}

impl Found {
    pub fn fen(&self) -> String {
        Diagram::fen(&self.diagram.board(), self.turn.0)
    }

    pub fn doubtful(&self) -> Vec<String> {
        self.diagram.doubtful().iter().map(ToString::to_string).collect()
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.page.iter().try_for_each(|page| write!(f, ", page {page}"))?;
        if self.number.1 > 1 { write!(f, ", board {}", self.number.0) } else { Ok(()) }
    }
}

impl Serialize for Found {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct View<'a> {
            file: &'a str,
            page: Option<usize>,
            number: usize,
            placement: String,
            fen: String,
            turn_from: &'static str,
            bottom: &'static str,
            bottom_from: &'static str,
            doubtful: Vec<String>,
            confidence: BTreeMap<String, f64>,
        }
        let Found { file, page, number, diagram, turn } = self;
        let rounded = |confidence: f32| (1000.0 * f64::from(confidence)).round() / 1000.0;
        let view = View {
            file,
            page: *page,
            number: number.0,
            placement: diagram.board().to_string(),
            fen: self.fen(),
            turn_from: turn.1.name(),
            bottom: diagram.bottom.0.pick("white", "black"),
            bottom_from: diagram.bottom.1.name(),
            doubtful: self.doubtful(),
            confidence: diagram.confidences().map(|(square, it)| (square.to_string(), rounded(it))).collect(),
        };
        view.serialize(serializer)
    }
}
