//! Reads reports back with an XML parser, which shares nothing with the code that wrote them.

use std::time::Duration;

use maud::Render;
use roxmltree::{Document, Node};
use zeitnot_report::chart::{Bound, Colour, LineChart, Series};
use zeitnot_report::tournament_report;
use zeitnot_stats::GameResult::{self, BlackWins, Draw, WhiteWins};
use zeitnot_stats::tournament::{Game, Method, Tally};
use zeitnot_stats::{Sampling, Sprt};

const AWKWARD: &str = r#"<script>"A" & 'B'</script>"#;

/// The page's body, which has no void elements and so is XML too.
fn body(games: &[(&str, &str, GameResult)], method: &Method) -> String {
    let mut tally = Tally::default();
    for (number, &(white, black, result)) in (0..).zip(games) {
        let mut game = Game { pair: Some(number / 2), ending: AWKWARD, ..Game::new(white, black, result) };
        game.white_effort.add_move(Some(12), Some(500_000), Some(Duration::from_millis(250)));
        tally.add(&game);
    }
    let page = tournament_report(&tally.tournament(method), &[(AWKWARD, AWKWARD.into())]);
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("https:"));
    page[page.find("<body>").unwrap()..page.find("</html>").unwrap()].into()
}

fn elements<'a>(root: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    root.descendants().filter(move |node| node.has_tag_name(tag))
}

fn texts(root: Node, tag: &str) -> Vec<String> {
    elements(root, tag)
        .map(|node| node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect())
        .collect()
}

#[test]
fn a_match_report_has_every_section_and_keeps_names_as_text() {
    let games = [(AWKWARD, "B", WhiteWins), ("B", AWKWARD, Draw)].repeat(3);
    let body = body(&games, &Method { sampling: Sampling::Pairs, sprt: Some(Sprt::default()), anchor: None });
    let page = Document::parse(&body).unwrap();
    let sections =
        ["Ratings", "Crosstable", "Elo over time", "LLR over time", "Pairs", "How games ended", "Depth and speed"];
    assert_eq!(texts(page.root(), "h2"), sections);
    assert_eq!(texts(page.root(), "h1"), [format!("{AWKWARD} vs B")]);
    // A score of 75% is 400 log10(3) Elo.
    assert!(texts(page.root(), "dd").contains(&"+190.8".into()));
    let rows: Vec<_> = elements(page.root(), "tbody").map(|table| texts(table.first_child().unwrap(), "td")).collect();
    assert_eq!(rows[0][..3], ["1", AWKWARD, "95"]);
    assert_eq!(rows[1], ["1", AWKWARD, "", "4½ of 6"]);
    assert_eq!(rows[2], [AWKWARD, "12.0", "2.00 M", "250 ms"]);
}

#[test]
fn no_result_however_odd_puts_nan_or_infinity_on_the_page() {
    let pool = [("A", "B", WhiteWins), ("C", "D", Draw), ("A", "E", BlackWins)];
    for games in [&[][..], &[("A", "A", Draw)], &[("A", "B", Draw); 4], &[("A", "B", WhiteWins); 5], &pool] {
        for sampling in [Sampling::Games, Sampling::Pairs] {
            let body = body(games, &Method { sampling, ..Method::default() });
            assert!(Document::parse(&body).is_ok() && !body.contains("NaN") && !body.contains("inf"), "{body}");
        }
    }
}

#[test]
fn one_pair_of_games_is_not_shown_as_certain() {
    let games = [("A", "B", WhiteWins), ("B", "A", Draw)];
    let body = body(&games, &Method { sampling: Sampling::Pairs, ..Method::default() });
    let figures = texts(Document::parse(&body).unwrap().root(), "dd");
    assert!(figures.contains(&"too few games for an error".into()), "{figures:?}");
    assert!(!figures.iter().any(|text| text.contains(['±', '∞']) || text == "100.0%"), "{figures:?}");
}

#[test]
fn a_line_meets_a_bound_where_their_values_meet() {
    let chart = LineChart {
        series: vec![Series {
            points: vec![(0.0, 0.0), (5.0, f64::NAN), (10.0, 1.0), (40.0, 3.0)],
            ..Series::default()
        }],
        bounds: vec![Bound { y: 3.0, label: "top".into(), colour: Colour::Good }],
        ..LineChart::default()
    };
    let svg = chart.render().into_string();
    let svg = Document::parse(&svg).unwrap();
    let points = elements(svg.root(), "polyline").next().unwrap().attribute("points").unwrap();
    let numbers: Vec<f64> = points.split([' ', ',']).map(|number| number.parse().unwrap()).collect();
    let [x0, y0, x1, y1, x2, y2] = numbers[..] else { panic!("{points}") };
    assert!(((x2 - x0) / (x1 - x0) - 4.0).abs() < 0.01 && ((y0 - y2) / (y0 - y1) - 3.0).abs() < 0.01 && y2 < y0);
    let bound = elements(svg.root(), "line").find(|line| line.attribute("class") == Some("bound")).unwrap();
    assert_eq!(bound.attribute("y1").unwrap().parse(), Ok(y2));
}

#[test]
fn a_chart_as_a_file_is_xml_with_its_own_colours_and_legend() {
    let series = vec![Series { name: AWKWARD.into(), points: vec![(0.0, 1.0), (1.0, 2.0)], band: Vec::new() }];
    let file = LineChart { series, ..LineChart::default() }.to_file();
    let picture = Document::parse(&file).unwrap();
    assert_eq!(picture.root_element().tag_name().namespace(), Some("http://www.w3.org/2000/svg"));
    assert_eq!(texts(picture.root(), "text")[0], AWKWARD);
    let style = &texts(picture.root(), "style")[0];
    assert!(style.contains("--series-0:") && style.contains("svg .line") && !style.contains("body"));
}
