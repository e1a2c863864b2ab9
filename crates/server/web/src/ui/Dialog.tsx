// A form over the page. One is open at a time.
import { signal } from "@preact/signals";
import { Check, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, useBusy } from "./Button";

const opened = signal<VNode | null>(null);

export const openDialog = (dialog: VNode) => void (opened.value = dialog);
export const closeDialog = () => void (opened.value = null);
export const isDialogOpen = () => opened.value !== null;
export const OpenDialog = () => opened.value;
addEventListener("hashchange", closeDialog);

interface DialogProps {
  title: string;
  /** The words on the button that submits. */
  action?: string;
  isDangerous?: boolean;
  /** The dialog stays open if this fails. */
  onSubmit?: () => unknown;
  /** It stays open after a success too, to show the result. */
  staysOpen?: boolean;
  children?: ComponentChildren;
}

export function Dialog({ title, action, isDangerous, onSubmit, staysOpen, children }: DialogProps) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  const [isBusy, run] = useBusy();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it, and not only removing it, gives the focus back.
    return () => element?.close();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    const own = opened.value;
    run(async () => {
      await onSubmit?.();
      if (opened.value === own && !staysOpen) closeDialog();
    });
  };
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={closeDialog}>
      <form class="stack" onSubmit={submit}>
        <h2 id={id}>{title}</h2>
        {children}
        <footer>
          <Button icon={action ? undefined : X} onClick={closeDialog}>
            {action && !staysOpen ? "Cancel" : "Close"}
          </Button>
          {action && (
            <Button submits icon={Check} isBusy={isBusy} look={isDangerous ? "danger" : "primary"}>
              {action}
            </Button>
          )}
        </footer>
      </form>
    </dialog>
  );
}

export function confirmFirst(title: string, text: string, action: string, onSubmit: () => unknown) {
  openDialog(
    <Dialog {...{ title, action, onSubmit }} isDangerous>
      <p>{text}</p>
    </Dialog>,
  );
}
