// Changes to sets, with undo and redo. They outlast the screen, since a puzzle may have gone to another set.
import { signal } from "@preact/signals";
import { call } from "../api/client";
import type { SetChange, Former } from "../api/types";

const [past, future] = [signal<Former[][]>([]), signal<Former[][]>([])];

export function useHistory(onChanged: () => void) {
  const note = (former: Former[]) => {
    [past.value, future.value] = [[...past.value, former], []];
    onChanged();
  };
  const step = (from: typeof past, to: typeof past) => {
    const former = from.value.at(-1);
    if (!former) return undefined;
    return async () => {
      // One that can no longer be undone must not block the earlier ones.
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, await call("sets/change", { kind: "undo", former })];
      onChanged();
    };
  };
  const change = async (wanted: SetChange) => note(await call("sets/change", wanted));
  return { change, note, undo: step(past, future), redo: step(future, past) };
}
