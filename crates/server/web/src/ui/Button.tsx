import { LoaderCircle, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { upload } from "../api/client";
import type { Upload } from "../api/types";
import { catalogue } from "../settings/store";
import { classes } from "./format";
import { attempt } from "./toast";

interface ButtonProps {
  icon?: LucideIcon;
  /** `tool` has its words under its icon; `icon` shows only that. */
  look?: "primary" | "danger" | "quiet" | "tool" | "icon";
  label?: string;
  disabled?: boolean;
  isBusy?: boolean;
  submits?: boolean;
  /** While a promise is pending the button is busy, and the user is told if it fails. */
  onClick?: () => unknown;
  children?: ComponentChildren;
}

export function useBusy() {
  const [isBusy, setBusy] = useState(false);
  const run = (work: () => unknown) => {
    const result = isBusy ? undefined : work();
    if (!(result instanceof Promise)) return;
    setBusy(true);
    void attempt(result).then(() => setBusy(false));
  };
  return [isBusy, run] as const;
}

export function Button({ icon, look, label, disabled, isBusy, submits, onClick, children }: ButtonProps) {
  const [isWorking, run] = useBusy();
  const busy = isBusy === true || isWorking;
  const Icon = busy && icon ? LoaderCircle : icon;
  return (
    <button
      type={submits ? "submit" : "button"}
      class={classes("button", look)}
      aria-label={label}
      aria-busy={busy}
      title={label}
      disabled={disabled}
      onClick={onClick && (() => run(onClick))}
    >
      {Icon && <Icon aria-hidden="true" />}
      {children}
    </button>
  );
}

export const largestUpload = () => `${catalogue().largest_upload / 2 ** 30} GiB`;

export function send(file: File) {
  const fits = file.size <= catalogue().largest_upload;
  return fits ? upload(file) : Promise.reject(new Error(`A file may have at most ${largestUpload()}`));
}

/** Asks for a file, and sends it to the server. */
export function FileButton({ onFile, ...props }: ButtonProps & { onFile: (file: Upload) => unknown }) {
  const input = useRef<HTMLInputElement>(null);
  const [isBusy, run] = useBusy();
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const file = currentTarget.files?.[0];
    currentTarget.value = "";
    if (file) run(() => send(file).then(onFile));
  };
  return (
    <>
      <Button {...props} isBusy={isBusy} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={choose} />
    </>
  );
}
