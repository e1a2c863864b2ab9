// A feed's work until it is done: its progress, or why it failed.
import type { Remote } from "../api/hooks";
import type { Work } from "../api/types";
import { Meter } from "./blocks";
import { sentence } from "./format";

export const resultOf = <Value,>({ value, isCurrent }: Remote<Work<Value>>) =>
  isCurrent && value?.kind === "done" ? value.value : undefined;

export function Working({ work: { value, error, isCurrent } }: { work: Remote<Work<unknown>> }) {
  if (isCurrent && error) {
    return (
      <p class="problem" role="alert">
        {sentence(error)}
      </p>
    );
  }
  const { done = 0, total = null, note = "" } = isCurrent && value?.kind === "working" ? value : {};
  const counted = done.toLocaleString("en") + (total ? ` of ${total.toLocaleString("en")}` : "");
  return (
    <div class="field">
      <Meter label="Progress" share={total ? done / total : undefined} />
      <small>{note ? `${sentence(note)}: ${counted}` : "Starting…"}</small>
    </div>
  );
}
