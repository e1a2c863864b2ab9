//! Pool ratings, against closed forms, the likelihood equations and simulated tournaments.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_stats::GameResult::{self, BlackWins, Draw, WhiteWins};
use zeitnot_stats::tournament::{Anchor, Game, History, Method, Standing, Tally, Tournament, Warning};
use zeitnot_stats::{Sampling, elo_from_score, score_from_elo};

use crate::duels::assert_near;

/// White, Black, and White's wins, draws and losses.
fn tally(pairings: &[(&str, &str, [u64; 3])]) -> Tally {
    let mut tally = Tally::default();
    for &(white, black, counts) in pairings {
        for (result, count) in [WhiteWins, Draw, BlackWins].into_iter().zip(counts) {
            (0..count).for_each(|_| tally.add(&Game::new(white, black, result)));
        }
    }
    tally
}

fn rate(pairings: &[(&str, &str, [u64; 3])]) -> Tournament {
    tally(pairings).tournament(&Method::default())
}

fn anchored(name: &str, elo: f64) -> Method {
    Method { anchor: Some(Anchor { name: name.into(), elo }), ..Method::default() }
}

fn row<'a>(tournament: &'a Tournament, name: &str) -> &'a Standing {
    tournament.players.iter().find(|player| player.name == name).unwrap()
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

fn play(rng: &mut impl Rng, lead: f64, draws: f64) -> GameResult {
    let score = score_from_elo(lead);
    let (draw, roll) = (draws * 4.0 * score * (1.0 - score), rng.random::<f64>());
    [WhiteWins, Draw, BlackWins][usize::from(roll > score - draw / 2.0) + usize::from(roll > score + draw / 2.0)]
}

#[test]
fn fixed_colours_give_the_plain_elo_and_a_warning() {
    let result = tally(&[("A", "B", [4300, 7515, 4181])]).tournament(&anchored("B", 3000.0));
    assert_near(row(&result, "A").elo, 3002.5847, 1e-4);
    assert_near(row(&result, "A").plus.unwrap(), 3.9206, 2e-3);
    assert_eq!((row(&result, "B").elo, row(&result, "B").plus, result.white_edge), (3000.0, Some(0.0), None));
    assert_eq!(result.warnings, [Warning::FixedColours { players: names(&["A", "B"]) }, Warning::WhiteEdgeUnknown]);
}

#[test]
fn two_players_split_their_scores_into_gap_and_edge() {
    let result = rate(&[("A", "B", [50, 40, 10]), ("B", "A", [30, 30, 40])]);
    let (a_white, b_white) = (elo_from_score(0.7), elo_from_score(0.45));
    assert_near(result.white_edge.unwrap().value, (a_white + b_white) / 2.0, 1e-6);
    assert_near(row(&result, "A").elo, (a_white - b_white) / 4.0, 1e-6);
    assert_near(row(&result, "A").opponent_elo, (b_white - a_white) / 4.0, 1e-6);
    let cell = result.crosstable.encounters().next().unwrap();
    assert_eq!((cell.player.as_str(), cell.results.wins, cell.results.draws, cell.results.losses), ("A", 90, 70, 40));
    assert_eq!(result.warnings, []);
}

#[test]
fn each_player_is_expected_to_score_what_they_scored() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let (mut tally, mut games) = (Tally::default(), Vec::new());
    for _ in 0..3000 {
        let white = rng.random_range(0..40);
        let black = (white + rng.random_range(1..6)) % 40;
        let result = play(&mut rng, f64::from(white - black) * 10.0 + 30.0, 0.4);
        games.push([white, black].map(|player| player.to_string()));
        tally.add(&Game::new(&white.to_string(), &black.to_string(), result));
    }
    let result = tally.tournament(&Method::default());
    let edge = result.white_edge.unwrap().value;
    let expected =
        |[white, black]: &[String; 2]| score_from_elo(row(&result, white).elo - row(&result, black).elo + edge);
    for player in &result.players {
        let as_white = games.iter().filter(|game| game[0] == player.name).map(expected);
        let as_black = games.iter().filter(|game| game[1] == player.name).map(|game| 1.0 - expected(game));
        assert_near(as_white.chain(as_black).sum(), player.results.points(), 1e-5);
    }
    let white_points = result.results.white_wins as f64 + result.results.draws as f64 / 2.0;
    assert_near(games.iter().map(expected).sum(), white_points, 1e-5);
}

#[test]
fn intervals_hold_the_true_rating_nineteen_times_in_twenty() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let players = [("A", -150.0), ("B", -50.0), ("C", 20.0), ("D", 180.0)];
    let (mut held, mut edges_held) = (0, 0);
    for _ in 0..200 {
        let mut pairings = Vec::new();
        for (white, black) in players.iter().flat_map(|a| players.iter().map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let mut counts = [0; 3];
            (0..12).for_each(|_| counts[play(&mut rng, white.1 - black.1 + 35.0, 0.45) as usize] += 1);
            pairings.push((white.0, black.0, counts));
        }
        let result = rate(&pairings);
        let holds =
            |&&(name, elo): &&(&str, f64)| (row(&result, name).elo - elo).abs() < row(&result, name).plus.unwrap();
        held += players.iter().filter(holds).count();
        edges_held += usize::from(result.white_edge.is_some_and(|edge| (edge.value - 35.0).abs() < edge.error));
    }
    assert!((740..=780).contains(&held) && (182..=198).contains(&edges_held), "{held} of 800, {edges_held} of 200");
}

