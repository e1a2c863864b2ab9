//! What the library's games say of one player, and that player's repertoires.

mod export;
pub mod player;
pub mod repertoires;
