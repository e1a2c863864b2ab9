import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameView } from "../api/types";
import { reveal } from "../board/Stepper";

export function MoveList({ game, ply, onSelect }: { game: GameView; ply: number; onSelect: (ply: number) => void }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(list.current), [ply]);
  return (
    <div ref={list} class="moves" role="group" aria-label="Moves">
      {game.moves.map(({ number, side, san }, index) => (
        <>
          {(side === "white" || index === 0) && <span class="number">{number}</span>}
          <button
            type="button"
            class={`move ${side}`}
            aria-current={index + 1 === ply || undefined}
            onClick={() => onSelect(index + 1)}
          >
            {san}
          </button>
        </>
      ))}
    </div>
  );
}
