use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_coach::find::{Entry, Explorer, Filter, Index, Material, OpeningPattern, parse_date, parse_position};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::{Color, Game, Position, San, Variant};

use crate::games;

const GAMES: &str = r#"
[White "Tal, Mihail"] [Black "Smyslov"] [WhiteElo "2600"] [BlackElo "2620"] [Date "1959.09.18"]
1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 1-0
[White "Talbot"] [Black "Tal, Mihail"] [WhiteElo "2000"] [BlackElo "2600"] [Date "1960.01.??"] [TimeControl "300+0"]
1. Nf3 c5 2. e4 d6 3. Bb5+ 0-1
[White "Réti"] [Black "Talbot"] 1. e4 e5 2. f4 exf4 1/2-1/2
[White "Rook"] [FEN "4k3/r7/8/8/8/8/P7/3nK2R w - - 0 1"] 1. Kxd1 Rxa2 2. Rh8+ *"#;

/// The numbers of the games that pass, which a file and an index must agree on.
fn passing(filter: Filter) -> Vec<i64> {
    let (mut index, mut found) = (Index::default(), Vec::new());
    games(GAMES).iter().for_each(|game| index.put(game.number() as i64, 1, Entry::of(game)));
    index.search(&filter, &mut |_, _| true, &mut |hit| found.push(hit.id));
    let in_file = games(GAMES).into_iter().filter(|game| filter.passes(game));
    assert_eq!(found, in_file.map(|game| game.number() as i64).collect::<Vec<_>>());
    found
}

#[test]
fn games_are_picked_by_their_tags() {
    let tal = || Filter { player: Some("tal".into()), ..Filter::default() };
    assert_eq!(passing(tal()), [1, 2]);
    assert_eq!(passing(Filter { colour: Some(Color::Black), ..tal() }), [2]);
    assert_eq!(passing(Filter { result: "win".parse().ok(), ..tal() }), [1, 2]);
    assert_eq!(passing(Filter { player: Some("Talbot".into()), result: "loss".parse().ok(), ..tal() }), [2]);
    assert_eq!(passing(Filter { result: "1/2-1/2".parse().ok(), ..Filter::default() }), [3]);
    assert_eq!(passing(Filter { min_rating: Some(2001), ..Filter::default() }), [1]);
    assert_eq!(passing(Filter { max_rating: Some(2600), ..Filter::default() }), [2]);
    assert_eq!(passing(Filter { until: parse_date("1959").ok(), ..Filter::default() }), [1]);
    assert_eq!(passing(Filter { since: parse_date("1959-09-19").ok(), ..Filter::default() }), [2]);
    assert_eq!(passing(Filter { speed: "blitz".parse().ok(), ..Filter::default() }), [2]);
    assert!(parse_date("2024-13").is_err());
}

#[test]
fn an_opening_is_found_by_its_code_or_by_words_of_its_name() {
    let opening = |text: &str| passing(Filter { opening: Some(text.parse().unwrap()), ..Filter::default() });
    assert_eq!([opening("b90"), opening("Sicilian defence najdorf")], [[1], [1]]);
    assert_eq!([opening("B"), opening("B20-B99"), opening("sicil")], [[1, 2], [1, 2], [1, 2]]);
    assert_eq!([opening("C3"), opening("King’s Gambit"), opening("kings gambit acc")], [[3], [3], [3]]);
    assert!(["B99-B20", "?"].iter().all(|text| text.parse::<OpeningPattern>().is_err()));
}

#[test]
fn material_counts_for_either_colour_but_not_in_the_middle_of_an_exchange() {
    let material = |text: &str| passing(Filter { material: Some(text.parse().unwrap()), ..Filter::default() });
    assert_eq!([material("KRvKR"), material("r+vr+")], [[4], [4]]);
    assert!(material("KRPvKR").is_empty() && material("KRNvKRP").is_empty());
    assert_eq!(material("KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPP"), [3]);
    assert!(["KR", "KXvK", "KKvK", "vK"].iter().all(|text| text.parse::<Material>().is_err()));
}

#[test]
fn the_explorer_counts_each_move_across_transpositions() {
    let position = parse_position("rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -").unwrap();
    let (mut index, mut explorer) = (Index::default(), Explorer::new(&position));
    games(GAMES).iter().for_each(|game| index.put(game.number() as i64, 1, Entry::of(game)));
    let filter = Filter { position: Some(position.clone()), ..Filter::default() };
    index.search(&filter, &mut |_, _| true, &mut |hit| explorer.add(&hit));
    let row = |(played, tally): (_, zeitnot_coach::find::Tally)| {
        (San::from_move(played, &position).to_string(), tally.score(Color::White), tally.mean_rating())
    };
    let rows: Vec<_> = explorer.moves().into_iter().map(row).collect();
    assert_eq!(rows, [("Bb5+".to_owned(), Some(0.0), Some(2000)), ("d4".to_owned(), Some(1.0), Some(2600))]);
    assert_eq!(explorer.total.last_date.unwrap().to_string(), "1960.01.??");
    assert_eq!(explorer.latest().collect::<Vec<_>>(), [(2, 4), (1, 4)]);
}

#[test]
fn an_index_finds_what_looking_at_every_position_finds() {
    let (mut rng, mut index) = (ChaCha8Rng::seed_from_u64(7), Index::default());
    let mut random_game = || {
        let mut game = Game::new(Position::start(Variant::Chess));
        // Few first moves, so that games meet.
        while game.moves().len() < 160 && game.position().count_moves() > 0 {
            let legal = game.position().legal_moves();
            game.play(
                *legal[..if game.moves().len() < 6 { 3.min(legal.len()) } else { legal.len() }]
                    .choose(&mut rng)
                    .unwrap(),
            );
        }
        game
    };
    let all: Vec<_> = (0..150).map(|_| random_game()).collect();
    all.iter().zip(0..).for_each(|(game, id)| index.put(id, 1, Entry::of(&PgnGame::from_game(game))));
    for _ in 0..400 {
        let positions = all.choose(&mut rng).unwrap().positions();
        let reach = rng.random_range(1..=positions.len());
        let wanted = &positions[rng.random_range(0..reach)];
        let first = |game: &Game| game.positions().iter().position(|it| it.key() == wanted.key());
        let expected: Vec<_> = all.iter().zip(0..).filter_map(|(game, id)| Some((id, first(game)?))).collect();
        let (filter, mut found) = (Filter { position: Some(wanted.clone()), ..Filter::default() }, Vec::new());
        index.search(&filter, &mut |_, _| true, &mut |hit| found.push((hit.id, hit.ply)));
        assert_eq!(found, expected, "{wanted}");
    }
}
