//! Reviews a game once, keeps what the engine said, and judges a second try at a mistake.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_analysis::accuracy::Mark;
use zeitnot_analysis::review::Review;
use zeitnot_analysis::scoring::{Analysis, Limit, Subject};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::{News, Options, Progress, Severity};
use zeitnot_protocol::Control;
use zeitnot_report::ReviewPage;
use zeitnot_rules::Game;
use zeitnot_workflows::review::{self, Piece, Request};
use zeitnot_workflows::{Context, Source};

use super::view::ReviewView;
use crate::app::App;
use crate::board::{BoardView, GameSoFar, read_move, san};
use crate::engines::analyst;
use crate::error::{Result, refused, require};
use crate::feed::{Sink, TICK};
use crate::settings::Settings;
use crate::store::games;

/// Less than `zeitnot review` takes, since someone is waiting.
const LIMIT: Limit = Limit { depth: None, nodes: Some(150_000), milliseconds: None };

pub fn stored(app: &App, game: &PgnGame) -> Result<Option<Review>> {
    let sql = "SELECT analysis FROM reviews WHERE subject = ?";
    let subject = Subject::of(game).describe();
    let Some(text): Option<String> = app.store.all(sql, [&subject], |row| row.get(0))?.pop() else { return Ok(None) };
    let (rating, tags) = (Settings::load(app)?.rating, game.tags.iter().collect::<Vec<_>>());
    let times: Vec<_> = game.plies().map(|ply| [ply.clock(), ply.elapsed()]).collect();
    let (basis, mut last) = (serde_json::to_string(&(subject, &text, rating, tags, times))?, app.last_review.lock());
    if last.as_ref().is_none_or(|last| last.0 != basis) {
        *last = Review::new(game, &serde_json::from_str(&text)?, Some(rating)).map(|review| (basis, review));
    }
    Ok(last.as_ref().map(|last| last.1.clone()))
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reviewing {
    Working { done: usize, total: usize },
    Done { review: ReviewView },
}

pub fn review(app: &Arc<App>, (): &mut (), pgn: String, sink: &Sink<'_, Reviewing>) -> Result<()> {
    let game = games::parse(&pgn)?;
    let subject = Subject::of(&game);
    let total = subject.game.moves().len();
    require(total > 0, "there are no moves to review")?;
    // A review goes from the last move to the first.
    let reached = |ply: usize| sink.send(&Reviewing::Working { done: total.saturating_sub(ply), total });
    let analysis = analyse(app, &game, sink.control, reached)?;
    let values = [subject.describe(), serde_json::to_string(&analysis)?];
    app.store.db().execute("INSERT OR REPLACE INTO reviews VALUES (?, ?)", values)?;
    let review = stored(app, &game)?.ok_or_else(|| refused("the engine left some moves unscored"))?;
    sink.send(&Reviewing::Done { review: ReviewView::new(&review) });
    Ok(())
}

/// Does the job of `zeitnot review`, and tells `reached` the ply of each position as it is searched.
fn analyse(app: &App, game: &PgnGame, control: &Control, reached: impl Fn(usize)) -> Result<Analysis> {
    let (analyst, _) = analyst(app, &Settings::load(app)?, game.start().variant())?;
    let sources = vec![Source::Text { name: "the game".into(), text: game.to_string() }];
    let (request, (searching, plies)) = (Request { sources, analyst, limit: LIMIT, rating: None }, mpsc::channel());
    let (cancel, failure) = (Arc::<AtomicBool>::default(), Arc::<OnceLock<String>>::default());
    let heard = failure.clone();
    let progress = Progress::to(move |news| {
        if let News::Message(Severity::Error, cause) = news {
            heard.get_or_init(|| cause.to_owned());
        }
    });
    let mut context = Context::new(Options { progress, cancel: Some(cancel.clone()), ..Options::default() });
    context.watch = Some(Arc::new(move |game: &Game| searching.send(game.moves().len()).unwrap_or(())));
    let job = thread::spawn(move || {
        let mut found = None;
        review::run(&request, &context, |piece| {
            if let Piece::Reviewed { analysis, .. } = piece {
                found = Some(analysis.clone());
            }
            Ok(())
        })
        .map(|()| found)
    });
    loop {
        cancel.store(control.is_stopped(), Ordering::Relaxed);
        match plies.recv_timeout(TICK) {
            Ok(ply) => reached(ply),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let found =
        job.join().map_err(|_| refused("the engine crashed"))?.map_err(|error| refused(format!("{error:#}")))?;
    found.ok_or_else(|| refused(failure.get().map_or("the engine gave no analysis", String::as_str)))
}

/// The page to print.
pub fn report(app: &App, game: &PgnGame) -> Result<String> {
    let review = stored(app, game)?.ok_or_else(|| refused("the game has not been reviewed"))?;
    let mut page = ReviewPage::new(1, vec![("Engine", review.engine.clone()), ("Each position", LIMIT.to_string())]);
    Ok(page.add(&review) + &page.finish())
}

#[derive(Deserialize, TS)]
pub struct Retry {
    game: GameSoFar,
    text: String,
    /// The move that was made in the game.
    mistake: String,
}

#[derive(Serialize, TS)]
pub struct Retried {
    san: String,
    /// A review would not mark it.
    is_good: bool,
    board: BoardView,
}

pub fn retry(app: &Arc<App>, Retry { game, text, mistake }: Retry) -> Result<Retried> {
    let before = game.game()?.position().clone();
    let (played, mut game) = (read_move(&text, &before)?, Game::new(before.clone()));
    game.play(played);
    let board = BoardView::still(game.position(), Some(played));
    let is_good = played != read_move(&mistake, &before)? && {
        let scored = analyse(app, &PgnGame::from_game(&game), &Control::default(), drop)?.moves.swap_remove(0);
        scored.choice().is_some_and(|own| Mark::between(scored.lines[0].score, own.score).is_none())
    };
    Ok(Retried { san: san(played, &before), is_good, board })
}
