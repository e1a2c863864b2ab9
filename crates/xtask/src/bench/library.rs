//! A large library's import and explorer, beside Scid's import and tree.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use ureq::{Agent, AsSendBody};
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_rules::Position;

use super::{Bench, Unit, peer, row};

const GAMES: usize = 1_000_000;
/// The positions are those of the first few long games at these plies, so they run from the commonest to endgames.
const PLIES: [usize; 9] = [0, 1, 2, 4, 8, 16, 30, 60, 100];
const SAMPLED_GAMES: usize = 6;

/// For each position, it prints the least microseconds and the games found.
const SCID_SCRIPT: &str = r#"
set base [sc_base create SCID4 scid]
puts [lindex [time {sc_base import $base million.pgn}] 0]
foreach fen [split [string trim [read [open positions.txt]]] "\n"] {
    sc_game new
    sc_game startBoard $fen
    set micros [lindex [time {sc_filter search $base tree board; sc_tree stats $base tree}] 0]
    puts "$micros [sc_filter count $base tree]"
}
exit
"#;

pub fn measure(bench: &Bench) -> Result<()> {
    let Some((scid, folder)) = peer("tkscid").zip(bench.data("people")) else { return Ok(()) };
    let positions = write_games(bench, &folder)?;
    let fens: Vec<_> = positions.iter().map(Position::to_string).collect();
    fs::write(bench.dir().join("positions.txt"), fens.join("\n"))?;
    fs::write(bench.dir().join("scid.tcl"), SCID_SCRIPT)?;
    let said = String::from_utf8(bench.command(&scid, "scid.tcl").output()?.stdout)?;
    let figures: Vec<f64> = said.split_whitespace().map(str::parse).collect::<Result<_, _>>().context(said.clone())?;
    ensure!(figures.len() == 1 + 2 * fens.len(), "Scid said: {said}");

    let app = App::start(bench)?;
    let upload = app.post("upload", File::open(bench.dir().join("million.pgn"))?)?;
    let (imported, seconds) =
        app.call("games/import", &json!({ "upload": { "id": upload, "name": "all" }, "into": "All" }))?;
    row(&format!("Importing {} games", imported["added"]), Unit::Cost("Seconds"), seconds, "Scid", figures[0] / 1e6);
    let mut times = Vec::new();
    for (fen, theirs) in fens.iter().zip(figures[1..].chunks(2)) {
        let game = json!({ "start": { "variant": "chess", "fen": fen }, "moves": [] });
        let (found, seconds) = app.call("games/explore", &json!({ "game": game, "filter": {} }))?;
        // Scid takes no heed of castling rights or of en passant, so it may find a few more.
        let games = found["total"]["games"].as_f64().unwrap_or_default();
        ensure!((0.9 * theirs[1]..=theirs[1]).contains(&games), "{fen}: {games} games, and by Scid {}", theirs[1]);
        times.push([1e3 * seconds, theirs[0] / 1e3]);
    }
    for (task, place) in [("the median", times.len() / 2), ("the slowest", times.len() - 1)] {
        let [ours, theirs] = [0, 1].map(|side| {
            times.sort_by(|a, b| a[side].total_cmp(&b[side]));
            times[place][side]
        });
        let task = format!("The explorer in those, {task} of {} positions", times.len());
        row(&task, Unit::Cost("Milliseconds"), ours, "Scid", theirs);
    }
    Ok(())
}

/// The public games without their notes, over and over in other rounds. Gives the positions to look for.
fn write_games(bench: &Bench, folder: &Path) -> Result<Vec<Position>> {
    let mut files = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| path.is_file());
    files.sort();
    let mut games = Vec::new();
    for path in files {
        let standard = Reader::new(Input::open(path)?, drop).flatten().filter(|it| it.tags.get("FEN").is_none());
        games.extend(standard.map(|pgn| {
            let mut bare = PgnGame::from_game(&pgn.main_line());
            bare.tags = pgn.tags;
            bare
        }));
    }
    let mut out = BufWriter::new(File::create(bench.dir().join("million.pgn"))?);
    for (number, mut game) in games.iter().cycle().take(GAMES).cloned().enumerate() {
        game.tags.set("Round", 1 + number / games.len());
        write!(out, "{game}")?;
    }
    out.flush()?;
    let long = games.iter().map(PgnGame::main_line).filter(|game| game.moves().len() > PLIES[PLIES.len() - 1]);
    let mut positions: Vec<_> =
        long.take(SAMPLED_GAMES).flat_map(|game| PLIES.map(|ply| game.positions()[ply].clone())).collect();
    positions.sort_by_key(Position::key);
    positions.dedup_by_key(|position| position.key());
    Ok(positions)
}

/// `zeitnot gui`, with an empty library.
struct App {
    server: Child,
    address: String,
    agent: Agent,
}

impl App {
    fn start(bench: &Bench) -> Result<App> {
        let mut command = bench.command(&bench.zeitnot, "gui --no-open --port 0 --data library");
        let (mut server, mut address) = (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?, String::new());
        BufReader::new(server.stdout.take().expect("it is piped")).read_line(&mut address)?;
        Ok(App { server, address, agent: Agent::config_builder().proxy(None).build().into() })
    }

    fn post(&self, route: &str, body: impl AsSendBody) -> Result<Value> {
        let response = self.agent.post(self.address.trim().replace("/?", &format!("/{route}?"))).send(body)?;
        Ok(serde_json::from_reader(response.into_body().into_reader())?)
    }

    /// The answer, and its seconds.
    fn call(&self, name: &str, request: &Value) -> Result<(Value, f64)> {
        let started = Instant::now();
        Ok((self.post(&format!("call/{name}"), request.to_string())?, started.elapsed().as_secs_f64()))
    }
}

impl Drop for App {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
