//! Drives the app through its calls and feeds, in JSON, as the page does. `web/tests` drives the page itself.

mod analyse;
mod drafts;
mod imports;
mod library;
mod play;
mod sets;
mod train;

use std::cell::RefCell;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};
use zeitnot_protocol::Control;
use zeitnot_protocol::child::{Launch, Protocol};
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
        let app = App::open(folder.path(), "zeitnot".into(), engines).unwrap();
        User { api: Api::new(app.clone()), app, folder }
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
        let file = NamedTempFile::new().unwrap().into_temp_path();
        fs::write(&file, content).unwrap();
        json!({ "id": self.app.keep_upload(file), "name": name })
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
fn a_suite_refuses_an_engine_that_it_would_speak_the_wrong_protocol_to() {
    let launch = Launch { command: "old".into(), protocol: Protocol::Xboard, ..Launch::default() };
    let user = User::with(TempDir::new().unwrap(), vec![OutsideEngine { name: "Old".into(), launch, options: vec![] }]);
    user.call("lab/start", json!({ "kind": "suite", "file": user.upload("a.epd", ""), "engine": "Old", "seconds": 1 }));
    let runs = user.follow("lab/watch", Value::Null).until(|runs| !runs[0]["ending"].is_null());
    assert_eq!(runs[0]["ending"]["cause"], "Old speaks XBoard, and this needs UCI");
}
