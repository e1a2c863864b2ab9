//! Engines that misbehave, and the cases in which other runners go wrong.

use std::io::Write;

use super::{Folder, SCRIPTS, assert_has, lines_with};
#[cfg(target_os = "linux")]
use super::{send, wait_until};

/// Two games against our own engine, which no deadline can catch out.
fn against_ours(habit: &str, limit: &str) -> String {
    format!(
        "-engine name=Bad cmd=sh arg=engine.sh arg={habit} {limit} -engine name=Good nodes=50 -rounds 1 -pgnout games.pgn"
    )
}

/// Checks that both games are lost and written, and that the first one's transcript brings the failure back.
fn assert_loses(habit: &str, limit: &str, deadlines: &str, [reason, termination, cause]: [&str; 3]) {
    let folder = Folder::new();
    let ran = folder.try_match(&format!("{} -recover {deadlines}", against_ours(habit, limit)));
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert_has(&ran.stdout, &format!("Finished game 1 (Bad vs Good): 0-1 {{White{reason}"));
    assert_has(&ran.stdout, &format!("Finished game 2 (Good vs Bad): 1-0 {{Black{reason}"));
    assert_eq!(lines_with(&folder.read("games.pgn"), &format!("[Termination \"{termination}\"]")).len(), 2);
    assert_has(&ran.stderr, cause);
    assert_has(&ran.stderr, "(see zeitnot-failures/game-1-Bad.txt)");

    let transcript = folder.read("zeitnot-failures/game-1-Bad.txt");
    assert!(transcript.len() < 100_000);
    let command = transcript.lines().find_map(|line| line.strip_prefix("# replay: zeitnot ")).unwrap();
    let replayed = folder.run(&format!("{command} {deadlines}"));
    assert!(replayed.code == 1 && replayed.stdout.starts_with("It failed again"), "{}", replayed.stdout);
    let mended = folder.run(&command.replace(&format!("arg={habit}"), "arg=sound"));
    assert!(mended.code == 0 && mended.stdout.starts_with("It went differently"), "{}", mended.stdout);
}

const IMPATIENT: &str = "-silence-ms 300 -ping-ms 300";

#[test]
fn a_crash_is_written_as_a_loss() {
    assert_loses("crash", "nodes=1", "", [" disconnects", "abandoned", "the engine exited (signal: 9"]);
}

#[test]
fn silence_under_a_node_limit_loses_at_the_deadline() {
    assert_loses("silent", "nodes=1", IMPATIENT, ["'s connection stalls", "abandoned", "within 0.3 s"]);
}

#[test]
fn a_frozen_engine_loses_on_time() {
    assert_loses("freeze", "tc=0.1", IMPATIENT, [" loses on time", "time forfeit", "gave no move"]);
}

#[test]
fn a_flood_of_output_loses() {
    assert_loses("flood", "nodes=1", "", ["'s connection stalls", "abandoned", "wrote over 32 MB"]);
}

#[test]
fn an_illegal_move_loses() {
    assert_loses("illegal", "nodes=1", "", [" makes an illegal move", "illegal move", "answered \"a1h8\""]);
}

#[test]
fn engines_that_crash_at_once_leave_a_transcript_each() {
    let folder = Folder::new();
    // Each dies only when the other is searching too.
    let script = folder
        .read("engine.sh")
        .replace("crash:2) ", "crash:2) touch at$$; until [ \"$(ls at* | wc -l)\" = 2 ]; do sleep 0.01; done; ");
    folder.write("engine.sh", script);
    assert_eq!(folder.try_match(&(against_ours("crash", "nodes=1") + " -concurrency 2")).code, 1);
    for game in 1..=2 {
        assert_has(&folder.read(&format!("zeitnot-failures/game-{game}-Bad.txt")), "! assertion failed");
    }
}

