use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use zeitnot_coach::player::{Profile, Scrutiny, Settings};
use zeitnot_people::Scout;
use zeitnot_protocol::Control;
use zeitnot_rules::Outcome;

use crate::{games, gather};

/// What a move may lose, with its chance: mostly little, and now and then a great deal.
const LOSSES: [(f64, f64); 4] = [(0.0, 0.5), (2.0, 0.35), (10.0, 0.12), (40.0, 0.03)];

/// The kinds that are found in a hundred made-up games, in which bad moves are so many times as likely in each phase.
fn findings(seed: u64, factors: [f64; 3]) -> Vec<&'static str> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let own = gather("A", &games(&"[White \"A\"] 1. e4 *\n[Black \"A\"] 1. d4 *\n".repeat(50))).unwrap();
    let moment = |power| LOSSES.iter().map(|(loss, chance)| chance * loss.powi(power)).sum::<f64>();
    let mut scrutiny = || {
        // A bad day makes all of a game's moves worse, which the model does not know.
        let (form, count) = (rng.random_range(0.5..1.5), rng.random_range(15..50));
        let mut one = |number: usize| {
            let phase = (number / 12).min(2);
            let weight =
                |&(loss, chance): &(f64, f64)| if loss < 10.0 { chance } else { chance * form * factors[phase] };
            let own = LOSSES.choose_weighted(&mut rng, weight).unwrap().0;
            let none = json!({ "own": 0, "expected": 0, "variance": 0 });
            let loss = json!({ "own": own, "expected": moment(1), "variance": moment(2) - moment(1).powi(2) });
            let phase = ["opening", "middlegame", "endgame"][phase];
            json!({ "ply": 2 * number, "phase": phase, "chances": 50, "is_short_of_time": false, "losses": [none, loss],
                "accuracy": none, "mistake": none })
        };
        serde_json::from_value(json!({ "moves": Value::from_iter((0..count).map(&mut one)) })).ok()
    };
    let scrutinies: Vec<Option<Scrutiny>> = own.games.iter().map(|_| scrutiny()).collect();
    let profile = Profile::new(&own, &scrutinies, None);
    assert_eq!(profile.games_analysed, 100);
    profile.findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn a_planted_weakness_is_found_alone() {
    let found = (0..20).filter(|&seed| findings(seed, [1.0, 1.0, 3.0]) == ["endgame"]).count();
    assert!(found >= 18, "{found}");
}

#[test]
fn a_player_with_no_weakness_is_told_so_even_if_overrated() {
    for factor in [1.0, 2.0] {
        let told = (0..20).filter(|&seed| findings(seed, [factor; 3]).is_empty()).count();
        assert!(told >= 18, "{told}");
    }
}

#[test]
fn a_missed_fork_is_counted_and_becomes_a_position_to_practise() {
    let text = r#"[White "A"] [FEN "r3k3/5ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 30"] 30. h3 Kd7 0-1"#;
    let (own, settings) = (gather("A", &games(text)).unwrap(), Settings { nodes: 5000, unrated: None });
    let mut play_on = |_: &_, _, _| Ok(Outcome::Draw);
    let scrutiny = Scrutiny::of(&own.games[0], settings, &mut Scout::default(), &mut play_on, &Control::default());
    let profile = Profile::new(&own, &[scrutiny.unwrap()], None);
    let fork = profile.tactics.iter().find(|kind| kind.name == "fork").unwrap().missed;
    assert!((fork.count, fork.own) == (1, 1.0) && fork.expected < 0.3, "{fork:?}");
    assert!(profile.examples[0].better.starts_with("30. Nc7+"));
    assert!(profile.practice().contains("Nc7+"));
}
