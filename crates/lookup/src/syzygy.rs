//! Probing Syzygy endgame tables.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::ops::Neg;
use std::path::Path;
use std::{env, fs, io};

use shakmaty::Chess;
use shakmaty_syzygy::{AmbiguousWdl, Dtz, MaybeRounded, SyzygyError};
use zeitnot_rules::{CastlingSide, Color, Move, Outcome, Position, Role};

use crate::bridge;

/// Why tables cannot be opened or read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TableError(String);

/// The result with best play, for the side to move. The worst is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// Lost.
    Loss = -2,
    /// Drawn by the fifty-move rule, and lost without it.
    BlessedLoss = -1,
    /// Drawn.
    Draw = 0,
    /// Drawn by the fifty-move rule, and won without it.
    CursedWin = 1,
    /// Won.
    Win = 2,
}

impl Wdl {
    /// The game's result under the fifty-move rule, when it is `turn`'s move.
    pub fn outcome(self, turn: Color) -> Outcome {
        match self {
            Wdl::Win => Outcome::Win(turn),
            Wdl::Loss => Outcome::Win(!turn),
            _ => Outcome::Draw,
        }
    }

    /// Some tables round their distances by a ply. A win that this puts in doubt is not claimed.
    fn certain(wdl: AmbiguousWdl) -> Wdl {
        match wdl {
            AmbiguousWdl::Loss => Wdl::Loss,
            AmbiguousWdl::MaybeLoss | AmbiguousWdl::BlessedLoss => Wdl::BlessedLoss,
            AmbiguousWdl::Draw => Wdl::Draw,
            AmbiguousWdl::CursedWin | AmbiguousWdl::MaybeWin => Wdl::CursedWin,
            AmbiguousWdl::Win => Wdl::Win,
        }
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        [Wdl::Win, Wdl::CursedWin, Wdl::Draw, Wdl::BlessedLoss, Wdl::Loss][(self as i8 + 2) as usize]
    }
}

/// A legal move, and what it leads to for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    /// The move.
    pub played: Move,
    /// The result, given the fifty-move count.
    pub wdl: Wdl,
    /// As [`Tablebase::dtz`], counting this move.
    pub dtz: i32,
}

/// A set of tables, which any number of threads may probe at once.
///
/// A probe gives `None` for a position that the tables do not hold: too many pieces, a missing file, a right to castle,
/// or a variant other than chess and Chess960. It fails only if a file is damaged or cannot be read.
#[derive(Debug)]
pub struct Tablebase {
    tables: shakmaty_syzygy::Tablebase<Chess>,
    files: usize,
}

