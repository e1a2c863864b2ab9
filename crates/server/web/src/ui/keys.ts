// Keys that work anywhere on a screen.
import { useLayoutEffect } from "preact/hooks";

/** By `KeyboardEvent.key`, after `Ctrl+` for Control or Command and then any `Shift+`. Keys that mean something where they are typed are left alone. */
export function useKeys(actions: Record<string, (() => void) | undefined>) {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const action = actions[nameOf(event)];
      // At a line's end an arrow does nothing, and must not work the control that was clicked instead.
      const isOurs = action ?? (nameOf(event) in actions && event.key.startsWith("Arrow"));
      if (!isOurs || event.altKey || isTaken(event)) return;
      event.preventDefault();
      action?.();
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
  if (target.matches("select, [type=radio], [type=checkbox]"))
    return target !== clicked && !target.matches("[type=checkbox]");
  return (
    target.matches("input, textarea") || (key === "Enter" && target !== clicked && target.matches("a, button, summary"))
  );
}

// A control that was reached by keyboard has its keys, but not the one that the mouse happened to use last.
let clicked: Element | null | undefined;
addEventListener("pointerdown", ({ target }) => {
  const control = target instanceof Element ? target.closest("a, button, select, input, label") : null;
  clicked = control instanceof HTMLLabelElement ? control.control : control;
});
addEventListener("keydown", ({ key }) => key === "Tab" && (clicked = undefined));
