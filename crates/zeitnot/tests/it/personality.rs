use crate::zeitnot;

fn stdout(arguments: &[&str], stdin: &str) -> String {
    String::from_utf8(zeitnot().args(arguments).write_stdin(stdin).assert().success().get_output().stdout.clone())
        .unwrap()
}

fn answer(personality: &str, moves: &str) -> String {
    let commands = format!("uci\nsetoption name Personality value {personality}\nsetoption name Seed value 1\n");
    let said = stdout(&[], &format!("{commands}position startpos moves {moves}\ngo depth 3\n"));
    let last_line = said.lines().rfind(|line| line.contains(" pv ")).unwrap_or_default();
    let score: Vec<_> = last_line.split(' ').skip_while(|&word| word != "score").take(3).collect();
    format!("{} {}", said.lines().last().unwrap(), score.join(" "))
}

#[test]
fn a_saved_copy_of_each_listed_personality_plays_as_the_built_in_one() {
    let (folder, list) = (tempfile::tempdir().unwrap(), stdout(&["personality", "list"], ""));
    let mut answers = Vec::new();
    for name in list.lines().skip(1).map(|row| row.split(' ').next().unwrap()) {
        let file = folder.path().join("my copy.toml");
        std::fs::write(&file, stdout(&["personality", "show", name], "")).unwrap();
        answers.push(answer(name, "a2a3 e7e5 e2e4 g8f6 d1h5"));
        assert_eq!(answers.last(), Some(&answer(file.to_str().unwrap(), "a2a3 e7e5 e2e4 g8f6 d1h5")), "{name}");
    }
    answers.dedup();
    assert!(answers.len() >= 6, "{answers:?}");
}

#[test]
fn a_file_of_version_1_opens_with_its_book_and_its_tables() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/personality-v1.toml");
    assert!(answer(file, "h2h4").starts_with("bestmove e7e5"));
    assert!(answer(file, "e2e4").starts_with("bestmove b8a6"));
}

#[test]
fn an_unknown_name_is_wrong_usage_and_lists_the_known_ones() {
    let output = zeitnot().args(["personality", "show", "tal"]).assert().code(2).get_output().clone();
    assert!(String::from_utf8(output.stderr).unwrap().contains("aggressive"));
}
