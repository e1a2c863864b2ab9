//! Repertoires. Each is a collection whose games are its chapters, so they are edited on the analysis board.

use std::sync::Arc;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_coach::find::parse_colour;
use zeitnot_coach::numbered;
use zeitnot_coach::repertoire::{Counts, Progress, Repertoire, now};
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_lookup::Opening;
use zeitnot_report::coach::checkup_sections;
use zeitnot_rules::{Color, Game, Position, Variant};
use zeitnot_workflows::repertoire;

use super::export::{Export, SectionView};
use crate::app::App;
use crate::board::{BoardView, Side, Start, read_move, san, uci};
use crate::error::{Error, Result, refused, require};
use crate::feed::Sink;
use crate::job::{Work, perform};
use crate::library::filter::{Counting, Filter};
use crate::library::import::{Import, Imported, Warnings};
use crate::library::repeats::Placing;
use crate::library::search::each_text;
use crate::settings::Settings;
use crate::store::games::{self, Entry};
use crate::store::imports::GAMES;
use crate::store::{checked_name, named};
use crate::uploads::Upload;

const GAMES_SHOWN: usize = 50;

#[derive(Serialize, TS)]
pub struct RepertoireRow {
    /// That of its collection, by which it is also deleted.
    id: i64,
    name: String,
    colour: Side,
}

pub fn list(app: &Arc<App>, (): ()) -> Result<Vec<RepertoireRow>> {
    let sql = "SELECT id, name, colour = 'White' FROM repertoires JOIN collections ON id = collection ORDER BY id";
    let colour = |is_white| if is_white { Side::White } else { Side::Black };
    let rows: Vec<(i64, String, bool)> = app.store.all(sql, [], |row| row.try_into())?;
    Ok(rows.into_iter().map(|(id, name, is_white)| RepertoireRow { id, name, colour: colour(is_white) }).collect())
}

#[derive(Deserialize, TS)]
pub struct NewRepertoire {
    name: String,
    colour: Side,
}

pub fn add(app: &Arc<App>, NewRepertoire { name, colour }: NewRepertoire) -> Result<i64> {
    app.store.at_once(|db| {
        let is_taken = db.prepare("SELECT 1 FROM collections WHERE name = ?")?.exists([checked_name(&name)?])?;
        require(!is_taken, "a collection or a repertoire has that name already")?;
        let id = named(db, "collections", &name)?;
        db.execute("INSERT INTO repertoires VALUES (?, ?, NULL)", params![id, Color::from(colour).to_string()])?;
        Ok(id)
    })
}

/// Its name and its colour.
fn heading(app: &App, id: i64) -> Result<(String, Color)> {
    let sql = "SELECT name, colour FROM repertoires JOIN collections ON id = collection WHERE id = ?";
    let (name, colour): (String, String) = app.store.one("repertoire", sql, [id], |row| row.try_into())?;
    Ok((name, parse_colour(&colour).map_err(refused)?))
}

fn load(app: &App, id: i64) -> Result<Repertoire> {
    let (mut repertoire, filter) =
        (Repertoire::new(heading(app, id)?.1), Filter { collection: Some(id), ..Filter::default() });
    each_text(app, &filter, Counting::Everything, |_, _, text| {
        // Any game can be saved into any collection.
        let game = Some(games::parse(text)?).filter(|game| game.start().variant().is_standard());
        game.map_or(Ok(()), |game| repertoire.add(&game).map_err(refused))
    })?;
    Ok(repertoire)
}

/// Adds an empty chapter, and gives its id as a game.
pub fn chapter(app: &Arc<App>, id: i64) -> Result<i64> {
    let mut game = PgnGame::from_game(&Game::new(Position::start(Variant::Chess)));
    game.tags.set("Event", heading(app, id)?.0);
    Entry::new(game, None).insert(&app.store.db(), id)
}

#[derive(Deserialize, TS)]
pub struct Chapters {
    id: i64,
    upload: Upload,
}

