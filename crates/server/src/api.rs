//! Everything that the page can ask for, by name. These names, and the keys of their types, may never change.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempPath;
use ts_rs::TS;
use zeitnot_protocol::Control;

use crate::app::App;
use crate::downloads::Download;
use crate::error::{Error, Result, refused};
use crate::features::{Features, Part};
use crate::feed::Sink;
use crate::{analyse, backup, diagrams, editor, lab, library, play, prepare, pupil, settings, train};

pub fn list(api: &mut impl Registry) {
    api.call("catalogue", settings::catalogue);
    api.call("pupil", pupil::nobody);
    api.call("settings/read", settings::read);
    api.call("settings/write", settings::write);

    api.call("play/start", play::start);
    api.call("play/latest", play::latest);
    api.call("play/act", play::act);
    api.call("play/hint", play::hint);
    api.call("play/drill", play::drill);
    api.feed("play/watch", play::watch);

    api.call("analysis/open", analyse::open);
    api.call("analysis/edit", analyse::edit);
    api.call("analysis/book", library::books::moves);
    api.call("analysis/retry", analyse::retry);
    api.feed("analysis/lines", analyse::lines);
    api.feed("analysis/review", analyse::review);
    api.call("drafts/open", analyse::drafts::open);
    api.call("drafts/edit", analyse::drafts::edit);
    api.call("drafts/save", analyse::drafts::save);
    api.call("drafts/discard", analyse::drafts::discard);
    api.call("drafts/list", analyse::drafts::list);
    api.call("drafts/paste", analyse::drafts::paste);
    api.call("editor/check", editor::check);
    api.feed("diagrams/read", diagrams::read);

    api.call("games/search", library::search::search);
    api.call("games/explore", library::explorer::explore);
    api.call("games/players", library::search::players);
    api.call("games/import", library::import::import);
    api.feed("games/fetch", library::accounts::fetch);
    api.call("accounts/list", library::accounts::list);
    api.call("games/copy", analyse::copy);
    api.call("games/delete", play::delete);
    api.call("collections/list", library::collections::list);
    api.call("collections/delete", library::collections::delete);
    api.call("books/list", library::books::list);
    api.call("books/build", library::books::build);
    api.call("books/import", library::books::import);
    api.call("books/edit", library::books::edit);
    api.call("books/delete", library::books::delete);
    api.call("library/restore", backup::restore);

    api.feed("player/profile", prepare::player::profile);
    api.feed("player/dossier", prepare::player::dossier);
    api.call("repertoires/list", prepare::repertoires::list);
    api.call("repertoires/add", prepare::repertoires::add);
    api.call("repertoires/chapter", prepare::repertoires::chapter);
    api.call("repertoires/import", prepare::repertoires::import);
    api.feed("repertoires/check", prepare::repertoires::check);
    api.call("repertoires/drill", prepare::repertoires::drill);
    api.call("repertoires/answer", prepare::repertoires::answer);

    api.call("profiles/list", train::profiles::list);
    api.call("profiles/add", train::profiles::add);
    api.call("profiles/delete", train::profiles::delete);
    api.call("profiles/progress", train::progress::progress);
    api.call("profiles/address", train::address::address);
    api.call("sets/list", train::sets::list);
    api.call("sets/puzzles", train::editing::list);
    api.call("sets/change", train::editing::change);
    api.call("sets/themes", train::sets::themes);
    api.call("sets/import", train::sets::import);
    api.call("sets/delete", train::sets::delete);
    api.call("sets/findings", train::checks::findings);
    api.feed("sets/check", train::checks::check_set);
    api.call("puzzles/add", train::sets::add_puzzle);
    api.call("train/start", train::start);
    api.call("train/act", train::act);

    api.call("classes/list", train::classes::list);
    api.call("classes/save", train::classes::save);
    api.call("classes/delete", train::classes::delete);
    api.call("homework/set", train::homework::set);
    api.call("homework/list", train::homework::of_class);
    api.call("homework/own", train::homework::of_pupil);
    api.call("homework/results", train::results::results);
    api.call("homework/delete", train::homework::delete);
    api.call("handouts/make", train::handout::make);
    api.call("handouts/hand_in", train::handout::hand_in);

    api.call("lab/start", lab::start);
    api.call("lab/cancel", lab::cancel);
    api.call("lab/delete", lab::delete);
    api.feed("lab/watch", lab::watch);
}

