// A position from the server, on which the moves that the server lists can be made.
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BoardView, Side } from "../api/types";
import { settings } from "../settings/store";
import { playSound } from "../ui/sounds";
import { Ground } from "./Ground";
import { Promotion } from "./Promotion";
import { followPress } from "./gestures";

interface BoardProps {
  view: BoardView;
  orientation: Side;
  shapes?: DrawShape[];
  isSmall?: boolean;
  /** The side that may choose its move while the other is to move. */
  premover?: Side;
  /** Gets illegal moves too, so that the server can say why. Unless the answer is true, the piece goes back. */
  onMove?: (uci: string) => Promise<boolean>;
}

const squares = (uci: string) => [uci.slice(0, 2), uci.slice(2, 4)] as [Key, Key];

export function arrow(uci: string, brush = "green", lineWidth = 10): DrawShape {
  const [orig, dest] = squares(uci);
  return { orig, dest, brush, modifiers: { lineWidth } };
}

/** A sign in the corner of the square that a move went to. `quality` names one of the theme's marks. */
export function badge(uci: string, text: string, quality: string): DrawShape {
  return { orig: squares(uci)[1], label: { text, fill: `var(--badge-${quality})` } };
}

export const answerBadge = (uci: string, isRight: boolean) =>
  isRight ? badge(uci, "✓", "good") : badge(uci, "✕", "blunder");

const plyOf = ({ fen, turn }: BoardView) => 2 * Number(fen.split(" ").at(-1)) + Number(turn === "black");
const menIn = ({ fen }: BoardView) => fen.replace(/ .*|[^a-z]/gi, "").length;

export function Board({ view, orientation, shapes = [], isSmall, premover, onMove }: BoardProps) {
  const [ground, shown] = [useRef<Api>(), useRef(view)];
  const [promotions, setPromotions] = useState<string[]>([]);
  const [setbacks, setSetbacks] = useState(0);
  const canMove = onMove !== undefined && view.moves.length + view.own_captures.length > 0;
  const showDests = settings().shows_moves;

  const submit = (uci: string | undefined) => {
    setPromotions([]);
    const answer = uci === undefined || !onMove ? Promise.resolve(false) : onMove(uci);
    void answer.then((isMade) => isMade || setSetbacks((old) => old + 1));
  };
  const tryMove = (from: Key, to: Key) => {
    const fitting = [...view.moves, ...view.own_captures].filter((uci) => uci.startsWith(from + to));
    if (fitting.length > 1) setPromotions(fitting);
    else if (fitting.length === 1 || settings().explains_illegal_moves) submit(fitting[0] ?? from + to);
  };
  const markOwnPrey = () => {
    const selected = ground.current?.state.selected;
    const prey = view.own_captures.map(squares).filter(([from]) => showDests && from === selected);
    if (ground.current) ground.current.state.highlight.custom = new Map(prey.map(([, to]) => [to, "own-prey"]));
    ground.current?.state.dom.redraw();
  };
  const latest = useRef({ tryMove, markOwnPrey });
  latest.current = { tryMove, markOwnPrey };

  useLayoutEffect(() => {
    const dests = new Map<Key, Key[]>();
    for (const [from, to] of view.moves.map(squares)) dests.set(from, [...(dests.get(from) ?? []), to]);
    setPromotions([]);
    const [before, premove] = [shown.current, ground.current?.state.premovable.current];
    const plies = plyOf((shown.current = view)) - plyOf(before);
    // A piece that is being dragged stays in the hand when the opponent moves.
    if (!premover || plies <= 0) ground.current?.cancelMove();
    ground.current?.set({
      fen: view.fen,
      turnColor: view.turn,
      check: view.check,
      lastMove: view.last === null ? undefined : squares(view.last),
      movable: { color: canMove ? view.turn : premover, dests, showDests },
      premovable: { enabled: premover !== undefined, showDests },
    });
    markOwnPrey();
    if (!isSmall && view.last && (plies === 1 || plies === 2)) {
      playSound(view.check ? "check" : menIn(view) < menIn(before) ? "capture" : "move");
    }
    if (premove && plies > 0 && view.turn === premover) {
      ground.current?.cancelPremove();
      // One that has become illegal is dropped without a word, and a pawn becomes a queen.
      const legal = view.moves.find((uci) => uci.replace(/q$/, "") === premove.join(""));
      if (legal) submit(legal);
    }
  }, [view.fen, view.last, canMove, premover, showDests, setbacks]);
  useLayoutEffect(() => ground.current?.setAutoShapes(shapes), [JSON.stringify(shapes)]);

  return (
    <Ground
      {...{ ground, orientation, isSmall }}
      variant={view.variant}
      fen={view.fen}
      setup={{
        viewOnly: isSmall === true,
        // Chessground calls `after` from a timer, a moment after it has shown the move.
        movable: { free: false, events: { after: (from, to) => latest.current.tryMove(from, to) } },
      }}
      onPress={(square, event, api) => {
        if (canMove)
          followPress({ square, event, api, view, tryMove, onSelection: () => latest.current.markOwnPrey() });
      }}
    >
      {promotions.length > 0 && <Promotion moves={promotions} view={view} onChoose={submit} />}
    </Ground>
  );
}