#[test]
fn a_file_that_plain_text_would_spoil_is_refused_before_any_game_and_a_legacy_one_keeps_its_encoding() {
    let folder = Folder::new();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(b"1. e4 *\n").unwrap();
    folder.play(&format!("{SCRIPTS} nodes=1 --journal run"));
    for (bytes, cause) in
        [(packed.finish().unwrap(), "out: it is compressed"), (b"\xff\xfe*\0".to_vec(), "out: it is UTF-16")]
    {
        folder.write("out", &bytes);
        let lines = ["-pgnout", "-epdout", "-log"].map(|flag| format!("match {SCRIPTS} nodes=1 {flag} file=out"));
        for line in lines.iter().map(String::as_str).chain(["merge run --pgnout out"]) {
            let ran = folder.run(line);
            assert_eq!(
                (ran.code, ran.stdout.as_str(), &std::fs::read(folder.path("out")).unwrap()),
                (1, "", &bytes),
                "{line}"
            );
            assert_has(&ran.stderr, cause);
        }
    }
    folder.write("out", b"[White \"Gr\xfcnfeld\"]\n1. d4 *");
    folder.play(&format!("{SCRIPTS} nodes=1 -rounds 1 -event Genève -pgnout out"));
    let read = folder.run("pgn out").stdout;
    assert_eq!([read.matches("Grünfeld").count(), read.matches("Genève").count()], [1, 2]);
}

#[test]
fn without_recover_a_crash_ends_the_match_once_its_game_is_written() {
    let (folder, flags) = (Folder::new(), against_ours("crash", "nodes=1") + " --journal run");
    let ran = folder.try_match(&flags);
    assert_eq!((ran.code, folder.games("games.pgn").len()), (1, 1));
    assert_has(&ran.stderr, "with -recover");
    assert_has(&ran.stdout, "Player: Bad\n  Timeouts: 0\n  Crashed: 1\n");
    assert_has(&folder.read("run/failures/game-1-Bad.txt"), "! assertion failed");
    folder.play(&(flags + " -recover"));
    assert_eq!(folder.games("games.pgn").len(), 2);
}

#[test]
fn an_engine_that_never_starts_is_an_error_before_any_game() {
    for (habit, patience, cause) in [("stillborn", "", "exited (exit status: 3)"), ("mute", "200", "gave no uciok")] {
        let folder = Folder::new();
        let deadlines =
            if patience.is_empty() { String::new() } else { format!("-startup-ms {patience} -silence-ms {patience}") };
        let ran = folder.try_match(&format!("{} {deadlines}", against_ours(habit, "nodes=1")));
        assert_eq!((ran.code, ran.stdout.as_str(), folder.path("games.pgn").exists()), (1, "", false));
        assert_has(&ran.stderr, cause);
        let replay = format!("--replay zeitnot-failures/start-Bad.txt -engine 'cmd=sh engine.sh {habit}' {deadlines}");
        assert_has(&folder.try_match(&replay).stdout, "It failed again");
    }
}

#[test]
fn a_wrong_command_is_an_error_before_any_game() {
    let ran = Folder::new().try_match("-engine -engine -engine 'cmd=./no such/engine' -each nodes=1");
    assert_eq!((ran.code, ran.stdout.as_str()), (1, ""));
    assert_has(&ran.stderr, "cannot start \"./no such/engine\"");
}

#[test]
#[cfg(target_os = "linux")]
fn no_engine_outlives_the_runner_nor_does_its_child() {
    for signal in ["KILL", "TERM", "INT", "HUP"] {
        let folder = Folder::new();
        let mut runner = folder.start(
            "-engine arg=engine.sh arg=parent -engine arg=engine.sh arg=sound -each cmd=sh nodes=1 -ping-ms 200",
        );
        wait_until("the engine thinks", || folder.path("thinking").exists());
        send(signal, runner.id());
        assert!(!runner.wait().unwrap().success());
        let pids = folder.read("pids");
        assert_eq!(pids.lines().count(), 3);
        let is_alive =
            |pid| std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
        wait_until("the engines are gone", || !pids.lines().any(is_alive));
    }
}

/// The line that ends one game from a position, between scripts with these moves.
fn ending(position: &str, moves: &str, white: &str, black: &str) -> String {
    let folder = Folder::new();
    folder.write("book.epd", position);
    let engines = [white, black].map(|habit| format!("-engine cmd=sh 'args=engine.sh {habit} {moves}'")).join(" ");
    let output = folder.play(&format!("{engines} -each tc=1000n+100n -openings file=book.epd -rounds 1 -games 1"));
    lines_with(&output, "Finished game")[0].split_once("): ").unwrap().1.to_owned()
}

