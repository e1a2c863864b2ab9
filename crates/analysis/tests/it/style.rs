//! Style, on famous games and on short ones that can be counted by eye.

use zeitnot_analysis::style::{Measure, PlayerStyle, Tally};
use zeitnot_formats::{Input, pgn};

const OPERA: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5
    10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0\n";
const EVANS: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. b4 Bxb4 5. c3 Ba5 6. d4 d6 7. O-O Bb6 8. h3 Nf6 9. Re1 O-O";

/// Black's style, then White's.
fn styles(games: &str) -> [PlayerStyle; 2] {
    let mut tally = Tally::default();
    for game in pgn::Reader::new(Input::from_text("games", games), |warning| panic!("{warning}")) {
        tally.add(&game.unwrap()).unwrap();
    }
    tally.styles().players.try_into().unwrap()
}

fn counted(player: &PlayerStyle, measure: Measure) -> (u64, u64) {
    (player.measures[&measure].sum, player.measures[&measure].count)
}

fn sacrifices(game: &str) -> Vec<String> {
    let all = styles(game).into_iter().flat_map(|player| player.largest_sacrifices);
    all.map(|noted| format!("{} for {}", noted.offered_by, noted.pawns)).collect()
}

#[test]
fn the_opera_game_is_counted_as_by_eye() {
    let [black, white] = styles(OPERA);
    assert_eq!((counted(&white, Measure::Checks), counted(&black, Measure::Checks)), ((4, 17), (0, 16)));
    // Rxd7 and Bxd7+. By Rd8# so few pieces are left that it is an endgame.
    assert_eq!(counted(&white, Measure::MovesNearKing).0, 2);
    assert_eq!(
        (counted(&white, Measure::WinLength), black.measures[&Measure::WinLength].estimate.known()),
        ((17, 1), None)
    );
    assert_eq!((counted(&white, Measure::LargeSacrifices), counted(&black, Measure::Sacrifices)), ((1, 1), (0, 0)));
    assert_eq!(white.opponents, black.measures);
    assert_eq!(sacrifices(OPERA), ["16. Qb8+ for 9"]);
}

#[test]
fn on_a_board_full_of_queens_no_captures_are_played_out() {
    let fen: zeitnot_rules::Fen = "kr6/rrQqQqQq/1QqQqQqQ/1qQqQqQq/1QqQqQq1/QqQqQq2/qQqQqQRR/6RK w - -".parse().unwrap();
    let (position, _) = fen.to_position(zeitnot_rules::Variant::Chess).unwrap();
    // Nineteen queens stand against nineteen, and three rooks against three.
    assert_eq!(zeitnot_analysis::style::material::settled(&position), 0);
}

#[test]
fn a_player_who_is_measured_alone_has_the_same_figures() {
    let games = format!("[White \"Morphy\"]\n{OPERA}\n{EVANS} 1-0");
    let [all, alone] = [Tally::default(), Tally::of(&|name| name == "Morphy")].map(|mut tally| {
        pgn::Reader::new(Input::from_text("games", &games), drop).for_each(|game| tally.add(&game.unwrap()).unwrap());
        tally.styles()
    });
    let ([_, expected, _], [found]) = (&all.players[..], &alone.players[..]) else { panic!("{all:?} {alone:?}") };
    assert_eq!((&found.measures, &found.opponents), (&expected.measures, &expected.opponents));
    assert_eq!(alone.games, 2);
}

#[test]
fn legals_mate_and_a_gambit_are_sacrifices() {
    let legal = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
    assert_eq!(sacrifices(legal), ["5. Nxe5 for 7"]);
    assert_eq!(sacrifices(&format!("{EVANS} 1/2-1/2")), ["4. b4 for 1"]);
}

#[test]
fn trades_loans_forced_losses_and_lost_games_are_not() {
    for game in [
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. d4 exd4 6. Qxd4 Qxd4 7. Nxd4 Bd7 8. Be3 O-O-O 9. Nd2 1-0",
        "1. d4 d5 2. c4 dxc4 3. Nf3 Nf6 4. e3 e6 5. Bxc4 c5 6. O-O a6 7. a4 Nc6 8. Qe2 Be7 1/2-1/2",
        // The rook was lost to a fork with check.
        "[FEN \"r2qkbnr/pp1ppppp/n7/1N6/5B2/8/PPP1PPPP/R2QKBNR w KQkq - 0 1\"]
         1. e3 Nb8 2. Nc7+ Qxc7 3. Bxc7 e6 4. a3 a6 5. b3 b6 6. c3 h6 7. h3 g6 8. g3 f6 1/2-1/2",
        &format!("{EVANS} 0-1"),
        &format!("{EVANS} *"),
    ] {
        assert_eq!(sacrifices(game), [""; 0], "{game}");
    }
}

#[test]
fn a_trade_counts_for_the_side_that_starts_it() {
    let [black, white] = styles("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. Bxc6 dxc6 *");
    assert_eq!((counted(&white, Measure::TradesTaken), counted(&black, Measure::TradesTaken)), ((1, 2), (0, 0)));
}

#[test]
fn ranks_are_counted_from_each_players_own_side() {
    let [black, white] = styles("1. Nf3 Nf6 2. Ne5 a6 *");
    // Six pieces at home after each move, and the knight.
    assert_eq!((counted(&white, Measure::PieceRank), counted(&black, Measure::PieceRank)), ((20, 14), (18, 14)));
}

#[test]
fn a_storm_needs_two_pawns_on_the_kings_wing() {
    let storms =
        |moves: &str| counted(&styles(&format!("1. d4 Nf6 2. Nc3 g6 3. f3 Bg7 {moves} *"))[1], Measure::PawnStorms).0;
    assert_eq!(storms("4. g4 O-O 5. h4 d6 6. h5"), 1);
    assert_eq!(
        ["4. g4 O-O 5. h4", "4. h4 O-O 5. h5", "4. a4 O-O 5. b4 d6 6. a5", "4. g4 d6 5. h4 c6 6. h5"].map(storms),
        [0; 4]
    );
}

#[test]
fn intervals_are_those_worked_by_hand() {
    let wins = "1. e4 e5 2. d4 1-0\n\n1. e4 e5 2. d4 d6 3. c3 1-0\n\n1. e4 e5 2. d4 d6 3. c3 c6 4. a3 1-0\n\n";
    let [_, white] = styles(&format!("{wins}1. e4 e5 1/2-1/2"));
    let close = |measure, expected: [f64; 2]| {
        let ends = white.measures[&measure].estimate.interval().unwrap().map(|end| Measure::in_unit(measure, end));
        assert!(ends.iter().zip(expected).all(|(end, expected)| (end - expected).abs() < 0.01), "{ends:?}");
    };
    // 3 moves, give or take 4.303 / sqrt(3); and Wilson's interval for 1 in 4.
    close(Measure::WinLength, [1.0, 5.484]);
    close(Measure::EarlyDraws, [4.56, 69.94]);
    assert_eq!(white.measures[&Measure::Checks].estimate.interval(), None);
}
