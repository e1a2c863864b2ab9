// Buttons and keys to step through a game, and to turn the board.
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Repeat2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "../ui/Button";
import { useKeys } from "../ui/keys";

type Step = (() => void) | undefined;

interface StepperProps extends Record<"first" | "back" | "next" | "last" | "flip", Step> {
  children?: ComponentChildren;
}

export function Stepper({ first, back, next, last, flip, children }: StepperProps) {
  useKeys({ Home: first, ArrowLeft: back, ArrowRight: next, End: last, f: flip });
  const buttons = [
    ["First move", ChevronFirst, first],
    ["Previous move", ChevronLeft, back],
    ["Next move", ChevronRight, next],
    ["Last move", ChevronLast, last],
    ["Flip the board", Repeat2, flip],
  ] as const;
  return (
    <div class="stepper">
      {buttons.map(([label, icon, step]) => (
        <Button key={label} look="icon" {...{ label, icon }} disabled={!step} onClick={step} />
      ))}
      {children}
    </div>
  );
}

/** Keeps the current move of a list in view, without scrolling the page. */
export function reveal(list: HTMLElement | null) {
  const current = list?.querySelector<HTMLElement>("[aria-current]");
  if (list) list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 + current.clientHeight / 2 : 0;
}