impl Tablebase {
    /// Finds the tables in some folders, listed as in `PATH`: with `:` between them, or `;` on Windows.
    pub fn open(folders: impl AsRef<OsStr>) -> Result<Tablebase, TableError> {
        let mut found = Tablebase { tables: shakmaty_syzygy::Tablebase::new(), files: 0 };
        for folder in env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()) {
            found.add_folder(&folder)?;
        }
        if found.files == 0 {
            return Err(TableError(format!("{}: no Syzygy table (.rtbw, .rtbz) is there", folders.as_ref().display())));
        }
        Ok(found)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), TableError> {
        let unreadable =
            |error| TableError(format!("{}: cannot read this folder of tables: {error}", folder.display()));
        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let path = entry.map_err(unreadable)?.path();
            match self.tables.add_file(&path) {
                Ok(()) => self.files += 1,
                // Not named like a table.
                Err(error) if error.kind() == io::ErrorKind::InvalidInput => {}
                Err(error) => return Err(TableError(format!("{}: {error}; fetch this table again", path.display()))),
            }
        }
        Ok(())
    }

    /// How many table files were found.
    pub fn files(&self) -> usize {
        self.files
    }

    /// The pieces in the largest table, kings and pawns included.
    pub fn most_pieces(&self) -> u32 {
        self.tables.max_pieces() as u32
    }

    /// A quick test, which touches no file, of whether a probe is worth making.
    #[inline]
    pub fn may_hold(&self, position: &Position) -> bool {
        let may_castle =
            |color| CastlingSide::ALL.into_iter().any(|side| position.castling_rook(color, side).is_some());
        position.board().occupied().count() <= self.most_pieces()
            && position.variant().is_orthodox()
            && !Color::ALL.into_iter().any(may_castle)
    }

    /// The result if the fifty-move count were 0. It needs only the `.rtbw` files, and is the probe for a search.
    pub fn wdl_after_zeroing(&self, position: &Position) -> Result<Option<Wdl>, TableError> {
        let wdl = self.probe(position, |position| self.tables.probe_wdl_after_zeroing(position))?;
        Ok(wdl.map(|wdl| Wdl::certain(wdl.into())))
    }

    /// The result, given the fifty-move count. If that is above 0, a win or a loss needs the `.rtbz` files too.
    pub fn wdl(&self, position: &Position) -> Result<Option<Wdl>, TableError> {
        let (wdl, halfmoves) = (self.wdl_after_zeroing(position)?, position.halfmove_clock());
        if halfmoves == 0 || !matches!(wdl, Some(Wdl::Win | Wdl::Loss)) || position.count_moves() == 0 {
            return Ok(wdl);
        }
        Ok(match self.rounded_dtz(position)?.map(|dtz| within_fifty_moves(dtz, position)) {
            // A look at the moves can settle what rounding leaves open, such as a mate on the hundredth ply.
            Some(wdl) if wdl.is_ambiguous() => self.rank_moves(position)?.and_then(|moves| Some(moves.first()?.wdl)),
            wdl => wdl.map(Wdl::certain),
        })
    }

    /// The plies to a capture, a pawn move or mate that keeps the result: positive if the side to move is winning, and
    /// 0 in a draw. It is beyond 100 where the fifty-move rule spoils the win, and may be one ply short.
    pub fn dtz(&self, position: &Position) -> Result<Option<i32>, TableError> {
        Ok(self.rounded_dtz(position)?.map(|dtz| dtz.ignore_rounding().0))
    }

    /// Every legal move, the best first. Always playing the first wins a won position and holds a drawn one.
    pub fn rank_moves(&self, position: &Position) -> Result<Option<Vec<RankedMove>>, TableError> {
        if !self.may_hold(position) {
            return Ok(None);
        }
        let mut ranked = Vec::new();
        for played in &position.legal_moves() {
            let next = position.after(played);
            let mates = next.is_check() && next.count_moves() == 0;
            let zeroes = position.captured(played).is_some() || position.mover(played) == Role::Pawn;
            let (wdl, dtz) = if mates {
                (Wdl::Win, 1)
            } else if zeroes {
                let Some(wdl) = self.wdl_after_zeroing(&next)? else { return Ok(None) };
                (-wdl, [1, 101, 0, -101, -1][(wdl as i8 + 2) as usize])
            } else {
                let Some(dtz) = self.rounded_dtz(&next)? else { return Ok(None) };
                (-Wdl::certain(within_fifty_moves(dtz, &next)), (-dtz).add_plies(1).ignore_rounding().0)
            };
            ranked.push((mates, RankedMove { played, wdl, dtz }));
        }
        // The least distance is the quickest win, and also the longest loss.
        ranked.sort_by_key(|(mates, ranked)| (Reverse((*mates, ranked.wdl)), ranked.dtz));
        Ok(Some(ranked.into_iter().map(|(_, ranked)| ranked).collect()))
    }

    fn rounded_dtz(&self, position: &Position) -> Result<Option<MaybeRounded<Dtz>>, TableError> {
        self.probe(position, |position| self.tables.probe_dtz(position))
    }

    fn probe<T>(
        &self,
        position: &Position,
        look: impl FnOnce(&Chess) -> Result<T, SyzygyError>,
    ) -> Result<Option<T>, TableError> {
        let position = self.may_hold(position).then(|| bridge::endgame(position)).flatten();
        match position.as_ref().map(look).transpose() {
            Err(error @ SyzygyError::ProbeFailed { .. }) => Err(TableError(format!("Syzygy: {error}"))),
            found => Ok(found.ok().flatten()),
        }
    }
}

fn within_fifty_moves(dtz: MaybeRounded<Dtz>, position: &Position) -> AmbiguousWdl {
    // A FEN's count can be large enough to overflow the sum.
    AmbiguousWdl::from_dtz_and_halfmoves(dtz, position.halfmove_clock().min(101))
}
