// A position from the server, on which the moves that the server lists can be made.
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BoardView, Side } from "../api/types";
import { settings } from "../settings/store";
import { Ground } from "./Ground";
import { Promotion } from "./Promotion";
import { followPress } from "./gestures";

interface BoardProps {
  view: BoardView;
  orientation: Side;
  shapes?: DrawShape[];
  isSmall?: boolean;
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

export function Board({ view, orientation, shapes = [], isSmall, onMove }: BoardProps) {
  const ground = useRef<Api>();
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
    ground.current?.cancelMove();
    ground.current?.set({
      fen: view.fen,
      turnColor: view.turn,
      check: view.check,
      lastMove: view.last === null ? undefined : squares(view.last),
      movable: { color: canMove ? view.turn : undefined, dests, showDests },
    });
    markOwnPrey();
  }, [view.fen, view.last, canMove, showDests, setbacks]);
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
