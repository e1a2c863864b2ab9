//! Seeded games and composed positions for the other tests.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_rules::{Board, Color, Fen, Game, Position, Role, Square, Variant};

/// Random moves until the game ends.
pub fn game(variant: Variant, seed: u64) -> Game {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Game::new(match variant {
        Variant::Chess960 => Position::chess960(rng.random_range(0..960)).unwrap(),
        _ => Position::start(variant),
    });
    while game.verdict().is_none() {
        let moves = game.position().legal_moves();
        // Chance alone seldom castles or takes en passant.
        let rare = moves.iter().find(|m| m.castling_side().is_some() || m.is_en_passant());
        game.play(*rare.filter(|_| rng.random_bool(0.5)).unwrap_or(&moves[rng.random_range(0..moves.len())]));
    }
    game
}

/// Scattered pieces with whatever rights they allow. These have pins and checks that no game would reach.
pub fn composed(variant: Variant, seed: u64) -> Position {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    loop {
        let mut board = Board::empty();
        let mut put = |file, rank, role: Role, color| {
            board.set(Square::new(file, rank).unwrap().relative_to(color), Some(role.of(color)));
        };
        for _ in 0..rng.random_range(0..24) {
            let (role, color) = (Role::ALL[rng.random_range(0..5)], Color::ALL[rng.random_range(0..2)]);
            let ranks = if role == Role::Pawn { 1..7 } else { 0..8 };
            put(rng.random_range(0..8), rng.random_range(ranks), role, color);
        }
        let (turn, file) = (Color::ALL[rng.random_range(0..2)], rng.random_range(1..7));
        if rng.random_bool(0.5) {
            put(file, 3, Role::Pawn, !turn);
            put(file + 1 - 2 * rng.random_range(0..2), 4, Role::Pawn, turn);
        }
        for color in Color::ALL {
            if rng.random_bool(0.6) {
                put(rng.random_range(0..8), rng.random_range(0..8), Role::King, color);
                continue;
            }
            let is_960 = variant == Variant::Chess960;
            for (usual, role) in [(0, Role::Rook), (7, Role::Rook), (4, Role::King)] {
                put(if is_960 { rng.random_range(0..8) } else { usual }, 0, role, color);
            }
        }
        let passed = Square::new(file, 5).unwrap().relative_to(turn);
        let fen: Fen = format!("{board} {} KQkq {passed}", turn.pick('w', 'b')).parse().unwrap();
        if let Ok((position, _)) = fen.to_position(variant) {
            return position;
        }
    }
}

/// The positions of some games, and fifty composed ones for each game.
pub fn positions(variant: Variant, games: u64) -> impl Iterator<Item = Position> {
    let played = (0..games).flat_map(move |seed| game(variant, seed).positions().to_vec());
    played.chain((0..games * 50).map(move |seed| composed(variant, seed)))
}
