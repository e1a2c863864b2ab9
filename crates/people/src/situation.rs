//! Who is playing, and with what on the clocks.

use crate::rows::Blend;

/// The rows of [`Situation::standing`].
pub(crate) const STANDING_ROWS: usize = 28;

/// The slope and the offset that turn a rating there into a skill.
const CHESS_COM: (f32, f32) = (0.777, 581.0);

/// Whose ratings they are. The same number means another strength in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pool {
    Fide,
    Lichess,
    ChessCom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
}

/// In seconds. Each pair is the mover's and then the opponent's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clocks {
    pub left: [f32; 2],
    pub increment: f32,
    pub spending: [Spending; 2],
}

/// How long one player's moves have been taking.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spending {
    /// The last move's seconds, and those of the one before.
    pub(crate) last: [Option<f32>; 2],
    /// A mean of the seconds that favours the latest.
    pub(crate) recent: Option<f32>,
    /// A geometric mean with a longer memory, which one long thought hardly moves.
    pub(crate) usual: Option<f32>,
    total: f32,
    moves: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Situation {
    pub pool: Pool,
    /// Which of the pool's lists the ratings are from. Without clocks, it also stands for the time that there is.
    pub speed: Speed,
    /// The mover's and the opponent's.
    pub ratings: [u32; 2],
    pub clocks: Option<Clocks>,
}

impl Pool {
    pub const ALL: [Pool; 3] = [Pool::Fide, Pool::Lichess, Pool::ChessCom];

    pub fn name(self) -> &'static str {
        zeitnot_engine::POOLS[self as usize]
    }

    pub fn named(name: &str) -> Option<Pool> {
        Pool::ALL.into_iter().find(|pool| pool.name() == name)
    }
}

impl Speed {
    pub const ALL: [Speed; 4] = [Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical];

    pub fn name(self) -> &'static str {
        ["bullet", "blitz", "rapid", "classical"][self as usize]
    }

    /// What that pool calls a game in which each side has that many seconds for 40 moves. FIDE has no bullet.
    pub fn of(pool: Pool, seconds: f32) -> Speed {
        let starts = if pool == Pool::Fide { [0.0, 601.0, 3600.0] } else { [180.0, 480.0, 1500.0] };
        Speed::ALL[crate::rows::band(seconds, &starts)]
    }
}

impl Spending {
    pub fn note(&mut self, seconds: f32) {
        self.last = [Some(seconds), self.last[0]];
        self.recent = Some(self.recent.map_or(seconds, |recent| recent + 0.2 * (seconds - recent)));
        self.usual = Some(self.usual.map_or(seconds + 0.5, |usual| usual * libm::powf((seconds + 0.5) / usual, 0.12)));
        (self.total, self.moves) = (self.total + seconds, self.moves + 1.0);
    }

    /// As if every move had taken that many times as long.
    pub(crate) fn scaled(self, factor: f32) -> Spending {
        let scale = |seconds: Option<f32>| seconds.map(|seconds| factor * seconds);
        let (recent, usual) = (scale(self.recent), scale(self.usual));
        Spending { last: self.last.map(scale), recent, usual, total: factor * self.total, ..self }
    }

    pub(crate) fn mean(&self) -> Option<f32> {
        (self.moves > 0.0).then(|| self.total / self.moves)
    }
}

impl Situation {
    /// Between equals, with no clock to read.
    pub fn among(pool: Pool, speed: Speed, rating: u32) -> Situation {
        Situation { pool, speed, ratings: [rating; 2], clocks: None }
    }

    /// As the opponent sees it.
    pub fn reversed(mut self) -> Situation {
        self.ratings.reverse();
        if let Some(clocks) = &mut self.clocks {
            clocks.left.reverse();
            clocks.spending.reverse();
        }
        self
    }

    /// The same players, rated on chess.com if they are rated by FIDE.
    pub(crate) fn taken_online(self) -> Situation {
        if self.pool == Pool::Fide { self.on_chess_com() } else { self }
    }

    /// The same players with chess.com's ratings.
    pub fn on_chess_com(self) -> Situation {
        let ratings = self.skills().map(|skill| ((skill - CHESS_COM.1) / CHESS_COM.0).max(0.0) as u32);
        Situation { pool: Pool::ChessCom, ratings, ..self }
    }

    /// The kind of game from which the model learned how this one may end. No game at a board came with clocks, so those
    /// serve until a flag is near, and online ones from then on.
    pub(crate) fn as_learned(self) -> Situation {
        let is_calm = |clocks: Clocks| clocks.left[0].min(clocks.left[1]) + 15.0 * clocks.increment >= 20.0;
        match self.clocks {
            Some(clocks) if self.pool == Pool::Fide && is_calm(clocks) => Situation { clocks: None, ..self },
            Some(_) => self.taken_online(),
            None => self,
        }
    }

