//! A puzzle's rating, from how often people would find its moves, and from what makes those hard to see.
//!
//! `cargo xtask refit` fits the weights to Lichess's ratings.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use zeitnot_analysis::style::material::{balance, value};
use zeitnot_rules::{Color, Move, Position, Role};

use crate::finders::Finders;
use crate::gain::{is_mate, kept, positions};
use crate::tree::{Branch, main_line, moves_in};
use crate::{Goal, Theme, themes};

pub const TRAITS: usize = 45;

const LOWEST: f64 = 400.0;
const HIGHEST: f64 = 2800.0;
/// Moves beyond these are not looked at.
const MOST_TURNS: usize = 6;

pub(crate) fn rating(start: &Position, goal: Goal, solution: &[Branch]) -> u32 {
    static WEIGHTS: LazyLock<BTreeMap<String, f64>> =
        LazyLock::new(|| serde_json::from_str(include_str!("../difficulty.json")).expect("the weights are numbers"));
    let sum: f64 = traits(start, goal, solution).iter().map(|&(name, value)| WEIGHTS[name] * value).sum();
    (sum.clamp(LOWEST, HIGHEST) / 10.0).round() as u32 * 10
}

/// One of the solver's moves, as a hasty player sees it.
struct Sight {
    role: Role,
    is_check: bool,
    /// In pawns.
    takes: i32,
    /// It seems to lose material.
    is_offer: bool,
    is_backward: bool,
    distance: u8,
    /// The moves that look at least as good, on a log scale.
    rivals: f64,
    replies: u32,
}

impl Sight {
    fn of(position: &Position, played: Move) -> Sight {
        let (after, mover) = (position.after(played), position.turn());
        let now = balance(position, mover);
        // Captures and checks draw the eye, and a move that loses material repels it.
        let appeal = |candidate: Move| {
            let child = position.after(candidate);
            2 * (kept(&child) - now) + 3 * i32::from(child.is_check()) + i32::from(balance(&child, mover) > now)
        };
        let own = if is_mate(&after) { i32::MAX } else { appeal(played) };
        let rivals = position.legal_moves().iter().filter(|&&other| other != played && appeal(other) >= own).count();
        Sight {
            role: position.mover(played),
            is_check: after.is_check(),
            takes: position.captured(played).map_or(0, |victim| value(victim.role)),
            is_offer: kept(&after) < now - 1 && !is_mate(&after),
            is_backward: played.to().relative_to(mover).rank() < played.from().relative_to(mover).rank(),
            distance: played.from().distance(played.to()),
            rivals: (rivals as f64).ln_1p(),
            replies: after.count_moves(),
        }
    }

    fn is_quiet(&self) -> bool {
        !self.is_check && self.takes == 0
    }
}

/// The named numbers whose weighted sum is the rating. The first is the constant, and the solution is not empty.
pub fn traits(start: &Position, goal: Goal, solution: &[Branch]) -> [(&'static str, f64); TRAITS] {
    let (line, finders) = (&main_line(solution), Finders::of(start, solution, MOST_TURNS));
    let all = positions(start, line);
    let turns = all.iter().zip(line).step_by(2).take(MOST_TURNS);
    let sights: Vec<_> = turns.map(|(position, &played)| Sight::of(position, played)).collect();
    let (first, later, last) = (&sights[0], &sights[1..], &sights[sights.len() - 1]);
    let (mates, moves) = if let Goal::Mate(moves) = goal { (true, moves) } else { (false, moves_in(line)) };
    let themes = themes::of_line(start, goal, line);

    let flag = |holds: bool| f64::from(u8::from(holds));
    let log = |count: u32| f64::from(count).ln_1p();
    let has = |theme: Theme| flag(themes.contains(&theme));
    let count = |holds: fn(&Sight) -> bool| log(later.iter().filter(|sight| holds(sight)).count() as u32);
    let checks = start.legal_moves().into_iter().filter(|&played| start.after(played).is_check()).count() as u32;
    let men = |color: Color| start.board().by_color(color).count();
    let (lead, end) = (balance(start, start.turn()), &all[line.len()]);
    let won = if mates { 0 } else { (kept(end) - lead).clamp(0, 9) };
    let changes = line.windows(3).step_by(2).filter(|moves| moves[0].to() != moves[2].from()).count() as u32;
    [
        ("constant", 1.0),
        ("rating_that_finds_it", finders.even_rating() / 1000.0),
        ("surprise_at_1000", finders.surprises(1000).sum::<f64>().sqrt()),
        ("first_surprise_at_1400", finders.surprises(1400).take(1).sum::<f64>().sqrt()),
        ("later_surprise_at_1400", finders.surprises(1400).skip(1).sum::<f64>().sqrt()),
        ("moves", f64::from(moves).ln()),
        ("one_move", flag(moves == 1)),
        // Lichess has next to no wins in one move to fit to, so they are rated as its mates in one are.
        ("mate", flag(mates || moves == 1)),
        ("mate_in_2", flag(mates && moves == 2)),
        ("material_won", f64::from(won) / 3.0),
        ("material_lead", f64::from(lead.clamp(-6, 6)) / 3.0),
        ("men", f64::from(men(Color::White) + men(Color::Black)) / 10.0),
        ("legal_moves", log(start.count_moves())),
        ("checks", log(checks)),
        ("checks_in_a_mate", flag(mates) * log(checks)),
        ("in_check", flag(start.is_check())),
        ("first_checks", flag(first.is_check)),
        ("first_takes", f64::from(first.takes) / 3.0),
        ("first_is_quiet", flag(first.is_quiet())),
        ("first_is_offer", flag(first.is_offer)),
        ("first_goes_back", flag(first.is_backward)),
        ("first_distance", f64::from(first.distance) / 3.0),
        ("first_by_pawn", flag(first.role == Role::Pawn)),
        ("first_by_knight", flag(first.role == Role::Knight)),
        ("first_by_rook", flag(first.role == Role::Rook)),
        ("first_by_queen", flag(first.role == Role::Queen)),
        ("first_by_king", flag(first.role == Role::King)),
        ("first_rivals", first.rivals),
        ("first_replies", log(first.replies)),
        ("later_rivals", later.iter().map(|sight| sight.rivals).sum::<f64>().sqrt()),
        ("later_quiet", count(Sight::is_quiet)),
        ("later_offers", count(|sight| sight.is_offer)),
        ("later_go_back", count(|sight| sight.is_backward)),
        ("changes_of_piece", log(changes)),
        ("last_takes", flag(last.takes > 0)),
        ("last_by_queen", flag(last.role == Role::Queen)),
        ("back_rank_mate", has(Theme::BackRankMate)),
        ("fork", has(Theme::Fork)),
        ("pin", has(Theme::Pin)),
        ("skewer", has(Theme::Skewer)),
        ("discovered_attack", has(Theme::DiscoveredAttack)),
        ("hanging_piece", has(Theme::HangingPiece)),
        ("sacrifice", has(Theme::Sacrifice)),
        ("promotion", has(Theme::Promotion)),
        ("pawn_endgame", has(Theme::PawnEndgame)),
    ]
}
