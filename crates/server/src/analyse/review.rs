//! Reviews a game once, keeps what the engine said, and judges a second try at a mistake.

use std::sync::{Arc, mpsc};
use std::thread;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_analysis::accuracy::Mark;
use zeitnot_analysis::review::Review;
use zeitnot_analysis::scoring::{Limit, Method, Plan, Subject, score_game};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::STACK_BYTES;
use zeitnot_protocol::Control;
use zeitnot_report::ReviewPage;
use zeitnot_rules::Game;

use super::view::ReviewView;
use crate::app::App;
use crate::board::{BoardView, GameSoFar, read_move, san};
use crate::engines::{Observed, analyst};
use crate::error::{Result, refused, require};
use crate::feed::Sink;
use crate::library::games;
use crate::settings::Settings;

/// Less than `zeitnot review` takes, since someone is waiting.
const LIMIT: Limit = Limit { depth: None, nodes: Some(150_000), milliseconds: None };
const PLAN: Plan = Plan { method: Method::Review, limit: LIMIT };

pub fn stored(app: &App, game: &PgnGame) -> Result<Option<Review>> {
    let sql = "SELECT analysis FROM reviews WHERE subject = ?";
    let text: Option<String> = app.store.all(sql, [Subject::of(game).describe()], |row| row.get(0))?.pop();
    Ok(text.map(|text| serde_json::from_str(&text)).transpose()?.and_then(|analysis| Review::new(game, &analysis)))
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
    let engine = analyst(app, &Settings::load(app)?, game.start().variant())?;
    let (reached, plies) = mpsc::channel();
    let (subject, control) = (&subject, sink.control);
    let score = move || {
        let observer = move |game: &Game| reached.send(game.moves().len()).unwrap_or(());
        score_game(&mut Observed { engine, observer }, subject, &PLAN, control)
    };
    let analysis = thread::scope(|scope| -> Result<_> {
        let scoring = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, score)?;
        // A review goes from the last move to the first.
        plies.iter().for_each(|ply| sink.send(&Reviewing::Working { done: total.saturating_sub(ply), total }));
        Ok(scoring.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })?;
    let values = [subject.describe(), serde_json::to_string(&analysis)?];
    app.store.db().execute("INSERT OR REPLACE INTO reviews VALUES (?, ?)", values)?;
    let review = Review::new(&game, &analysis).ok_or_else(|| refused("the engine left some moves unscored"))?;
    sink.send(&Reviewing::Done { review: ReviewView::new(&review) });
    Ok(())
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
    let mut engine = analyst(app, &Settings::load(app)?, before.variant())?;
    let board = BoardView::still(game.position(), Some(played));
    let is_good = played != read_move(&mistake, &before)? && {
        let subject = Subject { game, book_plies: None, side: None };
        let scored = score_game(&mut *engine, &subject, &PLAN, &Control::default())?.moves.swap_remove(0);
        scored.choice().is_some_and(|own| Mark::between(scored.lines[0].score, own.score).is_none())
    };
    Ok(Retried { san: san(played, &before), is_good, board })
}
