//! What the network makes of each square.

use std::sync::LazyLock;

use ndarray::{Array2, Axis};
use zeitnot_rules::{Color, Piece, Role};

use crate::network::{Network, Plan, log_softmax};
use crate::picture::Picture;
use crate::view::{SPAN, View, squares};

/// What a square can hold: nothing, or one of twelve pieces.
pub const CONTENTS: usize = 13;
/// The class of a piece that lies on its side or its head.
pub const TURNED: usize = CONTENTS;
pub const PLAN: &Plan = &[(5, 2, 24), (3, 2, 48), (3, 1, 48), (3, 2, 96), (3, 2, 128), (2, 1, 96), (1, 1, TURNED + 1)];

/// The logarithm of each content's chance.
pub type Odds = [f32; CONTENTS];

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(PLAN, include_bytes!("../weights/squares.zntiles")).expect("the shipped network is sound")
});

pub fn content(class: usize) -> Option<Piece> {
    class.checked_sub(1).map(|index| Role::ALL[index % 6].of(Color::ALL[index / 6]))
}

/// What one look at each square shows.
pub(crate) struct Glance {
    /// How many pieces seem to be the right way up, less those that seem not to be.
    pub uprightness: f32,
    /// It has a clear piece and mostly clear squares, as a table or the dots of a screen do not.
    pub is_board: bool,
}

pub(crate) fn glance(view: &View<'_>) -> Glance {
    const CLEAR: f32 = 0.8;
    const FEWEST_CLEAR: usize = 36;
    let tiles: Vec<_> = squares().map(|centre| view.tile(centre, SPAN)).collect();
    let chances = NETWORK.classify(&tiles).mapv(f32::exp);
    let clear: Vec<_> = chances.outer_iter().filter_map(|row| row.iter().position(|&chance| chance > CLEAR)).collect();
    Glance {
        uprightness: chances.outer_iter().map(|row| 1.0 - row[0] - 2.0 * row[TURNED]).sum(),
        is_board: clear.len() >= FEWEST_CLEAR && clear.iter().any(|class| (1..CONTENTS).contains(class)),
    }
}

/// How alike each two squares look, up to 1 for the same piece. It is the cosine of what the fifth layer makes of them.
pub(crate) fn likeness(view: &View<'_>) -> Array2<f32> {
    let mut features = NETWORK.features(&squares().map(|centre| view.tile(centre, SPAN)).collect::<Vec<_>>(), 5);
    for mut row in features.outer_iter_mut() {
        row /= row.dot(&row).sqrt().max(f32::EPSILON);
    }
    features.dot(&features.t())
}

/// Row by row from the top. Each square is shown several ways, since a strange piece may look familiar in one.
pub(crate) fn odds(view: &View<'_>) -> [Odds; 64] {
    /// How far down the tile is moved, and its zoom.
    const LOOKS: [(f32, f32); 3] = [(0.0, 1.0), (-0.03, 1.08), (0.02, 0.93)];
    /// More squares are empty on a board than in training.
    const EMPTIER: f32 = 1.2;
    let mirrored = |tile: &Picture| Picture::from_fn(tile.width, tile.height, |x, y| tile.get(tile.width - 1 - x, y));
    let mut sum = Array2::zeros((64, TURNED + 1));
    for (down, zoom) in LOOKS {
        let tiles: Vec<_> = squares().map(|[u, v]| view.tile([u, v + down], zoom * SPAN)).collect();
        sum += &(NETWORK.classify(&tiles) + NETWORK.classify(&tiles.iter().map(mirrored).collect::<Vec<_>>()));
    }
    let mut mean = sum.view().split_at(Axis(1), CONTENTS).0.to_owned() / (2 * LOOKS.len()) as f32;
    mean.column_mut(0).mapv_inplace(|odds| odds + EMPTIER);
    let mean = log_softmax(mean);
    std::array::from_fn(|square| std::array::from_fn(|class| mean[[square, class]]))
}
