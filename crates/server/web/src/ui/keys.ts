// Keys that work anywhere on a screen.
import { useLayoutEffect } from "preact/hooks";

/** By `KeyboardEvent.key`, after `Ctrl+` for Control or Command and then any `Shift+`. Keys that mean something where they are typed are left alone. */
export function useKeys(actions: Record<string, (() => void) | undefined>) {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const action = actions[nameOf(event)];
      if (!action || event.altKey || isTaken(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent) {
  // Whether Shift makes the letter a capital depends on the system.
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}` : key;
}

function isTaken(event: KeyboardEvent) {
  const [{ target }, key] = [event, nameOf(event)];
  if (!(target instanceof Element) || document.querySelector("dialog[open]")) return true;
  if (key === "Ctrl+s") return false;
  if (target.matches(".move-input input:placeholder-shown")) return key.length === 1;
  return target.matches(
    key === "Enter" ? "input, textarea, select, :is(a, button, summary):not(.was-clicked)" : "input, textarea, select",
  );
}

// Enter presses a button that was reached by keyboard, but not the one that the mouse happened to use last.
addEventListener("pointerdown", ({ target }) => {
  const button = target instanceof Element ? target.closest("a, button") : null;
  button?.classList.add("was-clicked");
  button?.addEventListener("blur", () => button.classList.remove("was-clicked"), { once: true });
});
