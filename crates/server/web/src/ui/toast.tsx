// One short message at a time, over the page.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../api/client";
import { sentence } from "./format";

const LEAST_MS = 3000;
const MS_A_LETTER = 50;

const shown = signal<{ text: string; isError: boolean } | null>(null);

export function say(text: string, isError = false) {
  const message = (shown.value = { text: sentence(text), isError });
  setTimeout(() => shown.value === message && (shown.value = null), LEAST_MS + MS_A_LETTER * text.length);
}

export const complain = (error: unknown) => say(messageOf(error), true);

/** Says whether the work succeeded. If not, the user has been told why. */
export const attempt = (work: Promise<unknown>) =>
  work.then(
    () => true,
    (error: unknown) => (complain(error), false),
  );

export function Toast() {
  const box = useRef<HTMLDivElement>(null);
  // Showing it afresh puts it above any dialog.
  useLayoutEffect(() => {
    box.current?.togglePopover(false);
    box.current?.togglePopover(true);
  });
  return (
    <div ref={box} class="toasts" role="status" popover="manual">
      {shown.value && <p class={shown.value.isError ? "toast error" : "toast"}>{shown.value.text}</p>}
    </div>
  );
}
