//! Uses the program that `ZEITNOT` names, or else the tests' own build, where there is no other file or program.
#![cfg(windows)]

mod console;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use windows_permissions::constants::SeObjectType::SE_FILE_OBJECT;
use windows_permissions::constants::SecurityInformation;
use windows_permissions::{LocalBox, SecurityDescriptor, wrappers};
use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

use crate::console::Console;

const FOLDER: &str = "Échecs и шахматы";
const GAME: &str = "[White \"Réti\"]\n\n1. Nf3 d5 1-0\n";

struct Installed {
    folder: PathBuf,
    _scratch: tempfile::TempDir,
    /// A test that joins a console takes the whole process with it.
    _turn: MutexGuard<'static, ()>,
}

impl Installed {
    fn new() -> Installed {
        static TURN: Mutex<()> = Mutex::new(());
        let (_turn, _scratch) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), tempfile::tempdir().unwrap());
        let built = || std::env::current_exe().unwrap().with_file_name(r"..\zeitnot.exe");
        let folder = _scratch.path().join(FOLDER);
        fs::create_dir(&folder).unwrap();
        fs::copy(std::env::var_os("ZEITNOT").map_or_else(built, PathBuf::from), folder.join("zeitnot.exe")).unwrap();
        Installed { folder, _scratch, _turn }
    }

    /// The line is read as after a prompt.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(self.folder.join("zeitnot.exe"));
        command
            .raw_arg(line)
            .current_dir(&self.folder)
            .envs(["PATH", "APPDATA", "LOCALAPPDATA"].map(|name| (name, &self.folder)));
        command
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    fn long_match(&self, name: &str) -> String {
        format!(
            r#"match -engine name=A nodes=2000 -engine name=B nodes=300 -each "cmd={}" option.Hash=1 -variant chess960 -srand 1 -rounds 12 --journal "{name} é\journal" -pgnout file={name}.pgn"#,
            self.folder.join("zeitnot").display()
        )
    }

    /// The moves of each game in a file, in any order.
    fn games(&self, name: &str) -> Vec<String> {
        let text = self.run(&format!("pgn {name}.pgn"));
        let without_comments = |game: &str| game.split(['{', '}']).step_by(2).flat_map(str::split_whitespace).collect();
        let mut games: Vec<_> = text.split("\n\n").skip(1).step_by(2).map(without_comments).collect();
        games.sort();
        games
    }
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(90), "it never came to pass");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The host and the query of the app's address in a text.
fn address_in(text: &str) -> Option<(&str, &str)> {
    text.split_once("http://")?.1.split_once(char::is_whitespace)?.0.split_once('/')
}

fn is_open_to_everyone(path: &Path) -> bool {
    let rights = wrappers::GetNamedSecurityInfo(path, SE_FILE_OBJECT, SecurityInformation::Dacl).unwrap();
    rights.as_sddl().unwrap().to_string_lossy().contains(";WD)")
}

fn open_to_everyone(path: &Path) {
    let rights: LocalBox<SecurityDescriptor> = "D:(A;OICI;FA;;;WD)".parse().unwrap();
    wrappers::SetNamedSecurityInfo(path, SE_FILE_OBJECT, SecurityInformation::Dacl, None, None, rights.dacl(), None)
        .unwrap();
    assert!(is_open_to_everyone(path));
}

#[test]
fn a_fair_clock_is_found() {
    assert!(Installed::new().run("armageddon").contains("Black  "));
}

#[test]
fn a_chess_program_gets_an_engine_though_that_has_a_console_to_itself() {
    let installed = Installed::new();
    let mut command = installed.command("");
    let mut engine =
        command.creation_flags(CREATE_NO_WINDOW).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let position = "position fen 6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1";
    write!(engine.stdin.as_mut().unwrap(), "uci\r\n{position}\r\ngo depth 3\r\n").unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.by_ref().any(|line| line == "uciok"));
    assert_eq!(lines.find(|line| line.starts_with("bestmove")).unwrap(), "bestmove a1a8");
    assert!(engine.wait().unwrap().success());
}

