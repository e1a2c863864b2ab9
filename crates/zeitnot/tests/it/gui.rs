//! `zeitnot gui` as a program and a server. Its page has tests of its own, in `crates/server/web/tests`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

struct Gui {
    child: Child,
    host: String,
    token: String,
}

impl Gui {
    /// None if Node was missing when this was built, which the program must then say.
    fn start(folder: &Path, flags: &[&str]) -> Option<Gui> {
        Gui::run(Gui::command(folder).arg("--no-open").args(flags))
    }

    fn command(folder: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zeitnot"));
        command.args(["gui", "--port", "0", "--data"]).arg(folder).env("XDG_CONFIG_HOME", folder);
        command
    }

    fn run(command: &mut Command) -> Option<Gui> {
        if zeitnot_server::missing_page().is_some() {
            assert!(String::from_utf8(command.output().unwrap().stderr).unwrap().contains("Install Node.js"));
            return None;
        }
        let (mut child, mut line) =
            (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (host, token) = line.trim().strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Some(Gui { child, host: host.to_owned(), token: token.to_owned() })
    }

    /// `{host}` and `{token}` stand for the right ones.
    fn begin(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let head = format!("{target} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .write_all((head.replace("{host}", &self.host).replace("{token}", &self.token) + body).as_bytes())
            .unwrap();
        stream
    }

    fn send(&self, target: &str, headers: &str, body: &str) -> String {
        std::io::read_to_string(self.begin(target, headers, body)).unwrap()
    }

    fn status(&self, target: &str, headers: &str) -> u16 {
        self.send(target, headers, "")[9..12].parse().unwrap()
    }

    fn post(&self, route: &str, body: &str) -> TcpStream {
        let headers = format!("Host: {{host}}\r\nContent-Length: {}", body.len());
        self.begin(&format!("POST /{route}?token={{token}}"), &headers, body)
    }
}

fn answer(stream: TcpStream) -> serde_json::Value {
    serde_json::from_str(std::io::read_to_string(stream).unwrap().split_once("\r\n\r\n").unwrap().1).unwrap()
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn a_pupils_address_opens_the_page_and_their_own_calls_until_it_is_replaced() {
    let folder = TempDir::new().unwrap();
    let Some(gui) = Gui::start(folder.path(), &[]) else { return };
    let ada = answer(gui.post("call/profiles/add", r#"{"name": "Ada", "rating": 700}"#));
    let token = |is_new: bool| {
        let wanted = format!(r#"{{"profile": {ada}, "origin": "", "is_new": {is_new}}}"#);
        answer(gui.post("call/profiles/address", &wanted))["url"].as_str().unwrap().replace("/?", "?")
    };
    let (own, host) = (token(false), "Host: {host}");
    let page = gui.send(&format!("GET /{own}"), host, "");
    assert!(page.contains(&own) && !page.contains(&gui.token), "{page}");
    let call = |name: &str| gui.send(&format!("POST /call/{name}{own}"), "Host: {host}\r\nContent-Length: 4", "null");
    assert!(call("profiles/list").contains("Ada") && call("collections/list").starts_with("HTTP/1.1 403"));
    for route in ["GET /feed/lab/watch", "POST /upload", "GET /download"] {
        assert_eq!(gui.status(&format!("{route}{own}"), host), 403, "{route}");
    }
    assert_eq!(token(false), own);
    assert_eq!([token(true), own].map(|token| gui.status(&format!("GET /{token}"), host)), [200, 403]);
}

#[test]
fn every_route_needs_the_token_its_own_host_and_its_own_origin() {
    let folder = TempDir::new().unwrap();
    let Some(gui) = Gui::start(folder.path(), &[]) else { return };
    assert!(gui.host.starts_with("127.0.0.1:"));
    // Those that lack their input are let in, and then found wanting.
    for (route, status) in [
        ("GET /", 200),
        ("GET /app.js", 200),
        ("GET /app.css", 200),
        ("POST /call/catalogue", 400),
        ("GET /feed/lab/watch", 400),
        ("POST /upload", 200),
        ("GET /download", 400),
    ] {
        let with_token = format!("{route}?token={{token}}");
        assert_eq!(gui.status(&with_token, "Host: {host}\r\nOrigin: http://{host}"), status, "{route}");
        for (target, headers) in [
            (route, "Host: {host}"),
            (&format!("{route}?token={}", "0".repeat(32)), "Host: {host}"),
            (&with_token, "Host: other.invalid"),
            (&with_token, "Host: {host}\r\nOrigin: http://other.invalid"),
            (&with_token, "Host: {host}\r\nOrigin: null"),
        ] {
            assert_eq!(gui.status(target, headers), 403, "{target} with {headers}");
        }
    }
    assert_eq!(gui.status("POST /upload?token={token}", "Host: {host}\r\nContent-Length: 1073741825"), 413);
}

/// Elsewhere, only 127.0.0.1 is a loopback address.
#[cfg(target_os = "linux")]
#[test]
fn listen_moves_the_server_to_that_address_and_the_token_outlives_it() {
    let folder = TempDir::new().unwrap();
    let Some(token) = Gui::start(folder.path(), &[]).map(|gui| gui.token.clone()) else { return };
    let gui = Gui::start(folder.path(), &["--listen", "127.0.0.2"]).unwrap();
    assert!(gui.host.starts_with("127.0.0.2:") && gui.token == token);
    assert_eq!([gui.status("GET /?token={token}", "Host: {host}"), gui.status("GET /", "Host: {host}")], [200, 403]);
    let second = crate::zeitnot().args(["gui", "--no-open", "--data"]).arg(folder.path()).assert().code(1);
    assert!(String::from_utf8_lossy(&second.get_output().stderr).contains("another `zeitnot gui` is using"));
}

#[cfg(unix)]
#[test]
fn the_library_keeps_all_that_it_has_confirmed_and_no_part_of_a_file_whenever_it_is_killed() {
    const GAMES: u64 = 700;
    let folder = TempDir::new().unwrap();
    let Some(mut gui) = Gui::start(folder.path(), &[]) else { return };
    let mut rounds = 0..;
    let mut import = |gui: &Gui| {
        let game = |round| format!("[White \"Tal\"] [Round \"{round}\"] 1. e4 e5 2. Nf3 1-0\n\n");
        let id = answer(gui.post("upload", &rounds.by_ref().take(GAMES as usize).map(game).collect::<String>()));
        gui.post("call/games/import", &format!(r#"{{"upload": {{"id": {id}, "name": "a.pgn"}}, "into": "All"}}"#))
    };
    let count = |gui: &Gui, text: &str| {
        let found = answer(gui.post("call/games/search", &format!(r#"{{"filter": {{"text": "{text}"}}}}"#)));
        found["total"].as_u64().unwrap()
    };
    for moment in crate::kills::moments() {
        let start = std::time::Instant::now();
        assert_eq!(answer(import(&gui))["added"], GAMES);
        let (length, before) = (start.elapsed(), count(&gui, ""));
        let _unanswered = import(&gui);
        std::thread::sleep(length.mul_f64(moment));
        drop(gui);
        gui = Gui::start(folder.path(), &[]).unwrap();
        let after = count(&gui, "");
        assert!([before, before + GAMES].contains(&after), "{before} games became {after}");
        assert_eq!(count(&gui, "tal"), after);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_given_a_code_that_works_once_and_not_the_token() {
    let folder = TempDir::new().unwrap();
    let opened = folder.path().join("opened");
    assert!(Command::new("mkfifo").arg(&opened).status().unwrap().success());
    // A shell writes it, since a program that this process has had open for writing may be too busy to run.
    let write = r#"printf '#!/bin/sh\necho "$@" > opened\n' > xdg-open && chmod +x xdg-open"#;
    assert!(Command::new("sh").args(["-c", write]).current_dir(&folder).status().unwrap().success());
    let Some(gui) = Gui::run(Gui::command(folder.path()).current_dir(&folder).env("PATH", folder.path())) else {
        return;
    };
    let address = std::fs::read_to_string(opened).unwrap();
    assert!(!address.contains(&gui.token), "{address}");
    let code = address.trim().strip_prefix(&format!("http://{}/?code=", gui.host)).unwrap();
    for wrong in [format!("token={code}"), format!("code={}", "0".repeat(32))] {
        assert_eq!(gui.status(&format!("GET /?{wrong}"), "Host: {host}"), 403);
    }
    let response = gui.send(&format!("GET /?code={code}"), "Host: {host}", "");
    assert!(response.starts_with("HTTP/1.1 303") && response.contains(&format!("location: /?token={}", gui.token)));
    assert_eq!(gui.status(&format!("GET /?code={code}"), "Host: {host}"), 403);
}

#[cfg(unix)]
#[test]
fn the_folder_and_its_files_are_private_also_when_they_were_not() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("library");
    let own = ["", "library.sqlite", "library.sqlite-wal", "library.sqlite-shm", "token", "lock"];
    let modes = || own.map(|name| fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777);
    let open_to_all = |name, mode| fs::set_permissions(folder.join(name), Permissions::from_mode(mode)).unwrap();
    for _ in ["new", "open to all"] {
        let Some(_gui) = Gui::start(&folder, &[]) else { return };
        assert_eq!(modes(), [0o700, 0o600, 0o600, 0o600, 0o600, 0o600]);
        own.into_iter().for_each(|name| open_to_all(name, if name.is_empty() { 0o755 } else { 0o644 }));
    }
    open_to_all("", 0o1777);
    let shared = Gui::command(&folder).arg("--no-open").output().unwrap();
    assert!(String::from_utf8_lossy(&shared.stderr).contains("cannot be made private: all users share it"));
    assert_eq!((shared.status.code(), modes()[0]), (Some(1), 0o777));
}

#[test]
fn engines_are_registered_by_flag_and_in_the_settings_file() {
    let (folder, program) = (TempDir::new().unwrap(), env!("CARGO_BIN_EXE_zeitnot"));
    let config = folder.path().join("engines.toml");
    std::fs::write(
        &config,
        format!("[engines.Twin]\ncommand = '{program}'\nprotocol = 'xboard'\noptions = {{ Hash = 8 }}\n"),
    )
    .unwrap();
    let Some(gui) = Gui::start(folder.path(), &["--engine", program, "--config", config.to_str().unwrap()]) else {
        return;
    };
    let response = gui.send("POST /call/catalogue?token={token}", "Host: {host}\r\nContent-Length: 4", "null");
    assert!(
        response.contains(concat!(r#""engines":["Twin","Zeitnot "#, env!("CARGO_PKG_VERSION"), r#""]"#)),
        "{response}"
    );
}
