//! Kills each command that writes, at random moments. `ZEITNOT_KILLS` says how often.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use zeitnot_jobs::job_seed;

const USUAL_KILLS: u64 = 2;
const OLD: &[u8] = b"what the file held before";
const MATCH: &str = "match -engine name=A nodes=200 -engine name=B nodes=40 -each option.Hash=1 -variant chess960 -srand 7 \
    -maxmoves 15 -rounds 4 --json";
const SEARCH: &str = "--option Hash=1 --nodes 300 --jobs 1";

/// Shares of a run's length, from nothing to a little more than all.
pub fn moments() -> impl Iterator<Item = f64> {
    let kills = std::env::var("ZEITNOT_KILLS").map_or(USUAL_KILLS, |count| count.parse().unwrap());
    (0..kills).map(move |kill| 1.1 * (kill as f64 + (job_seed(1, kill) % 1000) as f64 / 1000.0) / kills as f64)
}

#[derive(Default)]
struct Case<'a> {
    /// Commands that make its input.
    before: &'a [&'a str],
    command: &'a str,
    /// Each must hold what it did before, or all that it should after.
    replaced: &'a [&'a str],
    /// A file that is added to, and a command that must read it without a complaint.
    opens: Option<(&'a str, &'a str)>,
    /// Must print the same after the command has been run again as after an unbroken run.
    same: Option<&'a str>,
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeitnot"));
    command.args(shlex::split(line).unwrap()).current_dir(folder);
    command.envs(["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"].map(|name| (name, folder)));
    command
}

#[track_caller]
fn run(folder: &Path, line: &str) -> Vec<u8> {
    let output = command(folder, line).output().unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Without the figures, of which the times differ from run to run.
fn shape(path: &Path) -> Vec<u8> {
    fs::read(path).unwrap().into_iter().filter(|byte| !byte.is_ascii_digit() && !b" .,-".contains(byte)).collect()
}

/// The kernel can cut even a single write short, so the last game may be torn until the command is run again.
fn whole_games(pgn: &[u8]) -> &[u8] {
    // One blank line follows a game's tags, and one its moves.
    let blank_lines = (2..=pgn.len()).filter(|&end| pgn[..end].ends_with(b"\n\n"));
    &pgn[..blank_lines.skip(1).step_by(2).last().unwrap_or(0)]
}

impl Case<'_> {
    fn survives(self) {
        let scratch = tempfile::tempdir().unwrap();
        let [start, whole, broken] = ["start", "whole", "broken"].map(|name| scratch.path().join(name));
        let copy = |to: &Path| assert!(Command::new("cp").arg("-R").args([&start, to]).status().unwrap().success());
        fs::create_dir(&start).unwrap();
        run(&start, &format!("{MATCH} -pgnout file=games.pgn"));
        run(&start, "puzzles select --theme mateIn1 --count 20 --out set.pgn");
        fs::write(start.join("mates.epd"), "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - bm Ra8#;\n".repeat(20)).unwrap();
        fs::write(start.join("rated.pgn"), "[White \"A\"][Black \"B\"] 1. e4 e5 2. Nf3 Nc6 1-0\n\n".repeat(300))
            .unwrap();
        let club = |number: u32| {
            let (name, rating) = (format!("Engine {number},"), format!("Elo \"{}", 8 + number));
            include_str!("../fixtures/fairplay-1/games.pgn").replace("Engine,", &name).replace("Elo \"20", &rating)
        };
        fs::write(start.join("club.pgn"), (0..24).map(club).collect::<String>()).unwrap();
        for line in self.before {
            fs::write(start.join("made"), run(&start, line)).unwrap();
        }
        self.replaced.iter().for_each(|name| fs::write(start.join(name), OLD).unwrap());

        copy(&whole);
        let clock = Instant::now();
        run(&whole, self.command);
        let (length, answer): (Duration, _) = (clock.elapsed(), self.same.map(|line| run(&whole, line)));
        for moment in moments() {
            copy(&broken);
            let mut child = command(&broken, self.command).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            std::thread::sleep(length.mul_f64(moment));
            child.kill().and_then(|()| child.wait()).unwrap();

            let is_whole = |name: &str| shape(&broken.join(name)) == shape(&whole.join(name));
            for name in self.replaced {
                assert!(fs::read(broken.join(name)).unwrap() == OLD || is_whole(name), "{name} at {moment}");
            }
            if let Some((name, line)) = self.opens.filter(|(name, _)| broken.join(name).exists()) {
                let left = fs::read(broken.join(name)).unwrap();
                fs::write(broken.join(name), if name.ends_with(".pgn") { whole_games(&left) } else { &left }).unwrap();
                run(&broken, line);
                fs::write(broken.join(name), left).unwrap();
            }
            run(&broken, self.command);
            self.replaced.iter().for_each(|name| assert!(is_whole(name), "{name} after {moment}"));
            assert!(self.same.map(|line| run(&broken, line)) == answer, "after {moment}");
            fs::remove_dir_all(&broken).unwrap();
        }
    }
}