#[test]
fn errors_are_binomial_when_nothing_is_drawn_however_few_the_games() {
    let result = tally(&[("A", "B", [1, 0, 1]), ("B", "C", [1, 0, 0])]).tournament(&anchored("B", 0.0));
    assert_near(row(&result, "A").plus.unwrap(), 1.959964 * 400.0 / 10_f64.ln() / 0.5_f64.sqrt(), 1e-3);
}

#[test]
fn a_perfect_score_is_rated_as_if_one_more_game_were_drawn() {
    let result = rate(&[("A", "B", [5, 0, 0]), ("B", "A", [0, 0, 5])]);
    let (a, b) = (row(&result, "A"), row(&result, "B"));
    assert_near(a.elo - b.elo, elo_from_score(10.5 / 11.0), 1e-6);
    assert!(a.plus.is_none() && a.minus.is_some() && b.minus.is_none());
    let expected = [Warning::PerfectScore { players: names(&["A"]) }, Warning::ZeroScore { players: names(&["B"]) }];
    assert_eq!(result.warnings[..2], expected);
}

#[test]
fn a_duel_whose_results_are_all_alike_warns_that_its_error_means_nothing() {
    let warns = |counts| rate(&[("A", "B", counts)]).warnings.contains(&Warning::NoVariance);
    // A perfect score has a warning of its own.
    assert_eq!([[0, 6, 0], [1, 5, 0], [6, 0, 0]].map(warns), [true, false, false]);

    let mut tally = Tally::of(["A", "B"]);
    tally.add(&Game { pair: Some(0), ..Game::new("A", "B", WhiteWins) });
    tally.add(&Game { pair: Some(0), ..Game::new("B", "A", Draw) });
    let warnings = |sampling| tally.tournament(&Method { sampling, ..Method::default() }).warnings;
    assert_eq!([Sampling::Pairs, Sampling::Games].map(|it| warnings(it).contains(&Warning::NoVariance)), [true, false]);
}

#[test]
fn groups_that_never_met_are_ranked_apart() {
    let result = rate(&[("X", "Y", [3, 1, 1]), ("A", "B", [1, 1, 2]), ("B", "C", [2, 1, 1])]);
    let table: Vec<_> = result.players.iter().map(|player| (player.group, player.rank, player.name.as_str())).collect();
    assert_eq!(table, [(1, 1, "B"), (1, 2, "A"), (1, 3, "C"), (2, 1, "X"), (2, 2, "Y")]);
    assert_eq!(result.warnings[0], Warning::Disconnected { groups: vec![names(&["A", "B", "C"]), names(&["X", "Y"])] });
}

#[test]
fn a_group_that_only_beat_the_rest_is_named() {
    let result = rate(&[("A", "B", [1, 1, 1]), ("B", "C", [1, 1, 1]), ("X", "Y", [1, 1, 1]), ("X", "A", [4, 0, 0])]);
    assert_eq!(result.warnings[0], Warning::OneSided { players: names(&["X", "Y"]) });
}

#[test]
fn any_small_pool_gets_finite_ratings() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let names = ["A", "B", "C", "D", "E", "F"];
    for _ in 0..300 {
        let mut tally = Tally::of(["A", "idle"]);
        for _ in 0..rng.random_range(0..9) {
            let [white, black] = [0; 2].map(|_| names[rng.random_range(0..6)]);
            let result = [WhiteWins, WhiteWins, Draw, BlackWins][rng.random_range(0..4)];
            (0..[1, 2, 60][rng.random_range(0..3)]).for_each(|_| tally.add(&Game::new(white, black, result)));
        }
        for player in tally.tournament(&anchored("A", 0.0)).players {
            assert!(player.elo.abs() < 5000.0 && player.plus.or(player.minus).unwrap().is_finite(), "{player:?}");
        }
    }
}

#[test]
fn a_newcomer_joins_the_history_late_and_every_line_ends_at_its_rating() {
    let result = rate(&[("A", "B", [10, 10, 10]), ("C", "A", [2, 8, 1])]);
    let History::Pool(lines) = &result.history else { panic!("three players have a pool's history") };
    for (line, player) in lines.iter().zip(&result.players) {
        assert_eq!((line[0].0, line.last()), (if player.name == "C" { 36 } else { 6 }, Some(&(41, player.elo))));
    }
}

#[test]
fn pairs_are_found_out_of_order_and_history_stays_short() {
    let mut tally = Tally::of(["A", "B"]);
    for pair in (0..10_000).step_by(2) {
        for (pair, white, black, result) in [
            (pair + 1, "B", "A", Draw),
            (pair, "A", "B", WhiteWins),
            (pair + 1, "A", "B", Draw),
            (pair, "B", "A", Draw),
        ] {
            tally.add(&Game { pair: Some(pair), ..Game::new(white, black, result) });
        }
    }
    let result = tally.tournament(&Method { sampling: Sampling::Pairs, ..Method::default() });
    assert_eq!(result.duel.unwrap().pairs, Some([0, 0, 5000, 5000, 0]));
    let History::Duel { moments, .. } = result.history else { panic!("two players have a duel's history") };
    assert!((100..=256).contains(&moments.len()), "{}", moments.len());
    assert_eq!(moments.last().unwrap().games, 20_000);
    assert_near(moments[0].elo.value, elo_from_score(0.625), 1e-9);
}
