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
        let mut command = Command::new(env!("CARGO_BIN_EXE_zeitnot"));
        command
            .args(["gui", "--no-open", "--port", "0", "--data"])
            .arg(folder)
            .args(flags)
            .env("XDG_CONFIG_HOME", folder);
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
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn every_route_needs_the_token_its_own_host_and_its_own_origin() {
    let folder = TempDir::new().unwrap();
    let Some(gui) = Gui::start(folder.path(), &[]) else { return };
    assert!(gui.host.starts_with("127.0.0.1:"));
    for route in
        ["GET /", "GET /app.js", "POST /call/catalogue", "GET /feed/lab/watch", "POST /upload", "GET /download"]
    {
        let with_token = format!("{route}?token={{token}}");
        assert_ne!(gui.status(&with_token, "Host: {host}\r\nOrigin: http://{host}"), 403, "{route}");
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
fn the_library_keeps_all_that_it_has_confirmed_whenever_it_is_killed() {
    let folder = TempDir::new().unwrap();
    let Some(mut gui) = Gui::start(folder.path(), &[]) else { return };
    let post = |gui: &Gui, route: &str, body: &str| {
        let headers = format!("Host: {{host}}\r\nContent-Length: {}", body.len());
        gui.begin(&format!("POST /{route}?token={{token}}"), &headers, body)
    };
    let answer = |stream: TcpStream| {
        let response = std::io::read_to_string(stream).unwrap();
        serde_json::from_str::<serde_json::Value>(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    let import = |gui: &Gui| {
        let id = answer(post(gui, "upload", &"[White \"Tal\"] 1. e4 e5 2. Nf3 1-0\n\n".repeat(100)));
        post(gui, "call/games/import", &format!(r#"{{"upload": {{"id": {id}, "name": "a.pgn"}}, "into": "All"}}"#))
    };
    let count = |gui: &Gui, text: &str| {
        answer(post(gui, "call/games/search", &format!(r#"{{"filter": {{"text": "{text}"}}}}"#)))["total"]
            .as_u64()
            .unwrap()
    };
    for moment in crate::kills::moments() {
        let start = std::time::Instant::now();
        assert_eq!(answer(import(&gui))["added"], 100);
        let (length, before) = (start.elapsed(), count(&gui, ""));
        let _unanswered = import(&gui);
        std::thread::sleep(length.mul_f64(moment));
        drop(gui);
        gui = Gui::start(folder.path(), &[]).unwrap();
        assert!(count(&gui, "") >= before && count(&gui, "") == count(&gui, "tal"));
    }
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
