// The gestures that chessground drops: illegal moves, and Selftake's captures of one's own pieces.
// Those captures need a drag or a right click, since a plain click on one's own piece picks that piece up.
import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";
import type { BoardView } from "../api/types";

const RIGHT_BUTTON = 2;

interface Press {
  square: Key;
  event: PointerEvent;
  api: Api;
  view: BoardView;
  tryMove: (from: Key, to: Key) => void;
  /** The selected square may have changed. */
  onSelection: () => void;
}

export function followPress({ square, event, api, view, tryMove, onSelection }: Press) {
  const { selected, pieces, turnColor } = api.state;
  // A move has been made, and the server's answer is on its way.
  if (turnColor !== view.turn) return;
  const isAmong = (moves: string[], from: Key, to: Key) => moves.some((uci) => uci.startsWith(from + to));
  const isOwn = pieces.get(square)?.color === view.turn;
  setTimeout(onSelection);
  if (event.button === RIGHT_BUTTON) {
    if (!selected || !isAmong(view.own_captures, selected, square)) return;
    // Or chessground would start to draw an arrow.
    event.preventDefault();
    tryMove(selected, square);
    return;
  }
  if (selected && !isOwn && !isAmong(view.moves, selected, square)) tryMove(selected, square);
  const ended = new AbortController();
  const release = ({ type, clientX, clientY }: PointerEvent) => {
    ended.abort();
    setTimeout(onSelection);
    const target = type === "pointerup" && isOwn ? api.getKeyAtDomPos([clientX, clientY]) : undefined;
    if (target && target !== square && !isAmong(view.moves, square, target)) tryMove(square, target);
  };
  addEventListener("pointerup", release, { signal: ended.signal });
  addEventListener("pointercancel", release, { signal: ended.signal });
}
