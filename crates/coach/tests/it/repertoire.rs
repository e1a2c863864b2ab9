use zeitnot_coach::numbered;
use zeitnot_coach::repertoire::{Leaver, Progress, Repertoire};
use zeitnot_people::{Pool, Situation, Speed};
use zeitnot_rules::Color;

use crate::{games, gather};

const DAY: u64 = 86_400;
/// Its two lines meet after three moves.
const LINES: &str = "1. d4 d5 (1... e6 2. c4 d5 3. Nc3) 2. c4 (2. e4? dxe4 3. Nc3) 2... e6 3. Nc3 Nf6 4. Bg5 *";

fn repertoire(text: &str) -> Repertoire {
    let mut repertoire = Repertoire::new(Color::White);
    games(text).iter().for_each(|game| repertoire.add(game).unwrap());
    repertoire
}

/// Answers all that is asked at that time, and gives the lines. It misses the one that is named, once.
fn sit(repertoire: &Repertoire, progress: &mut Progress, now: u64, missed: Option<&str>) -> Vec<String> {
    let mut asked = Vec::new();
    while let Some(question) = repertoire.question(progress, now) {
        let line = numbered(question.game.moves(), question.game.start());
        let answer = Some(question.answers[0]).filter(|_| missed != Some(&line) || asked.contains(&line));
        assert_eq!(repertoire.answer(progress, question.game.position(), answer, now), Some(answer.is_some()));
        asked.push(line);
    }
    asked
}

#[test]
fn a_position_is_asked_once_however_it_is_reached_and_then_at_growing_gaps() {
    let (repertoire, mut progress) = (repertoire(LINES), Progress::default());
    let asked = sit(&repertoire, &mut progress, 0, Some("1. d4 d5"));
    let met = "1. d4 e6 2. c4 d5";
    assert_eq!(asked, ["", "1. d4 d5", met, &format!("{met} 3. Nc3 Nf6"), "1. d4 e6", "1. d4 d5"]);
    let days: Vec<_> = (0..100).filter(|day| !sit(&repertoire, &mut progress, day * DAY, None).is_empty()).collect();
    assert_eq!(days, [1, 4, 11, 32, 92]);
}

#[test]
fn a_record_of_format_1_is_read_and_a_move_that_is_changed_is_new_again() {
    let progress = Progress::from_json(include_str!("../fixtures/drill-1.json")).unwrap();
    let counts = |text: &str, now| {
        let counts = repertoire(text).counts(&progress, now);
        (counts.new, counts.due)
    };
    assert_eq!([counts("1. d4 *", 0), counts("1. d4 *", DAY), counts("1. e4 *", DAY)], [(0, 0), (0, 1), (1, 0)]);
    assert!(Progress::from_json(r#"{"format": 2}"#).unwrap_err().contains("use a later Zeitnot"));
}

#[test]
fn each_game_is_left_by_whoever_made_its_last_move_out() {
    let played = ["1. d4 d5 2. e4", "1. d4 Nf6", "1. c4 e6 2. d4 d5 3. Nc3 Nf6 4. Bg5 Be7"];
    let own = gather("A", &games(&played.map(|moves| format!("[White \"A\"] {moves} *\n")).concat())).unwrap();
    let checkup = repertoire(LINES).checkup(&own.games, Situation::among(Pool::Lichess, Speed::Blitz, 1500));
    let left: Vec<_> = checkup.games.iter().rev().map(|it| (it.left_by, it.ply, it.expected.join(" "))).collect();
    assert_eq!(
        left,
        [(Leaver::Player, 2, "c4".into()), (Leaver::Opponent, 1, "d5 e6".into()), (Leaver::Nobody, 7, String::new())]
    );
    // These are the commonest replies that it lacks, and the shares of different games cannot add up to more than all.
    for line in ["1. d4 Nf6", "1. d4 d5 2. c4 dxc4"] {
        assert!(checkup.holes[..3].iter().any(|hole| hole.line == line), "{:?}", checkup.holes);
    }
    assert!((0.5..=1.0).contains(&checkup.holes.iter().map(|hole| hole.share).sum::<f32>()));
}
