//! Setting up a position in an engine that lacks `setboard`.
//!
//! `edit` only places pieces. The engine then grants castling to each king and rook at home, and allows no capture en
//! passant. So a position with other rights is reached by moves from an earlier one, which is found by taking moves back.

use zeitnot_rules::{Bitboard, Board, CastlingSide, Color, Fen, Game, Move, Position, Role, Square, Variant};

/// The starting array without its castling rights, where every rook is shut in, takes eight.
const MOST_PLIES: usize = 16;
const MOST_STEPS: usize = 200;

/// The commands that place a board's pieces.
pub fn commands(board: &Board) -> Vec<String> {
    let army = |color| {
        board.by_color(color).into_iter().map(|square| {
            let role = board.role_at(square).expect("the square is occupied");
            format!("{}{square}", role.letter().to_ascii_uppercase())
        })
    };
    let word = |word: &str| [word.to_owned()];
    let white = word("edit").into_iter().chain(word("#")).chain(army(Color::White));
    white.chain(word("c")).chain(army(Color::Black)).chain(word(".")).collect()
}

/// What an engine makes of an edited board.
fn edited(board: &Board, turn: Color, variant: Variant) -> Option<Position> {
    let fen: Fen = format!("{board} {} KQkq", turn.pick('w', 'b')).parse().ok()?;
    Some(fen.to_position(variant).ok()?.0)
}

/// The king and the rook of each right to castle.
fn castlers(position: &Position) -> Vec<Bitboard> {
    let rights = Color::ALL.into_iter().flat_map(|color| CastlingSide::ALL.map(|side| (color, side)));
    let squares = |(color, side)| {
        Some(position.board().pieces(color, Role::King) | Bitboard::of(position.castling_rook(color, side)?))
    };
    rights.filter_map(squares).collect()
}

/// A position before the one that is wanted.
struct Earlier {
    position: Position,
    /// The moves from here, the last first.
    moves: Vec<Move>,
    /// The castlers that have still to be seen to move.
    unwanted: Vec<Bitboard>,
}

impl Earlier {
    /// One ply earlier, if the piece on `to` can have come from `from` as a `role`, and taken a `victim`.
    fn take_back(&self, from: Square, to: Square, role: Role, victim: Option<Role>) -> Option<Earlier> {
        let (mut board, mover) = (self.position.board().clone(), !self.position.turn());
        let promotion = board.role_at(to).filter(|&now| now != role);
        board.set(from, Some(role.of(mover)));
        board.set(to, victim.map(|victim| victim.of(!mover)));
        let (position, _) = Fen::from_board(board, mover).to_position(self.position.variant()).ok()?;
        let fits = |played: &Move| (played.from(), played.to(), played.promotion()) == (from, to, promotion);
        let played = position.legal_moves().iter().copied().find(fits)?;
        let unwanted = self.unwanted.iter().copied().filter(|castlers| !castlers.contains(to)).collect();
        Some(Earlier { position, moves: [&self.moves[..], &[played]].concat(), unwanted })
    }

    /// Each way in which the piece on `to` can have come. Only a check can need a capture or a promotion to explain it.
    fn arrivals(&self, to: Square) -> impl Iterator<Item = Earlier> {
        let (board, knight) = (self.position.board(), Some(Role::Knight));
        let role = board.role_at(to).expect("the square is occupied");
        let kinds = [(role, None), (role, knight), (Role::Pawn, None), (Role::Pawn, knight)];
        kinds.into_iter().take(if self.position.is_check() { kinds.len() } else { 1 }).flat_map(
            move |(role, victim)| {
                (!board.occupied()).into_iter().filter_map(move |from| self.take_back(from, to, role, victim))
            },
        )
    }

    /// Roughly the moves that are left to take back: one for a castler with room beside it, and two for the others.
    fn distance(&self) -> usize {
        let empty = !self.position.board().occupied();
        let has_room = |square: Square| {
            let is_beside =
                |other: Square| other.file().abs_diff(square.file()) + other.rank().abs_diff(square.rank()) == 1;
            empty.into_iter().any(is_beside)
        };
        self.unwanted.iter().map(|castlers| if castlers.into_iter().any(has_room) { 1 } else { 2 }).sum()
    }

    fn replay(&self, target: &Position) -> Option<Game> {
        let mut game = Game::new(edited(self.position.board(), self.position.turn(), target.variant())?);
        for &played in self.moves.iter().rev() {
            game.position().is_legal(played).then(|| game.play(played))?;
        }
        (game.position().key() == target.key()).then_some(game)
    }
}

