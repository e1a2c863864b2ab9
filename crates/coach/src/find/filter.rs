//! What is asked of a game. A file's games and a library's pass the same test.

use zeitnot_analysis::names::has_words;
use zeitnot_formats::pgn::{Date, PgnGame};
use zeitnot_rules::{Bitboard, Color, Fen, Position, Role, Variant};

use super::{Entry, Material, OpeningPattern, Sketch, Speed, WantedResult};

/// A game passes if it meets all that is given.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Words of the name.
    pub player: Option<String>,
    /// The player's.
    pub colour: Option<Color>,
    pub result: Option<WantedResult>,
    /// Of both players.
    pub min_rating: Option<u16>,
    pub max_rating: Option<u16>,
    /// A year or a month counts whole.
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub speed: Option<Speed>,
    pub opening: Option<OpeningPattern>,
    pub material: Option<Material>,
    /// In the main line, by any order of moves.
    pub position: Option<Position>,
}

pub fn parse_colour(text: &str) -> Result<Color, &'static str> {
    let known = Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(text));
    known.ok_or("a colour is white or black")
}

pub fn parse_date(text: &str) -> Result<Date, &'static str> {
    // The reader of tags passes over a month or a day that cannot be.
    let parts = text.split(|letter: char| !letter.is_ascii_digit()).filter(|part| !part.is_empty()).count();
    let is_whole = |date: &Date| parts == 1 + usize::from(date.month.is_some()) + usize::from(date.day.is_some());
    Date::parse(text).filter(is_whole).ok_or("write a date as 2024, 2024-05 or 2024-05-31")
}

pub fn parse_position(text: &str) -> Result<Position, String> {
    let fen = text.parse::<Fen>().map_err(|error| error.to_string())?;
    Ok(fen.to_position(Variant::Chess).map_err(|error| error.to_string())?.0)
}

impl Filter {
    /// Why it makes no sense, if it does not.
    pub fn check(&self) -> Result<(), &'static str> {
        let is_personal = matches!(self.result, Some(WantedResult::Win | WantedResult::Loss));
        match (&self.player, self.colour) {
            (None, None) if is_personal => Err("a win or a loss is somebody's: name a player or a colour"),
            _ => Ok(()),
        }
    }

    pub fn is_empty(&self) -> bool {
        let Filter { player, colour, result, min_rating, max_rating, since, until, speed, opening, material, position } =
            self;
        let given = [player.is_some(), colour.is_some(), result.is_some(), min_rating.or(*max_rating).is_some()];
        let more = [since.or(*until).is_some(), speed.is_some(), opening.is_some(), material.is_some()];
        !given.contains(&true) && !more.contains(&true) && position.is_none()
    }

    pub fn passes(&self, pgn: &PgnGame) -> bool {
        let is_player = |name: &String| self.player.as_ref().is_none_or(|wanted| has_words(name, wanted));
        let is_opening = |name: &String| self.opening.as_ref().is_none_or(|wanted| wanted.fits(name));
        self.is_empty() || Sieve::new(self, is_player, is_opening).sift(&Entry::of(pgn)).is_some()
    }
}

/// A filter, ready for many games. Its two functions judge an entry's texts.
pub(super) struct Sieve<'a, P, O> {
    filter: &'a Filter,
    is_player: P,
    is_opening: O,
    target: Option<Target<'a>>,
}

struct Target<'a> {
    position: &'a Position,
    sketch: Sketch,
    unmoved_pawns: Bitboard,
}

impl<'a, P, O> Sieve<'a, P, O> {
    pub fn new(filter: &'a Filter, is_player: P, is_opening: O) -> Self {
        let target = filter.position.as_ref().map(|position| Target {
            position,
            sketch: Sketch::of_structure(position),
            unmoved_pawns: unmoved_pawns(position),
        });
        Sieve { filter, is_player, is_opening, target }
    }

    /// If the game passes, the ply at which it has the position, or else the material, or else 0.
    #[inline]
    pub fn sift<Text>(&self, entry: &Entry<Text>) -> Option<usize>
    where
        P: Fn(&Text) -> bool,
        O: Fn(&Text) -> bool,
    {
        let filter = self.filter;
        let is_theirs = |side: Color| {
            filter.colour.is_none_or(|colour| colour == side)
                && (filter.player.is_none() || (self.is_player)(&entry.names[side.index()]))
                && filter.result.is_none_or(|wanted| entry.outcome == Some(wanted.for_side(side)))
        };
        let is_rated = |rating: &Option<u16>| {
            filter.min_rating.is_none_or(|least| *rating >= Some(least))
                && filter.max_rating.is_none_or(|most| rating.is_some_and(|rating| rating <= most))
        };
        let at_its_end = |date: Date| Date { month: date.month.or(Some(12)), day: date.day.or(Some(31)), ..date };
        let has_heading = self.target.as_ref().is_none_or(|target| entry.sketch.may_hold(&target.sketch))
            && Color::ALL.into_iter().any(is_theirs)
            && entry.ratings.iter().all(is_rated)
            && filter.since.is_none_or(|since| entry.date >= Some(since))
            && filter.until.is_none_or(|until| entry.date.is_some_and(|date| date <= at_its_end(until)))
            && filter.speed.is_none_or(|speed| entry.speed == Some(speed))
            && (filter.opening.is_none() || (self.is_opening)(&entry.opening));
        if !has_heading {
            return None;
        }
        let with_material = filter.material.as_ref().map_or(Some(0), |material| material.first_ply(entry))?;
        self.target.as_ref().map_or(Some(with_material), |target| target.first_ply(entry))
    }
}

impl Target<'_> {
    #[inline]
    fn first_ply<Text>(&self, entry: &Entry<Text>) -> Option<usize> {
        let [rules, own] = [self.position, entry.start()].map(Position::variant);
        if rules != own && !(rules.is_orthodox() && own.is_orthodox()) {
            return None;
        }
        let (key, men) = (self.position.key(), self.position.board().occupied().count());
        // The commonest searches end here for most games, before a position has been copied.
        if entry.start().key() == key {
            return Some(0);
        } else if self.unmoved_pawns.contains(entry.start().move_from_bits(*entry.moves.first()?)?.from()) {
            return None;
        }
        entry.first_ply(|position, _| {
            // No man comes back, and no pawn goes home.
            let is_past =
                || position.board().occupied().count() < men || (self.unmoved_pawns & !unmoved_pawns(position)).any();
            if position.key() == key { Some(true) } else { is_past().then_some(false) }
        })
    }
}

#[inline]
fn unmoved_pawns(position: &Position) -> Bitboard {
    let [white, black] =
        Color::ALL.map(|side| position.board().pieces(side, Role::Pawn) & Bitboard::relative_rank(side, 1));
    white | black
}
