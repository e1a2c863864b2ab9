// State that outlasts its screen and a reload, for as long as the tab is open.
import { useState } from "preact/hooks";

export const readKept = <Value>(key: string, otherwise: Value) =>
  (JSON.parse(sessionStorage.getItem(key) ?? "null") as Value | null) ?? otherwise;

export function keep(key: string, value: unknown) {
  sessionStorage.removeItem(key);
  try {
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The browser's room is used up. The value still lasts as long as its screen.
  }
}

export function useKept<Value>(key: string, initial: Value) {
  const [value, setValue] = useState(() => readKept(key, initial));
  const change = (next: Value) => {
    keep(key, next);
    setValue(next);
  };
  return [value, change] as const;
}
