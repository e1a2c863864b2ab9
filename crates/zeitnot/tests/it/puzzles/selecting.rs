//! `zeitnot puzzles select`.

use std::io::Write;

use super::{Desk, texts};

fn table() -> String {
    let row = |rating| {
        format!("p{rating},6k1/r4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 20,a7a6 d1d8,{rating},80,90,100,mate mateIn1,,\n")
    };
    (600..700).map(row).collect()
}

fn ratings(desk: &Desk, words: &str) -> Vec<u64> {
    desk.list(words).iter().map(|puzzle| puzzle["rating"].as_u64().unwrap()).collect()
}

#[test]
fn a_compressed_table_is_filtered_and_counted_in_order() {
    let desk = Desk::with("set.csv", &table());
    let file = std::fs::File::create(desk.0.path().join("set.csv.gz")).unwrap();
    flate2::write::GzEncoder::new(file, flate2::Compression::fast()).write_all(table().as_bytes()).unwrap();
    assert_eq!(ratings(&desk, "select set.csv.gz --theme 'mate in 1' --rating 650-660 --count 3"), [650, 651, 652]);
    let [one, same, other] = [1, 1, 2].map(|seed| ratings(&desk, &format!("select set.csv --count 10 --seed {seed}")));
    assert!(one == same && one != other && one.is_sorted() && one.len() == 10 && one[9] > 650, "{one:?} {other:?}");

    let (_, error) = texts(desk.run("select set.csv --theme frok").code(1));
    assert!(error.contains("frok is not one of Zeitnot's themes") && error.contains("fork"), "{error}");
    desk.run("select set.csv --rating 900-800").code(2);
}

#[test]
fn a_worksheet_keeps_its_title_as_text_and_its_answers_for_the_end() {
    let desk = Desk::with("set.csv", &table());
    desk.run("select set.csv --count 7 --title '<b>Tom & Ann' --report sheet.html").success().stdout("");
    let page = desk.read("sheet.html");
    let (questions, answers) = page.split_once("<h2>Answers").unwrap();
    assert!(questions.contains("<h1>&lt;b&gt;Tom &amp; Ann</h1>") && !questions.contains("Rd8"));
    assert_eq!([questions.matches("White to play and mate in 1").count(), questions.matches("<svg").count()], [7, 7]);
    assert_eq!([answers.matches("Rd8#").count(), answers.matches("Rc8#").count()], [7, 7]);
}

#[test]
fn a_worksheet_can_have_white_at_the_bottom_and_a_line_for_the_name_on_each_page() {
    let desk = Desk::with("set.epd", &"r5k1/5ppp/8/8/8/8/5PPP/6K1 b - - bm Ra1#;\n".repeat(10));
    let sheet = |flags: &str| {
        desk.run(&format!("select set.epd --report sheet.html {flags}")).success();
        let page = desk.read("sheet.html");
        // The name of the file in the left corner.
        (page.matches("<span>Name</span>").count(), page.contains("x=\"20\" y=\"333\">a<"))
    };
    assert_eq!(
        [sheet(""), sheet("--per-page 4 --white-at-bottom"), sheet("--per-page 12")],
        [(2, false), (3, true), (1, false)]
    );
    desk.run("select set.epd --report sheet.html --per-page 5").code(2);
}

#[test]
fn the_starter_set_has_forks_for_a_child() {
    let desk = Desk::with("empty", "");
    desk.run("select --theme fork --rating 700-1200 --count 12 -o forks.pgn").success().stderr("");
    assert_eq!(ratings(&desk, "select forks.pgn --theme fork --rating 700-1200").len(), 12);
}