    /// The same game between equals who would have that rating with FIDE.
    pub fn among_equals_of(self, fide: u32) -> Situation {
        let [least, more] = Situation { ratings: [0, 1000], ..self }.skills();
        let skill = Situation::among(Pool::Fide, self.speed, fide).skills()[0];
        Situation { ratings: [(1000.0 * (skill - least) / (more - least)).round() as u32; 2], ..self }
    }

    pub(crate) fn with_usual_clocks(self, move_number: u32) -> Situation {
        Situation { clocks: Some(self.clocks_at(move_number)), ..self }
    }

    /// Both ratings on one scale, which is that of blitz on Lichess. `docs/methods/people.md` has the sources.
    pub fn skills(&self) -> [f32; 2] {
        let from_chess_com = |rating: f32| CHESS_COM.0 * rating + CHESS_COM.1;
        self.ratings.map(|rating| match (self.pool, self.speed, rating as f32) {
            (Pool::Fide, _, rating) => rating + 150.0,
            (Pool::ChessCom, _, rating) => from_chess_com(rating),
            (Pool::Lichess, Speed::Blitz, rating) => rating,
            (Pool::Lichess, Speed::Bullet, rating) => from_chess_com((rating - 430.0) / 0.820),
            (Pool::Lichess, Speed::Rapid | Speed::Classical, rating) => from_chess_com((rating - 944.0) / 0.618),
        })
    }

    /// How the networks are told of it. Maia counts as a fourth pool, so that its ways are not taken for people's.
    ///
    /// The time that a move took is left out. People think longer in hard positions, so it would seem to do harm.
    pub fn standing(&self, move_number: u32, is_maia: bool) -> Blend {
        let (mut blend, [own, other], clocks) = (Blend::default(), self.skills(), self.clocks_at(move_number));
        let (skill, leisure) =
            ((own.clamp(500.0, 3100.0) - 1700.0) / 600.0, libm::logf(clocks.budget() / 5.0).min(4.0) / 2.0);
        let hurry = (1.0 - clocks.left[0] / (20.0 + 5.0 * clocks.increment)).max(0.0);
        for amount in
            [1.0, skill, leisure, skill * leisure, hurry, skill * hurry, ((other - own) / 400.0).clamp(-2.0, 2.0)]
        {
            blend.amount(amount);
        }
        blend.one(if is_maia { 3 } else { self.pool as usize }, 4);
        blend.amount(if is_maia { skill } else { 0.0 });
        blend.between(own, &[700.0, 1100.0, 1500.0, 1900.0, 2300.0, 2700.0, 3100.0]);
        blend.between(leisure, &[-2.5, -1.5, -0.75, 0.0, 0.75, 2.0]);
        blend.between(clocks.left[1] + 5.0 * clocks.increment, &[0.0, 8.0, 30.0]);
        debug_assert!(blend.next <= STANDING_ROWS);
        blend
    }

    /// The clocks, or else usual ones for the speed at that move.
    pub(crate) fn clocks_at(&self, move_number: u32) -> Clocks {
        self.clocks.unwrap_or_else(|| {
            let (base, increment) = match (self.speed, self.pool) {
                (Speed::Bullet, _) => (60.0, 0.0),
                (Speed::Blitz, _) => (180.0, 2.0),
                (Speed::Rapid, Pool::Fide) => (900.0, 10.0),
                (Speed::Rapid, _) => (600.0, 0.0),
                (Speed::Classical, Pool::Fide) => (5400.0, 30.0),
                (Speed::Classical, _) => (1800.0, 10.0),
            };
            let left = base * (1.0 - move_number as f32 / 50.0).max(0.2);
            Clocks { left: [left; 2], increment, spending: Default::default() }
        })
    }
}

impl Clocks {
    /// The time that the mover has been given so far, as a share of the opponent's. A small difference is none, since
    /// it comes from an increment or a first move that was not timed.
    pub(crate) fn odds(&self) -> f32 {
        let [own, other] = [0, 1].map(|side| (self.left[side] + self.spending[side].total).max(0.1));
        if (own - other).abs() <= 0.1 * own.max(other) + self.increment { 1.0 } else { own / other }
    }

    /// As if each player's time ran that many times as fast.
    pub(crate) fn scaled(self, factors: [f32; 2]) -> Clocks {
        Clocks {
            left: [0, 1].map(|side| factors[side] * self.left[side]),
            increment: factors[0] * self.increment,
            spending: [0, 1].map(|side| self.spending[side].scaled(factors[side])),
        }
    }

    /// The seconds that the mover can afford for a move.
    pub(crate) fn budget(&self) -> f32 {
        (self.left[0] / 30.0 + (0.7 * self.increment).min(self.left[0] / 4.0)).max(0.01)
    }
}
