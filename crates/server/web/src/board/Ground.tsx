// Chessground in the user's colours, with coordinates and a description for screen readers.
import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import { read } from "@lichess-org/chessground/fen";
import type { Key } from "@lichess-org/chessground/types";
import type { ComponentChildren } from "preact";
import { type MutableRef, useLayoutEffect, useRef } from "preact/hooks";
import type { Side } from "../api/types";
import { settings } from "../settings/store";
import { capital } from "../ui/format";
import { setClasses } from "./PieceIcon";
import { roleName } from "./pieces";
import { catchUp } from "./release";

interface GroundProps {
  ground: MutableRef<Api | undefined>;
  /** What cannot change later. */
  setup: Config;
  variant: string;
  fen: string;
  orientation: Side;
  isSmall?: boolean;
  /** Comes before chessground's own handling. */
  onPress?: (square: Key, event: PointerEvent, ground: Api) => void;
  children?: ComponentChildren;
}

export function Ground({ ground, setup, variant, fen, orientation, isSmall, onPress, children }: GroundProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return undefined;
    const animation = { enabled: !matchMedia("(prefers-reduced-motion)").matches, duration: 160 };
    const common = { coordinates: false, premovable: { enabled: false }, disableContextMenu: true, animation };
    // It shrinks to whole pixels a square, and the coordinates must follow.
    const addDimensionsCssVarsTo = element.current.parentElement ?? undefined;
    const config = { ...common, addDimensionsCssVarsTo, fen, orientation, ...setup };
    const api = (ground.current = Chessground(element.current, config));
    return () => api.destroy();
  }, []);
  useLayoutEffect(() => ground.current?.set({ orientation }), [orientation]);
  const press = (event: PointerEvent) => {
    // Chessground misses a shift of the page that is no scroll and no resize.
    ground.current?.state.dom.bounds.clear();
    const square = ground.current?.getKeyAtDomPos([event.clientX, event.clientY]);
    if (square && ground.current) onPress?.(square, event, ground.current);
  };
  const release = (event: PointerEvent) => ground.current && catchUp(ground.current, event);
  return (
    <div class={`board squares-${settings().board} ${setClasses(variant)}`}>
      <div role="img" aria-label={describe(fen, variant)} onPointerDownCapture={press} onPointerUpCapture={release}>
        <div ref={element} />
        {settings().coordinates && !isSmall && <Coordinates orientation={orientation} />}
      </div>
      {children}
    </div>
  );
}

function Coordinates({ orientation }: { orientation: Side }) {
  const labels = (text: string) => {
    const letters = text.split("");
    return (orientation === "white" ? letters : letters.reverse()).map((letter) => <span key={letter}>{letter}</span>);
  };
  return (
    <>
      <div class="files">{labels("abcdefgh")}</div>
      <div class="ranks">{labels("87654321")}</div>
    </>
  );
}

function describe(fen: string, variant: string) {
  const army = (side: Side) => {
    const own = [...read(fen)].filter(([, piece]) => piece.color === side);
    return `${capital(side)}: ${own.map(([square, { role }]) => `${roleName(role, variant)} ${square}`).join(", ")}.`;
  };
  return `Board. ${army("white")} ${army("black")}`;
}
