// Has a position solved and checked, and adds it to a set if it is sound.
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Examined, Start } from "../api/types";
import { Problems } from "../library/imports";
import { Dialog } from "../ui/Dialog";
import { SetField, setToAddTo } from "./SetField";
import { TaskField, Verdict } from "./tasks";

export function AddPuzzleDialog({ start }: { start: Start }) {
  const [task, setTask] = useState<string | null>(null);
  const puzzle = { start, task, set: setToAddTo.value };
  const [examined, setExamined] = useState<Examined & { form: string }>();
  const form = JSON.stringify(puzzle);
  const result = examined?.form === form ? examined : undefined;
  const add = async () => setExamined({ ...(await call("puzzles/add", puzzle)), form });
  return (
    <Dialog
      title="Add to a puzzle set"
      action={result?.is_added ? undefined : "Solve, check and add"}
      onSubmit={result?.is_added ? undefined : add}
      staysOpen={!result?.is_added}
    >
      <div class="row">
        <SetField />
        <TaskField value={task} onChange={setTask} />
      </div>
      {result && (
        <>
          <Verdict result={result} />
          {result.task && <h3>{result.task}</h3>}
          <Problems lines={result.solutions} />
        </>
      )}
    </Dialog>
  );
}
