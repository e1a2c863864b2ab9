// Comments that the server has not confirmed. The browser keeps each key press at once, so a reload loses none.
import type { Study } from "../api/types";
import { gameSoFar } from "./paths";
import { sourceKey, sourceOf } from "./sources";

const PREFIX = "unsent comment ";

export interface Unsent {
  /** The moves that lead to its node. Unlike the node's number, they outlast other edits. */
  moves: string[];
  /** The comment that it replaces, and the texts that have been sent since. */
  replaces: string[];
  text: string;
}

const shelf = (study: Study) => `${PREFIX}${sourceKey(sourceOf(study))}`;
const isAt = (moves: string[]) => (comment: Unsent) => comment.moves.join() === moves.join();

export const unsentOf = (study: Study) => JSON.parse(localStorage.getItem(shelf(study)) ?? "[]") as Unsent[];

export const unsentAt = (study: Study, at: number) => unsentOf(study).find(isAt(gameSoFar(study, at).moves));

function keep(study: Study, comments: Unsent[]) {
  if (comments.length > 0) localStorage.setItem(shelf(study), JSON.stringify(comments));
  else localStorage.removeItem(shelf(study));
}

export function noteTyped(study: Study, at: number, text: string) {
  const { moves } = gameSoFar(study, at);
  const replaces = unsentAt(study, at)?.replaces ?? [study.nodes[at]?.comment ?? ""];
  keep(study, [...unsentOf(study).filter((it) => !isAt(moves)(it)), { moves, replaces, text }]);
}

/** Changes the comment for those moves as it is now, since more may have been typed. With nothing, it is forgotten. */
export function amendUnsent(study: Study, moves: string[], change: (comment: Unsent) => Unsent | undefined) {
  keep(
    study,
    unsentOf(study).flatMap((it) => (isAt(moves)(it) ? (change(it) ?? []) : it)),
  );
}

/** A new board gets another name with its first change. */
export function moveUnsent(from: Study, to: Study) {
  if (shelf(from) === shelf(to)) return;
  keep(to, [...unsentOf(to), ...unsentOf(from)]);
  keep(from, []);
}

/** After a restore, the same numbers mean other games. */
export function forgetUnsent() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