pub trait Input: DeserializeOwned + TS + 'static {}
impl<T: DeserializeOwned + TS + 'static> Input for T {}

pub trait Output: Serialize + TS + 'static {}
impl<T: Serialize + TS + 'static> Output for T {}

/// One request, one answer.
pub type CallFn<P, I, O> = fn(&Arc<P>, I) -> Result<O>;
/// Answers until the next request comes or the page goes. `S` lasts from one request to the next.
pub type FeedFn<P, S, I, O> = fn(&Arc<P>, &mut S, I, &Sink<'_, O>) -> Result<()>;

pub trait Kept: Default + Send + 'static {}
impl<T: Default + Send + 'static> Kept for T {}

pub trait Registry {
    fn call<P: Part, I: Input, O: Output>(&mut self, name: &'static str, run: CallFn<P, I, O>);
    fn feed<P: Part, S: Kept, I: Input, O: Output>(&mut self, name: &'static str, run: FeedFn<P, S, I, O>);
}

type Call = Box<dyn Fn(&Arc<Features>, &str) -> Result<String> + Send + Sync>;
/// Takes a request, what stops it, and where its answers go.
pub type Feed = Box<dyn FnMut(&str, &Control, &dyn Fn(String)) -> Result<()> + Send>;
type OpenFeed = Box<dyn Fn(Arc<Features>) -> Feed + Send + Sync>;

/// An app's calls and feeds, in JSON.
pub struct Api {
    pub(crate) features: Arc<Features>,
    calls: HashMap<&'static str, Call>,
    feeds: HashMap<&'static str, OpenFeed>,
}

impl Api {
    pub fn open(app: &Arc<App>) -> Result<Api> {
        let mut api = Api { features: Features::open(app)?, calls: HashMap::new(), feeds: HashMap::new() };
        list(&mut api);
        Ok(api)
    }

    /// Saves the running clocks, and leaves the lab's run to go on at the next start.
    pub fn close(&self) -> Result<()> {
        let kept = self.features.tables.keep_clocks();
        self.features.lab.suspend();
        kept
    }

    pub fn answer(&self, name: &str, request: &str) -> Result<String> {
        self.calls.get(name).ok_or(Error::Unknown("call"))?(&self.features, request)
    }

    /// The same for a request that came by that pupil's own address.
    pub fn answer_pupil(&self, pupil: i64, name: &str, request: &str) -> Result<String> {
        pupil::answer(&self.features, pupil, name, request, || self.answer(name, request))
    }

    /// The file, and whether it is a page to show.
    pub fn download(&self, request: &str) -> Result<(TempPath, bool)> {
        let download: Download = parse(request)?;
        let is_page = download.is_page();
        Ok((download.write(&self.features.app)?, is_page))
    }

    pub fn open_feed(&self, name: &str) -> Result<Feed> {
        Ok(self.feeds.get(name).ok_or(Error::Unknown("feed"))?(self.features.clone()))
    }
}

impl Registry for Api {
    fn call<P: Part, I: Input, O: Output>(&mut self, name: &'static str, run: CallFn<P, I, O>) {
        let call: Call = Box::new(move |all, request| Ok(serde_json::to_string(&run(P::of(all), parse(request)?)?)?));
        self.calls.insert(name, call);
    }

    fn feed<P: Part, S: Kept, I: Input, O: Output>(&mut self, name: &'static str, run: FeedFn<P, S, I, O>) {
        let open = move |all| -> Feed {
            let mut kept = S::default();
            Box::new(move |request, control, send| {
                run(P::of(&all), &mut kept, parse(request)?, &Sink::new(control, send))
            })
        };
        self.feeds.insert(name, Box::new(open));
    }
}

fn parse<I: DeserializeOwned>(request: &str) -> Result<I> {
    serde_json::from_str(request).map_err(|error| refused(format_args!("the request is not understood: {error}")))
}
