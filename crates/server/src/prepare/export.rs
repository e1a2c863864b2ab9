//! Hands a player's games to a workflow, and ties what it says of them back to the library.

use std::fs::File;
use std::io::{BufWriter, Write};

use serde::Serialize;
use tempfile::TempPath;
use ts_rs::TS;
use zeitnot_report::coach::{Place, Section};
use zeitnot_workflows::Source;
use zeitnot_workflows::player::Games;

use crate::app::App;
use crate::error::{Result, refused};
use crate::library::filter::Filter;
use crate::library::search::each_game;

pub struct Export {
    file: TempPath,
    filter: Filter,
    /// By their order in the file.
    ids: Vec<i64>,
}

#[derive(Serialize, TS)]
pub struct SectionView {
    title: String,
    guide: String,
    /// The first so many columns are text, and the others figures.
    text_columns: usize,
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    /// For each row, if they lead anywhere.
    places: Vec<PlaceView>,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PlaceView {
    Position { fen: String },
    Game { id: i64, ply: usize },
}

impl Export {
    /// The games that pass a filter, which names the player if any are wanted.
    pub fn new(app: &App, filter: Filter) -> Result<Export> {
        let (file, mut ids) = (app.uploads.scratch_file()?, Vec::new());
        let mut out = BufWriter::new(File::create(&file)?);
        if filter.criteria()?.player.is_some() {
            each_game(app, &filter, |id, game| {
                ids.push(id);
                Ok(write!(out, "{game}")?)
            })?;
        }
        out.flush()?;
        Ok(Export { file, filter, ids })
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn games(&self) -> Result<Games> {
        let filter = self.filter.criteria()?;
        let player = filter.player.clone().ok_or_else(|| refused("a player's name is needed"))?;
        if self.is_empty() {
            return Err(refused(format_args!("the library has no such game of a player named {player:?}")));
        }
        let sources = vec![Source::Named { name: "the library".into(), path: self.file.to_path_buf() }];
        Ok(Games { sources, player, filter })
    }

    /// For a game's number in the file.
    pub fn id(&self, number: u64) -> i64 {
        self.ids[number as usize - 1]
    }

    pub fn views(&self, sections: Vec<Section>) -> Vec<SectionView> {
        let place = |place| match place {
            Place::Fen(fen) => PlaceView::Position { fen },
            Place::Game(number, ply) => PlaceView::Game { id: self.id(number), ply },
        };
        let view = |Section { title, guide, text_columns, headings, rows, places }| SectionView {
            title,
            guide,
            text_columns,
            headings,
            rows,
            places: places.into_iter().map(place).collect(),
        };
        sections.into_iter().map(view).collect()
    }
}
