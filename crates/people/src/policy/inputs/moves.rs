//! The features of each move, and how it bears on the men.

use zeitnot_engine::gains_at_least;
use zeitnot_rules::{Bitboard, CastlingSide, Move, Piece, Position, Role, Square, attacks};

use super::{FEATURE_ROWS, Inputs, MOVE_ROWS, OFFSETS, View, repeats, taken};
use crate::glance::{Glance, LEADS, LOSSES, MATE};
use crate::policy::attack_map::{AttackMap, mates_in_one, reach};
use crate::rows::{Picks, band, bits};

const GAINS: [i32; 10] = [-150, -60, -20, 10, 35, 70, 130, 250, 450, 1000];

impl View<'_> {
    pub(super) fn add_move(&self, index: usize, inputs: &mut Inputs) {
        let (played, after) = (self.legal[index], self.position.after(self.legal[index]));
        let (from, to) = (played.from(), played.castling_side().map_or(played.to(), |wing| wing.king_target(self.us)));
        let step = Step {
            played,
            from,
            to,
            man: self.position.mover(played).of(self.us),
            map: AttackMap::of(after.board()),
            after,
        };
        let mut picks = Picks::starting_at(MOVE_ROWS);
        self.what_it_does(&step, &mut picks);
        self.what_led_to_it(&step, &mut picks);
        self.what_comes_of_it(&step, &self.glances[index], &mut picks);
        let others = self.men.iter().filter(|other| other.0 != from);
        let role = step.man.role.index();
        picks.any(others.map(|&(at, man)| (role * 12 + self.kind(man)) * OFFSETS + self.offset(to, at)), 72 * OFFSETS);
        debug_assert!(picks.next <= FEATURE_ROWS, "{}", picks.next);
        inputs.moves.push(picks);
        inputs.movers.push(self.men.iter().position(|man| man.0 == from).unwrap_or(0));

        let (seen, lines) = (step.map.reaches[to.index()], reach(step.man, to, Bitboard::EMPTY));
        inputs.move_relations.extend(self.men.iter().map(|&(at, man)| {
            let (before, now) = (self.map.reaches[at.index()], step.map.reaches[at.index()]);
            let tactics = bits([
                man.color == self.us,
                at == from,
                seen.contains(at),
                lines.contains(at),
                self.map.reaches[from.index()].contains(at),
                now.contains(to),
                before.contains(from),
                before != now,
                (seen & now).any(),
            ]);
            [self.offset(to, at) as u16, (OFFSETS + tactics) as u16]
        }));
    }

    fn what_it_does(&self, step: &Step, picks: &mut Picks) {
        let Step { played, from, to, man, ref after, ref map } = *step;
        let (us, role, board) = (self.us, man.role.index(), self.position.board());
        let taken = self.position.captured(played).map_or(0, |taken| taken.role.index() + 1);
        picks.one(role * 64 + self.place(to), 384);
        picks.one(self.place(from) * 64 + self.place(played.to()), 4096);
        picks.one(role * OFFSETS + self.offset(from, to), 6 * OFFSETS);
        picks.one((role * 6 + taken) * 16 + self.map.danger(man, from) * 4 + map.danger(man, to), 576);
        let exchange = [-600, -100, 100, 600].iter().take_while(|&&gain| gains_at_least(self.position, played, gain));
        picks.one((role * 5 + exchange.count()) * 4 + bits([taken > 0, after.is_check()]), 120);
        picks.any(played.promotion().map(|to| usize::from(to == Role::Queen)), 2);
        picks.any(played.castling_side().map(|wing| usize::from(wing == CastlingSide::King)), 2);
        picks.any(played.is_en_passant().then_some(0), 1);
        picks.one(role * 64 + map.roles(!us, to), 384);
        picks.one(role * 64 + map.roles(us, to), 384);
        picks.one(role * 16 + map.count(!us, to) * 4 + map.count(us, to), 96);
        for side in [us, !us] {
            picks.one(self.map.worst_threat(board, side) * 6 + map.worst_threat(after.board(), side), 36);
        }
        let hit = map.reaches[to.index()] & after.board().by_color(!us);
        picks.one(role * 64 + bits(Role::ALL.map(|role| (hit & after.board().by_role(role)).any())), 384);
        picks.one(role * 3 + ((hit & !map.all(!us)).count() as usize).min(2), 18);
        let room = |room: usize| band(room, &[1, 2, 4, 7]);
        picks.one(role * 25 + room(self.map.room(board, man, from)) * 5 + room(map.room(after.board(), man, to)), 150);
        let king = board.pieces(!us, Role::King).first();
        let flights = |map: &AttackMap, king| {
            ((attacks::king(king) & !board.by_color(!us) & !map.all(us)).count() as usize).min(4)
        };
        picks.any(
            king.map(|king| (flights(&self.map, king) * 5 + flights(map, king)) * 2 + usize::from(after.is_check())),
            50,
        );
        picks.any(king.map(|king| role * 64 + step.nearness(king)), 384);
    }

    fn what_led_to_it(&self, step: &Step, picks: &mut Picks) {
        let ([last, own, ..], &Step { from, to, man, .. }) = (self.earlier, step);
        picks.any(last.map(|last| usize::from(taken(self.game, 0) > 0) * 64 + step.nearness(last.to())), 128);
        picks.any(own.map(|own| usize::from(own.from() == to) * 64 + step.nearness(own.to())), 128);
        let meets = |square: Option<Square>| square.is_some_and(|it| step.map.reaches[to.index()].contains(it));
        picks.one(
            man.role.index() * 8 + bits([last.map(Move::to), own.map(Move::to), self.threat.map(Move::to)].map(meets)),
            48,
        );
        // People carry on with what their last move prepared, and seize on what the opponent's has allowed.
        let was_open = |back| {
            let before = self.game.positions().iter().nth_back(back).map(Position::board);
            before.is_some_and(|it| {
                it.piece_at(from) == Some(man) && (reach(man, from, it.occupied()) & !it.by_color(self.us)).contains(to)
            })
        };
        let is_fresh = |back: usize| self.earlier[back].is_some_and(|it| it.from() == to);
        picks.one(man.role.index() * 16 + bits([was_open(1), was_open(2), is_fresh(0), is_fresh(1)]), 96);
        picks.one(self.map_before.danger(man, to) * 4 + self.map.danger(man, to), 16);
        picks.one(repeats(self.game, &step.after) * 11 + band(self.best[1], &LEADS), 33);
    }

    fn what_comes_of_it(&self, step: &Step, glance: &Glance, picks: &mut Picks) {
        let [at_once, settled, threat] = [glance.at_once, glance.settled, glance.threat].map(i32::from);
        // A move that looks best at once and then fails is the kind that people fall for.
        let [first, second] = [self.best[0] - at_once, self.best[1] - settled].map(|loss| band(loss, &LOSSES));
        picks.one(first, 15);
        picks.one(second, 15);
        picks.one(first * 15 + second, 225);
        picks.one(self.glances.iter().filter(|other| other.at_once > glance.at_once).count(), 10);
        picks.one(self.glances.iter().filter(|other| other.settled > glance.settled).count(), 12);
        picks.one(second * 11 + band(self.best[1], &LEADS), 165);
        picks.band(threat - settled, &GAINS);
        picks.band(at_once - settled, &GAINS);
        let threatens_mate = step.after.after_pass().as_ref().is_some_and(mates_in_one);
        picks.one(bits([at_once == MATE, threatens_mate, mates_in_one(&step.after), self.is_mate_threatened]), 16);
        picks.any((at_once == 0 && step.after.count_moves() == 0).then_some(0), 1);
        let reply = step.after.move_from_bits(glance.reply);
        let (taker, victim) =
            (|it| step.after.mover(it).index(), |it| step.after.captured(it).map_or(5, |it| it.role.index()));
        picks.any(reply.map(|it| (taker(it) * 6 + victim(it)) * 2 + usize::from(it.to() == step.to)), 72);
        let visibility = |reply: Move| {
            let is_backward = self.place(reply.to()) / 8 > self.place(reply.from()) / 8;
            let is_last_mover = self.earlier[0].is_some_and(|last| last.to() == reply.from());
            let flags = bits([is_backward, is_last_mover, self.threat == Some(reply), reply.to() == step.to]);
            usize::from(reply.from().distance(reply.to()).min(5) - 1) * 16 + flags
        };
        picks.any(reply.map(visibility), 80);
    }
}

/// A move, and the position that it leads to.
struct Step {
    played: Move,
    from: Square,
    /// In castling, the king's square.
    to: Square,
    man: Piece,
    after: Position,
    map: AttackMap,
}

impl Step {
    /// How far the square is from each end of the move.
    fn nearness(&self, square: Square) -> usize {
        usize::from(self.from.distance(square)) * 8 + usize::from(self.to.distance(square))
    }
}