/// A game that `edit` can start, and that ends in `target` with exactly its rights. Mostly it has no moves.
pub fn way_to(target: &Position) -> Option<Game> {
    let unmoved = castlers(target).into_iter().fold(Bitboard::EMPTY, |all, castlers| all | castlers);
    let granted = castlers(&edited(target.board(), target.turn(), target.variant())?);
    let unwanted = granted.into_iter().map(|castlers| castlers & !unmoved).filter(|castlers| castlers.any()).collect();
    let mut first = Earlier { position: target.clone(), moves: Vec::new(), unwanted };
    if let Some(passed) = target.en_passant() {
        let on_rank = |rank| Some(Square::new(passed.file(), rank)?.relative_to(!target.turn()));
        first = first.take_back(on_rank(1)?, on_rank(3)?, Role::Pawn, None)?;
    }
    let mut open = vec![first];
    for _ in 0..MOST_STEPS {
        // The nearest, and of those the longest, since one side may have to mark time while the other makes room.
        let rank = |earlier: &Earlier| (earlier.distance(), MOST_PLIES - earlier.moves.len());
        let next = open.swap_remove((0..open.len()).min_by_key(|&index| rank(&open[index]))?);
        if next.unwanted.is_empty() {
            match next.replay(target) {
                Some(game) => return Some(game),
                None => continue,
            }
        }
        if next.moves.len() < MOST_PLIES {
            let board = next.position.board();
            for to in board.by_color(!next.position.turn()) & !unmoved {
                open.extend(next.arrivals(to));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(fen: &str) -> Position {
        fen.parse::<Fen>().unwrap().to_position(Variant::Chess).unwrap().0
    }

    #[test]
    fn every_set_of_castling_rights_is_reached_even_with_the_rooks_shut_in() {
        for board in ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "r3k2r/8/p7/8/8/P7/8/R3K2R"] {
            for (turn, set) in ["w", "b"].into_iter().flat_map(|turn| (0..16).map(move |set| (turn, set))) {
                let rights: String =
                    "KQkq".char_indices().filter(|(bit, _)| set >> bit & 1 == 1).map(|it| it.1).collect();
                let fen = format!("{board} {turn} {} -", if set == 0 { "-" } else { &rights });
                let way = way_to(&position(&fen)).expect(&fen);
                assert!(way.position().to_string().starts_with(&fen), "{fen}");
                assert_eq!(way.moves().is_empty(), set == 15, "{fen}");
            }
        }
    }

    #[test]
    fn the_positions_of_aimless_games_are_reached() {
        let (mut hard, mut missed) = (0, Vec::new());
        for seed in 0..300 {
            let mut now = Position::start(Variant::Chess);
            for _ in 0..40 {
                let moves = now.legal_moves();
                let Some(choice) = (now.key() >> 8 ^ seed).checked_rem(moves.len() as u64) else { break };
                now.play(moves[choice as usize]);
                match way_to(&now) {
                    Some(way) => hard += usize::from(!way.moves().is_empty()),
                    None => missed.push(now.to_string()),
                }
            }
        }
        assert!(missed.is_empty() && hard > 100, "{hard} {missed:#?}");
    }

    #[test]
    fn a_rook_may_be_shut_in_and_a_check_may_come_of_a_capture_or_a_promotion() {
        for fen in [
            "rnb1k2r/qp1pppbp/2p5/p1Pn4/3NP1p1/N2PB1PP/PPQ2P1R/1R2KB2 b k -",
            "r1bqkb2/1pp1p1r1/2n2pp1/p5Np/P1P1p2n/3K1P2/1P1PQ1P1/RNB2BR1 w - -",
            "1nbqkbnr/1p1pNp2/r1p5/p1P1p2p/2BP4/4PP2/PP4P1/RQB1K1rR w k -",
        ] {
            assert!(way_to(&position(fen)).expect(fen).position().to_string().starts_with(fen));
        }
    }

    #[test]
    fn a_capture_en_passant_comes_of_the_double_step() {
        let way = way_to(&position("4k3/8/8/3pP3/8/8/8/4K3 w - d6")).unwrap();
        assert_eq!((way.start().to_string().as_str(), way.moves().len()), ("4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", 1));
    }

    #[test]
    fn rights_that_no_moves_can_give_are_not_made_up() {
        // On d7 the pawn would have given check, with Black to move.
        assert!(way_to(&position("4k3/8/2K5/3pP3/8/8/8/8 w - d6")).is_none());
    }
}