/// None is taken for a repeat, since chapters may differ only in their variations.
pub fn import(app: &Arc<App>, Chapters { id, upload }: Chapters) -> Result<Imported> {
    let (import, mut repertoire) = (Import { upload, into: heading(app, id)?.0 }, load(app, id)?);
    let ((input, _file), warnings) = (import.upload.read(&app.uploads)?, Warnings::default());
    let chapters = Reader::new(input, |it| warnings.add(it)).map(|game| {
        let game = game?;
        repertoire.add(&game).map_err(|cause| game.problem(&import.upload.name, cause))?;
        Ok(Entry::new(game, None))
    });
    let mut imported =
        import.run(app, GAMES, chapters, |_, _| Ok(Placing::New), |db, id, entry| entry.insert(db, id))?;
    imported.warnings = warnings.take();
    Ok(imported)
}

#[derive(Deserialize, TS)]
pub struct Checking {
    id: i64,
    /// The games to set beside it, if it names the player.
    filter: Filter,
}

/// Without games, the opponents have the rating of the settings.
pub fn check(
    app: &Arc<App>,
    (): &mut (),
    Checking { id, filter }: Checking,
    sink: &Sink<'_, Work<Vec<SectionView>>>,
) -> Result<()> {
    perform(app, sink, |context| {
        let repertoire = load(app, id)?;
        let export = Export::new(app, Filter { colour: Some(repertoire.colour().into()), ..filter })?;
        let games = (!export.is_empty()).then(|| export.games()).transpose()?;
        let rating = games.is_none().then_some(Settings::load(app)?.rating);
        Ok(export
            .views(checkup_sections(&repertoire::check(&repertoire, games.as_ref(), rating, context)?, GAMES_SHOWN)))
    })
}

#[derive(Serialize, TS)]
pub struct DrillView {
    positions: usize,
    new: usize,
    due: usize,
    /// The seconds until the next of the others is due.
    wait_seconds: Option<u64>,
    /// None if nothing is new or due.
    question: Option<QuestionView>,
}

#[derive(Serialize, TS)]
struct QuestionView {
    line: String,
    opening: Option<String>,
    board: BoardView,
}

fn progress(app: &App, id: i64) -> Result<Progress> {
    let sql = "SELECT progress FROM repertoires WHERE collection = ?";
    let text: Option<String> = app.store.one("repertoire", sql, [id], |row| row.get(0))?;
    text.map_or(Ok(Progress::default()), |text| Progress::from_json(&text).map_err(refused))
}

pub fn drill(app: &Arc<App>, id: i64) -> Result<DrillView> {
    let (repertoire, progress, now) = (load(app, id)?, progress(app, id)?, now());
    let Counts { positions, new, due, next_due } = repertoire.counts(&progress, now);
    let question = repertoire.question(&progress, now).map(|question| question.game).map(|game| QuestionView {
        line: numbered(game.moves(), game.start()),
        opening: Opening::of(game.positions()).map(|opening| opening.to_string()),
        board: BoardView::playable(game.position(), game.moves().last().copied()),
    });
    Ok(DrillView { positions, new, due, wait_seconds: next_due.map(|due| due - now), question })
}

#[derive(Deserialize, TS)]
pub struct DrillAnswer {
    id: i64,
    fen: String,
    /// None to be shown the move.
    text: Option<String>,
}

#[derive(Serialize, TS)]
pub struct DrillVerdict {
    is_right: bool,
    /// The repertoire's moves, each in SAN and in UCI's notation.
    moves: Vec<[String; 2]>,
}

pub fn answer(app: &Arc<App>, DrillAnswer { id, fen, text }: DrillAnswer) -> Result<DrillVerdict> {
    let position = Start { variant: Variant::Chess.name().into(), fen: Some(fen) }.position()?;
    let (repertoire, played) = (load(app, id)?, text.map(|text| read_move(&text, &position)).transpose()?);
    let _alone = app.editing.lock();
    let mut progress = progress(app, id)?;
    let is_right = repertoire.answer(&mut progress, &position, played, now()).ok_or(Error::Missing("position"))?;
    app.store
        .db()
        .execute("UPDATE repertoires SET progress = ? WHERE collection = ?", params![progress.to_json(), id])?;
    let moves = repertoire.moves(&position).into_iter().map(|it| [san(it, &position), uci(it, &position)]).collect();
    Ok(DrillVerdict { is_right, moves })
}
