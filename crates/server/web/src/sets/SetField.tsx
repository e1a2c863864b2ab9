// The name of a set to add to, which may be new.
import { signal } from "@preact/signals";
import { useCall } from "../api/hooks";
import { TextField } from "../ui/fields";

/** A coach adds many positions to one set, so every form starts with the last. */
export const setToAddTo = signal("My puzzles");

export function SetField() {
  const names = useCall("sets/list", null).value?.map(({ name }) => name);
  const onChange = (name: string) => (setToAddTo.value = name);
  return <TextField label="Set" required suggestions={names} value={setToAddTo.value} onChange={onChange} />;
}
