//! Choosing puzzles by theme and rating.

use std::ops::RangeInclusive;

use crate::Theme;

/// The default lets every puzzle through.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// A puzzle needs a theme from each of these lists.
    pub themes: Vec<Vec<Theme>>,
    pub ratings: Option<RangeInclusive<u32>>,
}

impl Filter {
    pub fn admits(&self, themes: &[Theme], rating: u32) -> bool {
        self.admits_rating(rating) && self.admits_themes(themes)
    }

    pub(crate) fn admits_rating(&self, rating: u32) -> bool {
        self.ratings.as_ref().is_none_or(|ratings| ratings.contains(&rating))
    }

    pub(crate) fn admits_themes(&self, themes: &[Theme]) -> bool {
        self.themes.iter().all(|any| any.iter().any(|wanted| themes.iter().any(|theme| theme.is_like(wanted))))
    }
}
