// What names a game on the analysis board, to the server and in the address.
import type { Source, Study } from "../api/types";
import { readStart, startParts } from "../router";

export function sourceOf({ id, draft, start }: Study): Source {
  if (id !== null) return { kind: "saved", id };
  return draft === null ? { kind: "fresh", start } : { kind: "draft", id: draft };
}

/** What follows `analyse` in the address. */
export function sourceParts(source: Source) {
  if (source.kind === "fresh") return ["new", ...startParts(source.start)];
  return source.kind === "draft" ? ["draft", source.id] : [source.id];
}

export function readSource([first, ...rest]: string[]): Source {
  if (first === "new") return { kind: "fresh", start: readStart(rest) };
  return first === "draft" ? { kind: "draft", id: Number(rest[0]) } : { kind: "saved", id: Number(first) };
}

export const sourceKey = (source: Source) => sourceParts(source).join(" ");
