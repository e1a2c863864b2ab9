// What a puzzle can ask for, and what its check found.
import { CircleAlert, CircleCheck } from "lucide-preact";
import type { Examined } from "../api/types";
import { type Choice, type Controlled, Select } from "../ui/fields";
import { capital, classes } from "../ui/format";

const TASKS = [
  ...[1, 2, 3, 4, 5].map((moves) => `Mate in ${moves}`),
  ...["Win material", "Save the piece", "Stop the mate", "Draw"],
];

/** With none, the task is to win. */
export function TaskField({ value, onChange }: Controlled<string | null>) {
  const tasks = value === null || TASKS.includes(value) ? TASKS : [...TASKS, value];
  const choices: Choice<string | null>[] = [[null, "Win, or mate"], ...tasks.map((task) => [task, task] as const)];
  return <Select label="Task" {...{ choices, value, onChange }} />;
}

export function Verdict({ result, done = "Added" }: { result: Examined; done?: string }) {
  return (
    <p class={classes("verdict", !result.is_added && "problem")} role="status">
      {result.is_added ? <CircleCheck aria-hidden="true" /> : <CircleAlert aria-hidden="true" />}
      {`${result.is_added ? done : `Not ${done.toLowerCase()}`}. ${capital(result.finding)}.`}
    </p>
  );
}
