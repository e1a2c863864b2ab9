// The game under analysis: the server's view of it, the place in it, and the way back from each edit.
import { useEffect, useRef, useState } from "preact/hooks";
import { call, messageOf } from "../api/client";
import type { Edit, NodeView, ReviewView, Source, Study } from "../api/types";
import { redirect } from "../router";
import { attempt } from "../ui/toast";

export interface Desk {
  /** Changes when another game is opened, but not when this one is first saved. */
  opening: number;
  study: Study;
  node: NodeView;
  select: (at: number) => void;
  edit: (edit: Edit, at?: number) => Promise<boolean>;
  undo: (() => Promise<boolean>) | undefined;
  setReview: (review: ReviewView) => void;
}

interface State {
  opening: number;
  study: Study;
  earlier: Pick<Study, "pgn" | "at">[];
}

let last: Pick<Study, "id" | "at"> | undefined;
export const lastStudied = () => last?.id;

const sourceOf = ({ id, start }: Study): Source => (id === null ? { kind: "fresh", start } : { kind: "saved", id });

export function useStudy(source: Source): { desk?: Desk; error?: string } {
  const [state, render] = useState<State>();
  const [error, setError] = useState<string>();
  // Edits go one after another, each from the answer to the one before.
  const live = useRef({ state, queue: Promise.resolve(true), isShown: true });
  const set = (next: State | undefined) => {
    live.current.state = next;
    last = next?.study;
    render(next);
  };
  useEffect(() => () => (live.current.isShown = false), []);

  useEffect(() => {
    if (source.kind === "saved" && source.id === live.current.state?.study.id) return undefined;
    let isWanted = true;
    call("analysis/open", source).then(
      (study) => {
        const known = last?.id === study.id && study.id !== null && study.nodes[last.at] ? last.at : 0;
        if (isWanted) set({ opening: performance.now(), study: { ...study, at: known }, earlier: [] });
      },
      (cause: unknown) => {
        if (!isWanted) return;
        set(undefined);
        setError(messageOf(cause));
      },
    );
    return () => (isWanted = false);
  }, [JSON.stringify(source)]);

  const node = state?.study.nodes[state.study.at];
  if (!state || !node) return { error };

  const send = async (edit: Edit, at?: number) => {
    const before = live.current.state;
    if (!before) return;
    const { study: old, earlier } = before;
    const request = { source: sourceOf(old), revision: old.revision, at: at ?? old.at, edit };
    const study = await call("analysis/edit", request).catch(async (cause: unknown) => {
      const current = await call("analysis/open", request.source);
      if (current.revision !== old.revision) set({ ...before, study: current, earlier: [] });
      throw cause;
    });
    if (!live.current.isShown || live.current.state?.opening !== before.opening) return;
    const kept = study.pgn === old.pgn ? earlier : [...earlier, { pgn: old.pgn, at: old.at }];
    // A remark is saved as its box is left, perhaps by a click on another move.
    const place = edit.kind === "comment" ? live.current.state.study.at : study.at;
    set({ ...before, study: { ...study, at: place }, earlier: edit.kind === "restore" ? earlier.slice(0, -1) : kept });
    if (study.id !== null && study.id !== old.id) redirect("analyse", study.id);
  };
  const edit: Desk["edit"] = (...what) => (live.current.queue = live.current.queue.then(() => attempt(send(...what))));
  const amend = (change: Partial<Study>) => {
    const now = live.current.state;
    if (now) set({ ...now, study: { ...now.study, ...change } });
  };
  const previous = state.earlier.at(-1);
  const undo = previous && (() => edit({ kind: "restore", pgn: previous.pgn }, previous.at));
  return {
    desk: { ...state, node, edit, undo, select: (at) => amend({ at }), setReview: (review) => amend({ review }) },
  };
}
