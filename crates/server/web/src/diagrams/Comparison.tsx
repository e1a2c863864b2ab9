// A picture beside the position that was read from it, with the doubtful squares marked on both.
import type { Api } from "@lichess-org/chessground/api";
import type { Role } from "@lichess-org/chessground/types";
import { useRef, useState } from "preact/hooks";
import type { Side } from "../api/types";
import { PieceIcon } from "../board/PieceIcon";
import { LETTERS, ROLES } from "../board/pieces";
import { EditorBoard, Palette, SIDES, type Tool, TurnField } from "../editor/EditorBoard";
import { Options } from "../ui/fields";
import { classes, other } from "../ui/format";
import { EMPTY, type Reading, cellsOf, placementOf, squareName, update } from "./readings";

/** What was read, and the likeliest others. */
const OFFERED = 4;

function pieceOf(letter: string) {
  const role = ROLES.find((it) => LETTERS[it] === letter.toUpperCase());
  const color: Side = letter === letter.toUpperCase() ? "white" : "black";
  return role && { role, color };
}

function nameOf(letter: string) {
  const piece = pieceOf(letter);
  return piece ? `${piece.color} ${piece.role}` : "empty";
}

function letterOf(tool: Exclude<Tool, "move">) {
  const [color, role] = tool.split(" ") as [Side, Role];
  return tool === "erase" ? EMPTY : color === "white" ? LETTERS[role] : LETTERS[role].toLowerCase();
}

export function Comparison({ reading }: { reading: Reading }) {
  const { id, cells, contents, marked, settled, bottom, turn } = reading;
  const [ground, [tool, setTool]] = [useRef<Api>(), useState<Tool>("move")];
  const put = (index: number, letter: string) =>
    update(id, { cells: cells.map((old, at) => (at === index ? letter : old)), settled: [...settled, index] });
  const next = (index: number) => {
    const all = contents[index] ?? EMPTY;
    return all.charAt((all.indexOf(cells[index] ?? EMPTY) + 1) % all.length);
  };
  const edit = (placement: string) => {
    const edited = cellsOf(placement, bottom);
    update(id, { cells: edited, settled: [...settled, ...marked.filter((index) => edited[index] !== cells[index])] });
  };
  const marks = (isReachable: boolean) =>
    marked.map((index) => (
      <button
        key={index}
        type="button"
        class={classes("doubt", settled.includes(index) && "is-settled")}
        style={{ left: `${12.5 * (index % 8)}%`, top: `${12.5 * Math.floor(index / 8)}%` }}
        title={`Change ${squareName(index, bottom)}`}
        aria-hidden={!isReachable}
        tabIndex={isReachable ? 0 : -1}
        onClick={() => put(index, tool === "move" ? next(index) : letterOf(tool))}
      />
    ));
  const tools = { ground, variant: "chess", value: tool, onChange: setTool };
  const turnRound = (side: Side) => update(id, { bottom: side, turn: reading.isTurnAGuess ? side : turn });
  return (
    <>
      <div class="comparison">
        <div class="pane picture">
          <img src={reading.picture} alt={`The picture of ${reading.place}`} />
          {marks(false)}
        </div>
        <Palette color={other(bottom)} {...tools} />
        <div class="pane">
          <EditorBoard
            {...{ ground, tool }}
            variant="chess"
            placement={placementOf(reading)}
            orientation={bottom}
            onChange={edit}
          />
          {marks(true)}
        </div>
        <Palette color={bottom} {...tools} />
      </div>
      <small>
        {marked.length > 0
          ? "Compare the marked squares. A click on one puts the next likeliest piece there, or you can choose below."
          : "No square is in doubt."}
      </small>
      <div class="doubts">
        {marked.map((index) => (
          <div key={index} role="group" aria-label={squareName(index, bottom)}>
            <strong>{squareName(index, bottom)}</strong>
            {Array.from((contents[index] ?? "").slice(0, OFFERED), (letter) => {
              const piece = pieceOf(letter);
              return (
                <button
                  key={letter}
                  type="button"
                  title={nameOf(letter)}
                  aria-label={nameOf(letter)}
                  aria-pressed={letter === cells[index]}
                  onClick={() => put(index, letter)}
                >
                  {piece && <PieceIcon {...piece} />}
                </button>
              );
            })}
          </div>
        ))}
      </div>
      <div class="row">
        <TurnField
          hint={reading.isTurnAGuess ? "The picture does not show it, so this is a guess." : undefined}
          value={turn}
          onChange={(side) => update(id, { turn: side, isTurnAGuess: false })}
        />
        <Options label="At the bottom" choices={SIDES} value={bottom} onChange={turnRound} />
      </div>
    </>
  );
}
