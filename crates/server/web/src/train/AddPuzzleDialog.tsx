// Has a position solved and checked, and adds it to a set if it is sound.
import { CircleAlert, CircleCheck, SearchCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { Examined, Start } from "../api/types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Choice, Select, TextField, useForm } from "../ui/fields";
import { capital, classes } from "../ui/format";

const TASKS: Choice<number | null>[] = [
  [null, "Win, or mate"],
  ...[1, 2, 3, 4, 5].map((moves): Choice<number> => [moves, `Mate in ${moves}`]),
];
let lastSet = "My puzzles";

export function AddPuzzleDialog({ start }: { start: Start }) {
  const [puzzle, part] = useForm({ start, set: lastSet, mate_in: null as number | null });
  const [examined, setExamined] = useState<Examined & { form: typeof puzzle }>();
  const result = examined?.form === puzzle ? examined : undefined;
  const names = useCall("sets/list", null).value?.map(({ name }) => name);
  const add = async () => {
    setExamined({ ...(await call("puzzles/add", puzzle)), form: puzzle });
    lastSet = puzzle.set;
  };
  return (
    <Dialog title="Add to a puzzle set">
      <div class="row">
        <TextField label="Set" suggestions={names} {...part("set")} />
        <Select label="Task" choices={TASKS} {...part("mate_in")} />
      </div>
      <Button look="primary" icon={SearchCheck} disabled={result?.is_added} onClick={add}>
        Solve, check and add
      </Button>
      {result && (
        <>
          <p class={classes("verdict", !result.is_added && "problem")} role="status">
            {result.is_added ? <CircleCheck aria-hidden="true" /> : <CircleAlert aria-hidden="true" />}
            {`${result.is_added ? "Added" : "Not added"}. ${capital(result.finding)}.`}
          </p>
          {result.task && <h3>{result.task}</h3>}
          <ul class="problems">
            {result.solutions.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </>
      )}
    </Dialog>
  );
}
