//! Each theme on its textbook case, which must show no other.

use zeitnot_puzzles::Theme;

use crate::puzzles;

#[test]
fn textbook_cases_get_their_themes_and_no_others() {
    for (record, expected) in [
        ("6k1/5ppp/8/8/8/8/8/R5K1 w - - pv Ra8#", "mate mateIn1 backRankMate rookEndgame"),
        ("6k1/8/6K1/8/8/8/8/R7 w - - pv Ra8#", "mate mateIn1 rookEndgame"),
        ("r6k/6pp/7N/3Q4/8/8/8/6K1 w - - pv Qg8+ Rxg8 Nf7#", "mate mateIn2 smotheredMate sacrifice"),
        ("7k/8/6K1/8/8/8/4Q3/n7 w - - pv Qe5+ Kg8 Qg7#", "mate mateIn2"),
        ("r3k3/8/8/3N4/8/8/6PP/4K3 w - - pv Nc7+ Kd7 Nxa8", "fork"),
        ("4k3/8/3p4/4n3/8/8/5P2/4RK2 w - - pv f4 Kd7 fxe5", "pin"),
        ("8/8/8/3k3q/8/8/8/R3K3 w - - pv Ra5+ Kc4 Rxh5", "skewer queenRookEndgame"),
        ("3q2k1/6p1/8/8/8/3B4/8/3RK3 w - - pv Bh7+ Kxh7 Rxd8", "discoveredAttack"),
        ("4k3/8/8/8/q3B3/8/8/4RK2 w - - pv Bc6+ Kd8 Bxa4", "discoveredAttack doubleCheck"),
        ("4k3/8/8/3b4/8/8/8/3RK3 w - - pv Rxd5", "hangingPiece"),
        ("8/1P5k/8/8/8/8/8/4K3 w - - pv b8=Q", "promotion pawnEndgame"),
    ] {
        let themes = puzzles(record).remove(0).themes.into_iter().filter(|theme| *theme != Theme::Endgame);
        assert_eq!(themes.map(|theme| theme.to_string()).collect::<Vec<_>>().join(" "), expected, "{record}");
    }
}

#[test]
fn a_sacrifice_is_rated_above_a_plain_mate() {
    let set = puzzles("6k1/5ppp/8/8/8/8/8/R5K1 w - - pv Ra8#\nkbK5/pp6/1P6/8/8/8/8/R7 w - - pv Ra6 bxa6 b7#");
    assert!(set[0].rating + 300 < set[1].rating, "{} {}", set[0].rating, set[1].rating);
}
