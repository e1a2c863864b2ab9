// Chessground follows the pointer only when a frame is drawn, so on a busy machine it would lose a quick drag or arrow.
import type { Api } from "@lichess-org/chessground/api";
import { getSnappedKeyAtDomPos, whitePov } from "@lichess-org/chessground/board";
import type { NumberPair } from "@lichess-org/chessground/types";
import { distanceSq } from "@lichess-org/chessground/util";

/** Tells a gesture where it ends. A pointer's event comes before the mouse's or the finger's, which chessground acts on. */
export function catchUp(api: Api, { clientX, clientY }: PointerEvent) {
  const { state } = api;
  const end: NumberPair = [clientX, clientY];
  const [drag, shape] = [state.draggable.current, state.drawable.current];
  if (drag) drag.started ||= distanceSq(drag.origPos, end) >= state.draggable.distance ** 2;
  if (!shape) return;
  const square = api.getKeyAtDomPos(end);
  const snaps = square && shape.snapToValidMove;
  shape.mouseSq = snaps ? getSnappedKeyAtDomPos(shape.orig, end, whitePov(state), state.dom.bounds()) : square;
  shape.dest = shape.mouseSq === shape.orig ? undefined : shape.mouseSq;
}