#[test]
fn a_flag_draws_against_a_bare_king_and_loses_where_mate_is_possible() {
    let bare = ending("8/8/3rk3/8/8/2K5/8/8 b", "d6d1", "sound", "spendthrift");
    assert_eq!(bare, "1/2-1/2 {Draw by timeout vs insufficient material: Black's flag fell}");
    let knight = ending("8/8/8/4k3/4p3/4N3/4K3/8 w", "e2d2 e5d4", "sound", "spendthrift");
    assert_eq!(knight, "1-0 {Black loses on time (48900 nodes overrun)}");
}

#[test]
fn an_illegal_en_passant_hides_no_repetition() {
    let (position, moves) =
        ("6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b", "h7h5 e6h6 g7h7 h6e6 h7g7 e6h6 g7h7 h6e6 h7g7");
    assert_eq!(ending(position, moves, "sound", "sound"), "1/2-1/2 {Draw by 3-fold repetition}");
}

#[test]
fn a_four_field_epd_keeps_its_en_passant_square() {
    let folder = Folder::new();
    folder.write("book.epd", "4k3/8/8/3pP3/8/8/8/4K3 w - d6\n");
    let output = folder.play(&format!(
        "{SCRIPTS} 'args=e5d6 e8d8' nodes=1 -openings file=book.epd -maxmoves 1 -rounds 1 -pgnout games.pgn -debug"
    ));
    assert_has(&output, "position fen 4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1");
    assert_has(&folder.read("games.pgn"), "1. exd6 ");
}

#[test]
fn crlf_and_gzipped_openings_read_like_plain_ones() {
    let epd = "4k3/8/8/8/8/8/4P3/4K3 w - - id \"a\";\n4k3/8/8/8/8/8/3P4/4K3 b - -\n";
    for (name, text) in
        [("book.epd", epd), ("book.pgn", "[Event \"?\"]\n\n1. e4 e5 *\n\n[Event \"?\"]\n\n1. d4\nd5 *\n")]
    {
        let folder = Folder::new();
        let crlf = text.replace('\n', "\r\n");
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(crlf.as_bytes()).unwrap();
        let [plain, crlf, gzipped] = [(text.into(), ""), (crlf.into_bytes(), ""), (gzip.finish().unwrap(), ".gz")].map(|(bytes, end)| {
            folder.write(&format!("{name}{end}"), bytes);
            folder.play(&format!(
                "-engine -engine -each nodes=20 -maxmoves 2 -openings file={name}{end} -pgnout file=out.pgn append=false"
            ));
            folder.games("out.pgn")
        });
        assert_has(&plain[2], if name == "book.epd" { "3P4/4K3 b" } else { "1. d4 {book} 1... d5 {book}" });
        assert_eq!([crlf, gzipped], [plain.clone(), plain]);
    }
}

#[test]
fn a_bad_opening_is_named_and_the_rest_are_played() {
    let folder = Folder::new();
    folder.write("book.epd", "4k3/8/8/8/8/8/4P3/4K3 w - -\n4k3/8/8 w - -\n");
    let ran = folder.try_match("-engine -engine -each nodes=20 -maxmoves 2 -openings file=book.epd");
    assert_eq!((ran.code, lines_with(&ran.stdout, "Finished game").len()), (1, 4));
    assert_has(&ran.stderr, "book.epd:2");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_clear_error_and_the_journal_keeps_the_game() {
    let (folder, flags) = (Folder::new(), format!("{SCRIPTS} nodes=1 --journal run"));
    for output in ["-pgnout file=/dev/full", "-log file=/dev/full engine=true"] {
        let ran = folder.try_match(&format!("{flags} {output}"));
        assert_eq!(ran.code, 1);
        assert_has(&ran.stderr, "/dev/full: the disk is full");
    }
    let output = folder.play(&format!("{flags} -pgnout games.pgn"));
    assert_eq!((lines_with(&output, "Started").len(), folder.games("games.pgn").len()), (3, 4));
}

#[test]
fn compliance_names_the_step_that_fails() {
    let folder = Folder::new();
    assert_has(&folder.play("--compliance builtin"), "Engine passed all compliance checks.");
    let ran = folder.try_match("--compliance sh engine.sh illegal");
    assert_eq!(ran.code, 1);
    assert_has(&ran.stdout, "Step 6: an info line with a score and a depth: FAILED: the engine answered \"a1h8\"");
}
