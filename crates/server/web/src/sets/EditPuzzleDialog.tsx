// Changes a puzzle's position or task. It is solved and checked again first.
import type { Api } from "@lichess-org/chessground/api";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import type { Examined, Former, PuzzleView } from "../api/types";
import { EditorBoard, Palette, type Tool, TurnField } from "../editor/EditorBoard";
import { Dialog, closeDialog } from "../ui/Dialog";
import { other } from "../ui/format";
import { say } from "../ui/toast";
import { TaskField, Verdict } from "./tasks";

interface EditProps {
  puzzle: PuzzleView;
  set: string;
  onChanged: (former: Former[]) => void;
}

export function EditPuzzleDialog({ puzzle, set, onChanged }: EditProps) {
  const [{ variant, fen, turn: solver }, ground] = [puzzle.board, useRef<Api>()];
  const [firstPlacement = "", , ...rest] = fen.split(" ");
  const [placement, setPlacement] = useState(firstPlacement);
  const [turn, setTurn] = useState(solver);
  const [task, setTask] = useState(puzzle.goal === "Win" ? null : puzzle.goal);
  const [tool, setTool] = useState<Tool>("move");
  const [failed, setFailed] = useState<Examined>();
  const save = async () => {
    const checked = await call("editor/check", { variant, fen: [placement, turn[0], ...rest].join(" ") });
    if (checked.problem) throw new Error(checked.problem);
    const result = await call("puzzles/add", { start: { variant, fen: checked.fen }, task, set, replaces: puzzle.id });
    setFailed(result.is_added ? undefined : result);
    if (!result.is_added) return;
    onChanged(result.former);
    say(result.finding);
    closeDialog();
  };
  const tools = { ground, variant, value: tool, onChange: setTool };
  return (
    <Dialog title="Edit the puzzle" action="Solve, check and save" onSubmit={save} staysOpen>
      <div class="stack small-editor">
        <Palette color={other(solver)} {...tools} />
        <EditorBoard {...{ ground, placement, variant, tool }} orientation={solver} onChange={setPlacement} />
        <Palette color={solver} {...tools} />
      </div>
      <div class="row">
        <TurnField value={turn} onChange={setTurn} />
        <TaskField value={task} onChange={setTask} />
      </div>
      {failed && <Verdict result={failed} done="Saved" />}
    </Dialog>
  );
}
