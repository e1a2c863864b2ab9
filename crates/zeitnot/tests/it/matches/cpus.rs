//! Timed games need a CPU for each thread that searches.

use super::{Folder, SCRIPTS, assert_has, lines_with};

fn cpus() -> usize {
    std::thread::available_parallelism().unwrap().get()
}

#[test]
fn timed_games_on_too_few_cpus_are_refused_unless_forced() {
    let (folder, games) = (Folder::new(), cpus() + 1);
    let flags = format!("{SCRIPTS} -maxmoves 1 -games 1 -rounds {games} -concurrency {games}");
    let ran = folder.try_match(&format!("{flags} -each tc=600 -pgnout games.pgn --journal run"));
    assert_eq!((ran.code, ran.stdout.as_str(), folder.path("run").exists()), (2, "", false));
    assert_has(&ran.stderr, &format!("need {games} CPUs ({games} at once, on 1 each) but have {}", cpus()));
    for (allowed, played) in
        [("-each tc=600 -force-concurrency", games), ("-each nodes=1", games), ("-each tc=600 -rounds 1", 1)]
    {
        assert_eq!(lines_with(&folder.play(&format!("{flags} {allowed}")), "Finished game").len(), played);
    }
}

#[test]
fn a_game_needs_the_movers_threads_and_those_of_an_engine_that_ponders() {
    let (folder, games) = (Folder::new(), cpus());
    std::fs::copy(super::fixture("xboard.sh"), folder.path("xboard.sh")).unwrap();
    for (first, second, each) in [
        ("option.Threads=3", "option.Threads=2", 3),
        ("option.Threads=3 ponder", "option.Threads=2", 5),
        ("ponder", "ponder", 2),
        ("cmd=sh 'args=xboard.sh san=0' proto=xboard option.cores=4", "", 4),
    ] {
        let flags = format!("-engine {first} -engine {second} -each tc=9 -rounds {games} -concurrency {games}");
        let ran = folder.try_match(&flags);
        assert_has(&ran.stderr, &format!("({games} at once, on {each} each)"));
    }
}

#[test]
fn all_the_cpus_means_as_many_games_as_they_have_room_for() {
    let flags = format!("-engine -engine -each tc=600 depth=1 option.Threads={} -maxmoves 1 -concurrency 0", cpus());
    assert_eq!(Folder::new().json(&flags)["games"], 4);
}

#[test]
fn an_armageddon_in_real_time_is_refused_too() {
    let games = cpus() + 1;
    let ran =
        Folder::new().run(&format!("armageddon test --white 9s --black 9s --literal --games {games} --jobs {games}"));
    assert_eq!(ran.code, 2);
    assert_has(&ran.stderr, "add --force-concurrency");
}
