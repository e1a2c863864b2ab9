// A puzzle as a diagram, for the coach.
import type { ComponentChildren } from "preact";
import type { PuzzleView } from "../api/types";
import { Board } from "../board/Board";
import { sentence } from "../ui/format";

export function PuzzleFigure({ puzzle, children }: { puzzle: PuzzleView; children?: ComponentChildren }) {
  return (
    <figure>
      <Board view={puzzle.board} orientation={puzzle.board.turn} isSmall />
      <figcaption>
        <strong>{puzzle.task}</strong>
        <small>{puzzle.solution}</small>
        <small>{sentence([...puzzle.themes, `rated ${puzzle.rating}`].join(", "))}</small>
        {puzzle.flaw && <small class="problem">{sentence(puzzle.flaw)}</small>}
        {children}
      </figcaption>
    </figure>
  );
}
