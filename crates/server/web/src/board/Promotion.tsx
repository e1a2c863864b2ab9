import { useEffect, useRef } from "preact/hooks";
import type { BoardView } from "../api/types";
import { capital } from "../ui/format";
import { PieceIcon } from "./PieceIcon";
import { LETTERS, ROLES } from "./pieces";

interface PromotionProps {
  /** The moves to choose from, which differ in their last letter. */
  moves: string[];
  view: BoardView;
  onChoose: (uci: string | undefined) => void;
}

export function Promotion({ moves, view, onChoose }: PromotionProps) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector("button")?.focus(), []);
  const cancel = (event: Event) => {
    event.stopPropagation();
    onChoose(undefined);
  };
  return (
    <div
      class="promotion"
      onPointerDown={(event) => event.target === event.currentTarget && cancel(event)}
      onKeyDown={(event) => event.key === "Escape" && cancel(event)}
    >
      <div ref={box} role="group" aria-label="Promote to">
        {ROLES.map((role) => {
          const uci = moves.find((move) => move.endsWith(LETTERS[role].toLowerCase()));
          return (
            uci && (
              <button key={role} type="button" aria-label={capital(role)} onClick={() => onChoose(uci)}>
                <PieceIcon role={role} color={view.turn} variant={view.variant} />
              </button>
            )
          );
        })}
      </div>
    </div>
  );
}
