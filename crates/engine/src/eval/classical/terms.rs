//! The evaluation's terms, and where each one's weights lie.

/// A run of weights for one idea.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub name: &'static str,
    pub start: usize,
    pub len: usize,
}

macro_rules! terms {
    ($start:expr;) => {
        pub const WEIGHT_COUNT: usize = $start;
    };
    ($start:expr; $(#[$doc:meta])* $name:ident $len:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Term = Term { name: stringify!($name), start: $start, len: $len };
        terms!($name.start + $name.len; $($rest)*);
    };
}

macro_rules! listed_terms {
    ($($(#[$doc:meta])* $name:ident $len:expr,)*) => {
        terms!(0; $($(#[$doc])* $name $len,)*);
        pub const TERMS: &[Term] = &[$($name),*];
    };
}

listed_terms! {
    /// By role.
    MATERIAL 6,
    /// By role, rank from the owner's side, and file from the edge.
    PLACEMENT 6 * 32,
    /// These four go by the number of squares reached that hold no own pawn or king, and that no enemy pawn attacks.
    KNIGHT_MOBILITY 9,
    BISHOP_MOBILITY 14,
    ROOK_MOBILITY 15,
    QUEEN_MOBILITY 28,
    BISHOP_PAIR 1,
    /// For each own pawn on a bishop's colour.
    BISHOP_PAWNS 1,
    /// A knight, then a bishop, that a pawn guards in the enemy's half and no pawn can chase.
    OUTPOST 2,
    /// On a half-open file, then an open one.
    ROOK_FILE 2,
    DOUBLED_PAWN 1,
    ISOLATED_PAWN 1,
    /// These go by rank.
    GUARDED_PAWN 8,
    PAWN_PHALANX 8,
    PASSED_PAWN 8,
    PASSED_PAWN_BLOCKED 8,
    /// By rank, for each king move to the square ahead of the pawn.
    PASSED_PAWN_OWN_KING 8,
    PASSED_PAWN_ENEMY_KING 8,
    /// A passed pawn that the enemy king cannot catch, with no enemy pieces left.
    UNSTOPPABLE_PAWN 1,
    /// For the king's file, then those beside it: the rank of the rearmost own pawn ahead of it, or 0 for none.
    SHELTER 2 * 8,
    /// The same for enemy pawns.
    STORM 2 * 8,
    /// By the attacker's role, for each attacked square next to the enemy king.
    KING_ZONE_ATTACK 6,
    /// By the number of pieces that attack such squares, while their side has its queen.
    KING_ATTACKERS 6,
    /// By role, for a check on a square that the enemy does not attack.
    SAFE_CHECK 6,
    /// These go by the victim's role.
    THREAT_BY_PAWN 6,
    THREAT_BY_MINOR 6,
    THREAT_BY_ROOK 6,
    HANGING 6,
    TEMPO 1,
    /// Only where the last one loses the game: by the number left of Kinglet's pawns, or of Shatranj's men.
    LIVES 9,
}
