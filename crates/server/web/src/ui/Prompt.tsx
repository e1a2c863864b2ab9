// What a pupil is to do, or how the last answer went, with the buttons that lead on.
import { Check, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Side } from "../api/types";
import { PieceIcon } from "../board/PieceIcon";
import { spoken } from "../board/spoken";
import { classes } from "./format";

export type Mood = "good" | "bad" | undefined;

interface PromptProps {
  side: Side;
  variant: string;
  mood: Mood;
  title: string;
  text: string;
  children: ComponentChildren;
}

export function Prompt({ side, variant, mood, title, text, children }: PromptProps) {
  const words = spoken(text, variant);
  const Icon = mood && { good: Check, bad: X }[mood];
  return (
    <section class={classes("status is-over prompt", mood && `is-${mood}`)}>
      <div role="status">
        <span class="emblem">{Icon ? <Icon aria-hidden="true" /> : <PieceIcon role="king" color={side} />}</span>
        <div>
          <h2>{title}</h2>
          <p aria-hidden={words !== text}>{text}</p>
          {words !== text && <p class="unseen">{words}</p>}
        </div>
      </div>
      <div class="row">{children}</div>
    </section>
  );
}