#[test]
fn a_match_that_is_killed_and_then_interrupted_ends_with_the_games_of_an_unbroken_one() {
    let installed = Installed::new();
    installed.run(&installed.long_match("whole"));
    let (line, played) = (installed.long_match("broken"), || installed.read("broken.pgn").matches("[Event").count());

    let mut runner = installed.command(&line).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| played() > 0);
    runner.kill().and_then(|()| runner.wait()).unwrap();
    let (before, console) = (played(), Console::start(&installed.command(&line)));
    wait_until(|| played() > before);
    assert_eq!(console.interrupt(), 1);
    assert!(played() < 24 && !installed.read("broken.pgn").contains("disconnects"));

    installed.run(&line);
    assert_eq!(installed.games("broken").len(), 24);
    assert_eq!(installed.games("broken"), installed.games("whole"));
}

#[test]
fn an_engines_children_end_with_a_runner_that_is_killed() {
    let installed = Installed::new();
    installed.write("wrapper.bat", "@zeitnot.exe gui --no-open --port 0 >address.txt\r\n");
    let line = "match -engine cmd=wrapper.bat name=A -engine name=B -each nodes=100 -rounds 1";
    let mut runner = installed.command(line).stdout(Stdio::null()).spawn().unwrap();
    let answers =
        || address_in(&installed.read("address.txt")).is_some_and(|(host, _)| TcpStream::connect(host).is_ok());
    wait_until(answers);
    runner.kill().and_then(|()| runner.wait()).unwrap();
    wait_until(|| !answers());
}

#[test]
fn wildcards_are_expanded_unless_they_are_quoted() {
    let installed = Installed::new();
    ["première partie.pgn", "second.pgn"].into_iter().for_each(|name| installed.write(name, GAME));
    assert_eq!(installed.run("pgn *.pgn").matches("Réti").count(), 2);
    assert_eq!(installed.run(&format!(r#"pgn "..\{FOLDER}"\s*.pgn"#)).matches("Réti").count(), 1);
    assert!(!installed.command(r#"pgn "*.pgn""#).output().unwrap().status.success());
}

#[test]
fn nothing_is_lost_when_another_program_holds_the_file_to_replace() {
    let installed = Installed::new();
    installed.write("in.pgn", GAME);
    installed.write("out.pgn", "old");
    let _held =
        fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(installed.folder.join("out.pgn")).unwrap();
    let error = String::from_utf8(installed.command("pgn in.pgn -o out.pgn").output().unwrap().stderr).unwrap();
    assert!(installed.read(error.split_once("is in ").unwrap().1.trim()).contains("Réti"));
    assert_eq!(installed.read("out.pgn"), "old");
    installed.run("pgn in.pgn -o NUL");
}

#[test]
fn a_double_click_opens_the_app_with_a_private_library_and_ctrl_c_ends_it() {
    let installed = Installed::new();
    fs::create_dir(installed.folder.join("zeitnot")).unwrap();
    installed.write(r"zeitnot\token", "");
    let library = ["zeitnot", r"zeitnot\token"].map(|name| installed.folder.join(name));
    library.iter().for_each(|path| open_to_everyone(path));
    let console = Console::start(&installed.command(""));
    // Until it has counted who shares its console, we must not join that.
    wait_until(|| !installed.read(r"zeitnot\token").is_empty());
    wait_until(|| console.text().contains("Ctrl-C ends it"));
    let shown = console.text();
    assert!(shown.contains(FOLDER), "{shown}");

    let ((host, query), mut script) = (address_in(&shown).unwrap(), String::new());
    let mut server = TcpStream::connect(host).unwrap();
    write!(server, "GET /app.js{query} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
    server.read_to_string(&mut script).unwrap();
    assert!(script.starts_with("HTTP/1.1 200") && script.contains("Type a move"));

    assert!(!library.iter().any(|path| is_open_to_everyone(path)));
    assert_eq!(console.interrupt(), 0);
}
