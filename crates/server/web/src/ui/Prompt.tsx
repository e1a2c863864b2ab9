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

/** The eye gets the moves in SAN, and a screen reader gets them in words. */
function Spoken({ text, variant }: { text: string; variant: string }) {
  const words = spoken(text, variant);
  if (words === text) return <>{text}</>;
  return (
    <>
      <span aria-hidden="true">{text}</span>
      <span class="unseen">{words}</span>
    </>
  );
}

export function Prompt({ side, variant, mood, title, text, children }: PromptProps) {
  const Icon = mood && { good: Check, bad: X }[mood];
  return (
    <section class={classes("status is-over prompt", mood && `is-${mood}`)}>
      <div role="status">
        <span class="emblem">{Icon ? <Icon aria-hidden="true" /> : <PieceIcon role="king" color={side} />}</span>
        <div>
          <h2>
            <Spoken text={title} variant={variant} />
          </h2>
          <p>
            <Spoken text={text} variant={variant} />
          </p>
        </div>
      </div>
      <div class="row">{children}</div>
    </section>
  );
}
