//! What engines are told of their clocks, and what they are charged.

use super::{Folder, SCRIPTS, assert_has, lines_with};

/// The `go` commands of one game, in order.
fn searches(flags: &str) -> Vec<String> {
    let output = Folder::new().play(&format!("{flags} -rounds 1 -games 1 -debug"));
    lines_with(&output, ": go ").iter().map(|line| line.split_once(": go ").unwrap().1.to_owned()).collect()
}

#[test]
fn a_clock_may_be_all_increment() {
    assert_eq!(searches(&format!("{SCRIPTS} tc=0+500"))[0], "wtime 500000 btime 500000 winc 500000 binc 500000");
}

#[test]
fn a_period_counts_its_moves_down_and_repeats() {
    let searches = searches(&format!("{SCRIPTS} tc=2/10:00"));
    assert_eq!(searches[0], "wtime 600000 btime 600000 movestogo 2");
    assert_eq!(searches.iter().map(|go| go.chars().last().unwrap()).collect::<String>(), "22112211");
}

#[test]
fn a_node_budget_is_shared_out_by_the_stated_rule() {
    // The script uses 100 nodes a move, so White has 3000, 2900, and then 2800 and 2750 besides the increment.
    let searches = searches(&format!("{SCRIPTS} tc=3000n+50n@3"));
    assert_eq!([0, 2, 4, 6].map(|ply| searches[ply].as_str()), ["nodes 100", "nodes 96", "nodes 143", "nodes 141"]);
}

#[test]
fn colours_keep_their_clocks_and_armageddon_scores_a_draw_for_black() {
    let folder = Folder::new();
    let output =
        folder.play(&format!("{SCRIPTS} --white-tc 5m --black-tc 4m --armageddon -rounds 1 -pgnout games.pgn -debug"));
    for white in ["A(0)", "B(1)"] {
        assert_has(&output, &format!(">{white}: go wtime 300000 btime 240000\n"));
    }
    assert_has(&output, "Finished game 2 (B vs A): 0-1 {Draw by 3-fold repetition, which wins for Black}");
    assert_has(&output, "Wins: 1, Losses: 1, Draws: 0");
    for tag in ["Result \"0-1\"", "ResultOnBoard \"1/2-1/2\"", "WhiteTimeControl \"300\"", "BlackTimeControl \"240\""] {
        assert_eq!(lines_with(&folder.read("games.pgn"), &format!("[{tag}]")).len(), 2, "{tag}");
    }
}

#[test]
fn start_up_is_not_charged_to_the_clock() {
    // It takes 6 seconds to start. Whatever its first move then costs, the clock that it is shown is whole.
    let engines = "-engine cmd=sh arg=engine.sh arg=slow-start -engine cmd=sh arg=engine.sh arg=sound";
    let output = Folder::new().play(&format!("{engines} -each tc=600 -rounds 1 -games 1 -maxmoves 1 -debug"));
    let [first, second] = lines_with(&output, ": go ")[..] else { panic!("{output}") };
    assert_has(first, "wtime 600000");
    let left: u64 = second.split(' ').skip_while(|word| *word != "wtime").nth(1).unwrap().parse().unwrap();
    assert!(left > 598_000, "{second}");
}

#[test]
fn an_engine_may_share_out_its_own_nodes_only_if_it_can() {
    let folder = Folder::new();
    let ran = folder.try_match(&format!("{SCRIPTS} tc=9000n nodes-by=engine"));
    assert_eq!((ran.code, ran.stdout.as_str()), (1, ""));
    assert_has(&ran.stderr, "it has no option nodestime");
    folder
        .play("-engine nodes-by=engine -engine -each tc=30000n+100n -maxmoves 20 -rounds 1 -pgnout games.pgn timeleft");
    assert_eq!(lines_with(&folder.read("games.pgn"), "time forfeit").len(), 0);
    assert_has(&folder.read("games.pgn"), "[TimeControl \"30000n+100n\"]");
}

#[test]
fn engines_ponder_in_process_and_as_children() {
    let (folder, ours) = (Folder::new(), env!("CARGO_BIN_EXE_zeitnot"));
    let output = folder.play(&format!(
        "-engine 'option.Search Log=searches' -engine 'cmd={ours}' -each ponder tc=600 depth=4 -maxmoves 15 -rounds 1 \
         -force-concurrency -debug"
    ));
    assert_has(&output, ": go ponder wtime");
    assert_has(&output, ": ponderhit");
    let endings: Vec<_> =
        lines_with(&output, "Finished game").iter().map(|line| line.split_once("): ").unwrap().1).collect();
    assert_eq!(endings, ["1/2-1/2 {Draw by adjudication}"; 2]);
    // Only a wrong guess makes a search that gives none of its 30 moves.
    assert!(folder.read("searches").lines().count() > 30);
}

#[test]
fn levels_are_charged_a_persons_time_so_flags_fall_in_games_that_nobody_waits_for() {
    let level = |seed| {
        format!("-engine cmd=builtin name=L{seed} option.Seed={seed} option.UCI_LimitStrength=true option.UCI_Elo=1500")
    };
    let play = |seed, clock| {
        let folder = Folder::new();
        let output = folder.play(&format!(
            "{} {} -each tc={clock} -rounds 1 -pgnout games.pgn timeleft=true",
            level(seed),
            level(seed + 1)
        ));
        (output, folder.read("games.pgn"))
    };
    // In real time these games would take hours.
    let (_, slow) = play(1, "7200");
    let left = slow.split("tl=").skip(1).map(|rest| rest.split('s').next().unwrap().parse::<f64>().unwrap());
    assert!(left.fold(f64::MAX, f64::min) < 6000.0, "{slow}");
    assert_eq!(play(1, "7200").1.split("tl=").count(), slow.split("tl=").count());
    assert!([1, 3, 5].into_iter().any(|seed| play(seed, "20").0.contains("loses on time")));
}
