// Ways through a study's tree.
import type { GameSoFar, JudgedMove, NodeView, Study } from "../api/types";

/** The nodes from `from` on, by the main move each time. */
export function mainLine({ nodes }: Study, from = 0) {
  const line = [from];
  for (let next = nodes[from]?.children[0]; next !== undefined; next = nodes[next]?.children[0]) line.push(next);
  return line;
}

export function gameSoFar({ nodes, start }: Study, at: number): GameSoFar {
  const moves = [];
  for (let node = nodes[at]; node && node.parent !== null; node = nodes[node.parent]) moves.push(node.uci);
  return { start, moves: moves.reverse() };
}

/** The name of the last named position on the way to a node. */
export function openingAt({ nodes }: Study, at: number) {
  let node = nodes[at];
  while (node && !node.opening) node = nodes[node.parent ?? -1];
  return node?.opening;
}

/** The node that those moves lead to, or the last on their way that the study has; and the moves that are left. */
export function follow({ nodes }: Study, moves: string[]) {
  let at = 0;
  for (const [ply, move] of moves.entries()) {
    const next = nodes[at]?.children.find((child) => nodes[child]?.uci === move);
    if (next === undefined) return { at, missing: moves.slice(ply) };
    at = next;
  }
  return { at, missing: [] };
}

/** The review's word on each node of the main line. */
export function judgements(study: Study) {
  return new Map(mainLine(study).map((id, ply) => [id, study.review?.moves[ply - 1]]));
}

export const numberText = ({ number, side }: NodeView) => `${number}${side === "white" ? "." : "…"}`;

export const SIGNS: Record<number, [sign: string, name: string]> = {
  3: ["!!", "brilliant"],
  1: ["!", "good"],
  5: ["!?", "interesting"],
  6: ["?!", "inaccuracy"],
  2: ["?", "mistake"],
  4: ["??", "blunder"],
};
const VERDICTS: Record<number, string> = {
  7: "□",
  10: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
};

/** A move's own signs; or if none of them judges it, the review's first. */
export function signsOf({ nags }: NodeView, judgement: JudgedMove | undefined) {
  return judgement?.fault && !nags.some((nag) => SIGNS[nag]) ? [judgement.fault.nag, ...nags] : nags;
}

export const glyph = (nag: number) => SIGNS[nag]?.[0] ?? (VERDICTS[nag] ? ` ${VERDICTS[nag]}` : "");
