//! Reads the boards in a picture or PDF that the page has sent.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use ts_rs::TS;
use zeitnot_diagrams::Clue;
use zeitnot_jobs::Flow;
use zeitnot_rules::Piece;
use zeitnot_workflows::Source;
use zeitnot_workflows::diagrams::{self, Found, Request};

use crate::app::App;
use crate::board::Side;
use crate::error::Result;
use crate::feed::Sink;
use crate::job;
use crate::uploads::Upload;

/// The page holds a picture of each. `zeitnot diagram` has no such limit.
const MOST_BOARDS: usize = 1200;

/// Boards come one at a time, and then the end.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reading {
    Board { board: Box<ReadBoard> },
    End { problems: Vec<String> },
}

#[derive(Serialize, TS)]
pub struct ReadBoard {
    place: String,
    /// The board alone and straightened, as the address of a PNG.
    picture: String,
    placement: String,
    bottom: Side,
    turn: Side,
    is_turn_a_guess: bool,
    /// The least sure first.
    doubtful: Vec<String>,
    /// For each square, what was read there and then what else it may hold, as letters of a FEN with 1 for nothing.
    contents: BTreeMap<String, String>,
}

pub fn read(app: &Arc<App>, (): &mut (), upload: Upload, sink: &Sink<'_, Reading>) -> Result<()> {
    let file = upload.take(&app.uploads)?;
    let sources = vec![Source::Named { name: upload.name.clone(), path: file.to_path_buf() }];
    let (request, mut count) = (Request { sources, ..Request::default() }, 0);
    let mut problems = job::with_messages(|context| {
        diagrams::run(&request, context, |found| {
            sink.send(&Reading::Board { board: Box::new(view(&found)) });
            count += 1;
            Ok(if count == MOST_BOARDS || sink.control.is_stopped() { Flow::Stop } else { Flow::Continue })
        })
    })?;
    problems.extend(
        (count == MOST_BOARDS).then(|| format!("{}: only the first {MOST_BOARDS} boards were read", upload.name)),
    );
    sink.send(&Reading::End { problems });
    Ok(())
}

fn view(found: &Found) -> ReadBoard {
    let (diagram, board) = (&found.diagram, found.diagram.board());
    let contents = diagram.confidences().map(|(square, _)| {
        let all = [board.piece_at(square)].into_iter().chain(diagram.alternatives(square));
        (square.to_string(), all.map(|content| content.map_or('1', Piece::letter)).collect())
    });
    ReadBoard {
        place: found.to_string(),
        picture: format!("data:image/png;base64,{}", BASE64_STANDARD.encode(diagram.picture.to_png())),
        placement: board.to_string(),
        bottom: diagram.bottom.0.into(),
        turn: found.turn.0.into(),
        is_turn_a_guess: found.turn.1 == Clue::Guess,
        doubtful: found.doubtful(),
        contents: contents.collect(),
    }
}
