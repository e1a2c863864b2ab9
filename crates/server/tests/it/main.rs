//! Drives the app through its calls and feeds, in JSON, as the page does. `web/tests` drives the page itself.

mod analyse;
mod classes;
mod drafts;
mod editing;
mod imports;
mod lab;
mod library;
mod play;
mod prepare;
mod sets;
mod train;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};
use zeitnot_protocol::Control;
use zeitnot_server::{Api, App, OutsideEngine};

/// Only a test that would otherwise hang waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct User {
    app: Arc<App>,
    api: Api,
    folder: TempDir,
}

impl User {
    fn new() -> User {
        User::with(TempDir::new().unwrap(), Vec::new())
    }

    fn with(folder: TempDir, engines: Vec<OutsideEngine>) -> User {
        let app = App::open(folder.path(), None, engines, &Default::default()).unwrap();
        User { api: Api::open(&app).unwrap(), app, folder }
    }

    /// The same library, as the next `zeitnot gui` finds it.
    fn restart(self) -> User {
        let User { app, api, folder } = self;
        drop((app, api));
        User::with(folder, Vec::new())
    }

    /// Another connection to the library's file.
    fn db(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("library.sqlite")).unwrap()
    }

    fn count_games(&self) -> Value {
        self.call("games/search", json!({ "filter": { "text": "" } }))["total"].clone()
    }

    fn ask(&self, name: &str, request: Value) -> Result<Value, String> {
        let answer = self.api.answer(name, &request.to_string()).map_err(|error| error.to_string())?;
        Ok(serde_json::from_str(&answer).unwrap())
    }

    #[track_caller]
    fn call(&self, name: &str, request: Value) -> Value {
        self.ask(name, request).unwrap()
    }

    fn upload(&self, name: &str, content: impl AsRef<[u8]>) -> Value {
        let file = NamedTempFile::new_in(&self.folder).unwrap().into_temp_path();
        fs::write(&file, content).unwrap();
        json!({ "id": self.app.uploads.keep(file), "name": name })
    }

    fn import(&self, pgn: &str) -> Value {
        self.call("games/import", json!({ "upload": self.upload("games.pgn", pgn), "into": "Club" }))
    }

    fn download(&self, what: Value) -> Vec<u8> {
        fs::read(self.api.download(&what.to_string()).unwrap().0).unwrap()
    }

    fn change_settings(&self, name: &str, value: Value) -> Result<Value, String> {
        let mut settings = self.call("settings/read", Value::Null);
        settings[name] = value;
        self.ask("settings/write", settings)
    }

    /// A tab that stays open until it is dropped.
    fn follow(&self, name: &str, request: Value) -> Tab {
        let (mut feed, control, (send, values)) =
            (self.api.open_feed(name).unwrap(), Control::default(), mpsc::channel());
        let stop = control.clone();
        let run = move || feed(&request.to_string(), &stop, &|text| drop(send.send(text))).unwrap();
        let thread = Some(thread::Builder::new().stack_size(zeitnot_jobs::STACK_BYTES).spawn(run).unwrap());
        Tab { control, values, thread, last: RefCell::default() }
    }
}

struct Tab {
    control: Control,
    values: mpsc::Receiver<String>,
    thread: Option<thread::JoinHandle<()>>,
    last: RefCell<Value>,
}

impl Tab {
    #[track_caller]
    fn until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        loop {
            let text = self.values.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("stuck at {}", self.last.borrow()));
            *self.last.borrow_mut() = serde_json::from_str(&text).unwrap();
            if holds(&self.last.borrow()) {
                return self.last.borrow().clone();
            }
        }
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        self.control.stop();
        let ended = self.thread.take().map(thread::JoinHandle::join);
        assert!(thread::panicking() || matches!(ended, Some(Ok(()))));
    }
}

/// One key of each item of a list.
fn column(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn the_pages_types_are_those_of_the_api() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/src/api/types.ts");
    let wanted = zeitnot_server::typescript();
    if std::env::var_os("ZEITNOT_WRITE_TYPES").is_some() {
        fs::write(&path, &wanted).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(wanted.lines()), "its first line says how to write it again");
}

#[test]
fn no_request_can_name_a_program_or_a_path() {
    let user = User::new();
    let secret = user.folder.path().join("own.toml");
    fs::write(&secret, "version = 1\n").unwrap();
    for (opponent, refusal) in [
        (json!({ "kind": "outside", "name": "builtin" }), "is not registered"),
        (json!({ "kind": "zeitnot", "personality": secret, "level": null }), "no such personality"),
    ] {
        let seats = [play::person(), json!({ "kind": "computer", "opponent": opponent })];
        let error = user.ask("play/start", play::setup(None, seats, play::depth(1))).unwrap_err();
        assert!(error.contains(refusal), "{error}");
    }
    let log = user.folder.path().join("search.log");
    user.change_settings("options", json!({ "Search Log": log })).unwrap();
    let game = play::Game::start(&user, play::setup(None, [play::computer(), play::person()], play::depth(1)));
    game.tab().until(|view| play::plies(view) == 1);
    assert!(!log.exists());
    assert!(user.change_settings("options", json!({ "Hash": "0" })).unwrap_err().contains("from 1 to"));
}

#[test]
fn each_module_uses_only_the_layers_below_its_own() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(source.join("lib.rs")).unwrap();
    let groups =
        lib.split("\n\n").map(|group| group.lines().filter_map(|it| it.strip_prefix("mod ")?.strip_suffix(';')));
    let layers: HashMap<_, _> =
        groups.zip(0..).flat_map(|(names, layer)| names.map(move |name| (name, layer))).collect();
    let mut checked = 0;
    for (module, layer) in &layers {
        let inner = fs::read_dir(source.join(module)).into_iter().flatten().map(|entry| entry.unwrap().path());
        for text in inner.chain([source.join(format!("{module}.rs"))]).filter_map(|it| fs::read_to_string(it).ok()) {
            for path in text.split("crate::").skip(1) {
                let names = path.strip_prefix('{').map_or(path.split([':', ';']).next(), |list| list.split('}').next());
                for used in names.unwrap().split(',').map(str::trim) {
                    assert!(used == *module || layers[used] > *layer, "{module} uses {used}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 100, "{checked}");
}
