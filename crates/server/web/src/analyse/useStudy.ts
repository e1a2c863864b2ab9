// Opens the game that the address names for analysis, and keeps the address in step with it.
import { useEffect, useRef, useState } from "preact/hooks";
import { call, messageOf } from "../api/client";
import type { Edit, NodeView, ReviewView, Source, Study } from "../api/types";
import { redirect } from "../router";
import { keep, readKept } from "../ui/useKept";
import { Editing } from "./Editing";
import { sourceKey, sourceOf, sourceParts } from "./sources";

export interface Desk {
  /** Changes when another game is opened, but not when this one is first saved. */
  opening: number;
  editing: Editing;
  study: Study;
  node: NodeView;
  select: (at: number) => void;
  edit: (edit: Edit, at?: number) => Promise<boolean>;
  setReview: (review: ReviewView) => void;
}

/** The game that this tab showed last, which outlasts a reload. */
const LAST = "analysed";
const lastShown = () => readKept<{ source: Source; at: number } | null>(LAST, null);
export const lastStudied = () => lastShown()?.source;

const keyOf = (study: Study) => sourceKey(sourceOf(study));

export function useStudy(source: Source): { desk?: Desk; error?: string } {
  const [state, render] = useState<Pick<Desk, "opening" | "editing" | "study">>();
  const [error, setError] = useState<string>();
  const shown = useRef<Editing>();
  const leave = () => {
    void shown.current?.sendTyped();
    shown.current = undefined;
  };
  useEffect(() => leave, []);

  const begin = (study: Study) => {
    const [last, opening] = [lastShown(), performance.now()];
    const at = last && sourceKey(last.source) === keyOf(study) && study.nodes[last.at] ? last.at : 0;
    const editing = new Editing(study, (old) => {
      const [now, last] = [editing.study, lastShown()];
      const isShown = shown.current === editing;
      if (isShown || (last && sourceKey(last.source) === keyOf(old))) {
        keep(LAST, { source: sourceOf(now), at: now.at });
      }
      if (!isShown) return;
      render({ opening, editing, study: now });
      if (keyOf(now) !== keyOf(old)) redirect("analyse", ...sourceParts(sourceOf(now)));
    });
    shown.current = editing;
    editing.amend({ at });
    void editing.sendTyped();
  };

  useEffect(() => {
    if (shown.current && sourceKey(source) === keyOf(shown.current.study)) return undefined;
    let isWanted = true;
    leave();
    call("drafts/open", source).then(
      (study) => isWanted && begin(study),
      (cause: unknown) => {
        if (!isWanted) return;
        keep(LAST, undefined);
        render(undefined);
        setError(messageOf(cause));
      },
    );
    return () => (isWanted = false);
  }, [sourceKey(source)]);

  const node = state?.study.nodes[state.study.at];
  if (!state || !node) return { error };
  const { editing } = state;
  return {
    desk: {
      ...state,
      node,
      edit: (edit, at) => editing.edit(edit, at),
      select: (at) => editing.amend({ at }),
      setReview: (review) => editing.amend({ review }),
    },
  };
}