#[test]
fn a_match_keeps_its_journal_and_games() {
    Case {
        command: &format!("{MATCH} --journal run -pgnout file=out.pgn -epdout file=out.epd -config outname=saved.json"),
        opens: Some(("out.pgn", "pgn out.pgn")),
        same: Some("style --json out.pgn"),
        ..Case::default()
    }
    .survives();
}

#[test]
fn a_merge_keeps_its_journal_and_games() {
    Case {
        before: &[&format!("{MATCH} --journal one --shard 1/2"), &format!("{MATCH} --journal two --shard 2/2")],
        command: "merge one two --journal both --pgnout out.pgn",
        opens: Some(("out.pgn", "pgn out.pgn")),
        same: Some("style --json out.pgn"),
        ..Case::default()
    }
    .survives();
}

#[test]
fn a_merge_mends_a_game_that_was_cut_short() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, merge) = (scratch.path(), "merge run --pgnout out.pgn");
    run(folder, &format!("{MATCH} --journal run"));
    run(folder, merge);
    let whole = fs::read(folder.join("out.pgn")).unwrap();
    assert_eq!(whole_games(&whole), whole);
    for cut in (1..whole.len()).step_by(whole.len() / 20) {
        fs::write(folder.join("out.pgn"), &whole[..cut]).unwrap();
        run(folder, merge);
        assert!(fs::read(folder.join("out.pgn")).unwrap() == whole, "cut at {cut}");
    }
}

#[test]
fn an_engine_keeps_the_book_that_it_learns_into() {
    Case {
        before: &["book build rated.pgn -o learned.zbook"],
        command: "match -engine -engine -each nodes=50 option.Hash=1 option.OwnBook=true 'option.Book File=learned.zbook' \
            'option.Book Learning=true' -maxmoves 6 -rounds 5",
        opens: Some(("learned.zbook", "book show learned.zbook")),
        ..Case::default()
    }
    .survives();
}

#[test]
fn an_armageddon_keeps_its_journal_and_games() {
    let command =
        "armageddon test --white 300n+5n --black 200n+5n --games 2 --option Hash=1 --journal run --pgn out.pgn";
    Case { command, replaced: &["out.pgn"], same: Some("style --json out.pgn"), ..Case::default() }.survives();
}

#[test]
fn analysis_keeps_its_store_and_journal() {
    let command = &format!("analyse games.pgn --engine builtin --bookdepth 26 {SEARCH} --journal run --store store");
    let from_the_store = &command.replace("--journal run", "");
    Case { command, same: Some(from_the_store), ..Case::default() }.survives();
    let command =
        "fairplay games.pgn --player A --option Hash=1 --depth 1 --jobs 1 --journal run --json --report out.html";
    Case { command, replaced: &["out.html"], same: Some(command), ..Case::default() }.survives();
}

#[test]
fn a_fitted_baseline_is_written_whole() {
    let command = "fairplay baseline club.pgn --option Hash=1 --depth 1 --jobs 1 --pool club --out out.json";
    Case { command, replaced: &["out.json"], ..Case::default() }.survives();
}

#[test]
fn files_are_replaced_whole_or_not_at_all() {
    let analysis = &format!("analyse games.pgn --engine builtin --bookdepth 26 {SEARCH}");
    for (before, command, replaced) in [
        (
            &[][..],
            &format!("review set.pgn {SEARCH} --out out.pgn --report out.html")[..],
            &["out.pgn", "out.html"][..],
        ),
        (&[&analysis[..]], "extract made --minlength 1 --annotate out.pgn", &["out.pgn"]),
        (&[], &format!("suite mates.epd {SEARCH} --journal run"), &["mates.suite", "summary.suite"]),
        (&[], "pgn club.pgn -o out.pgn", &["out.pgn"]),
        (&[], "book build rated.pgn -o out.zbook", &["out.zbook"]),
        (&[], "book build rated.pgn -o out.bin", &["out.bin"]),
        (&[], "rate rated.pgn --report out.html", &["out.html"]),
        (&[], "style games.pgn --report out.html", &["out.html"]),
        (&[], "armageddon observed rated.pgn --all --report out.html", &["out.html"]),
        (&[], "armageddon table --report out.html --sheet sheet.html", &["out.html", "sheet.html"]),
        (&[], &format!("puzzles build mates.epd {SEARCH} --out out.pgn --rejected bad.epd"), &["out.pgn", "bad.epd"]),
        (&[], &format!("puzzles mine games.pgn {SEARCH} --count 1 --out out.pgn"), &["out.pgn"]),
        (&[], "puzzles select --count 200 --out out.pgn --report out.html", &["out.pgn", "out.html"]),
    ] {
        Case { before, command, replaced, ..Case::default() }.survives();
    }
}
