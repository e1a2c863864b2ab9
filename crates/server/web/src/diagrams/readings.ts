// The boards that have been read from pictures, as the user has mended them. They last as long as the tab's page.
import { signal } from "@preact/signals";
import { Feed } from "../api/client";
import type { Examined, ReadBoard, Side, Upload } from "../api/types";
import { go } from "../router";
import { send } from "../ui/Button";
import { complain } from "../ui/toast";

export const EMPTY = "1";
export const PICTURE_TYPES = "image/*,application/pdf";

/** Squares are numbered as in the picture, from its top left, so that turning the board round changes nothing else. */
export interface Reading {
  id: number;
  place: string;
  picture: string;
  /** A letter of a FEN for each square. */
  cells: string[];
  /** For each square, what it may hold, the likeliest first. */
  contents: string[];
  marked: number[];
  /** Those of them that the user has mended or confirmed. */
  settled: number[];
  bottom: Side;
  turn: Side;
  isTurnAGuess: boolean;
  /** What came of adding it as it now stands. */
  result?: Examined;
}

export const readings = signal<Reading[]>([]);
export const shownId = signal<number | undefined>();
export const problems = signal<string[]>([]);
export const filesInWork = signal(0);
let lastId = 0;

export function squareName(index: number, bottom: Side) {
  const fromTop = bottom === "white" ? index : 63 - index;
  return `${"abcdefgh".charAt(fromTop % 8)}${8 - Math.floor(fromTop / 8)}`;
}

export function cellsOf(placement: string, bottom: Side) {
  const cells = placement.replace(/\d/g, (run) => EMPTY.repeat(Number(run))).match(/[^/]/g) ?? [];
  return bottom === "white" ? [...cells] : [...cells].reverse();
}

export function placementOf({ cells, bottom }: Reading) {
  const ranks = (bottom === "white" ? cells : [...cells].reverse()).join("").match(/.{8}/g) ?? [];
  return ranks.join("/").replace(/1+/g, (run) => String(run.length));
}

export const inDoubt = ({ marked, settled }: Reading) => marked.filter((index) => !settled.includes(index));

export function update(id: number, change: Partial<Reading>) {
  readings.value = readings.value.map((it) => (it.id === id ? { ...it, result: undefined, ...change } : it));
}

function add({ place, picture, placement, bottom, turn, is_turn_a_guess, doubtful, contents }: ReadBoard) {
  const names = Array.from({ length: 64 }, (_, index) => squareName(index, bottom));
  const reading = {
    ...{ id: ++lastId, place, picture, bottom, turn, isTurnAGuess: is_turn_a_guess },
    cells: cellsOf(placement, bottom),
    contents: names.map((name) => contents[name] ?? EMPTY),
    marked: doubtful.map((name) => names.indexOf(name)),
    settled: [],
  };
  readings.value = [...readings.value, reading];
  shownId.value ??= reading.id;
}

function read(upload: Upload) {
  return new Promise<string[]>((resolve) => {
    const feed = new Feed("diagrams/read", (answer) => {
      if ("value" in answer && answer.value.kind === "board") {
        add(answer.value.board);
        return;
      }
      feed.close();
      resolve("error" in answer ? [answer.error] : answer.value.kind === "end" ? answer.value.problems : []);
    });
    feed.ask(JSON.stringify(upload));
  });
}

export async function readFiles(files: File[]) {
  go("diagrams");
  [problems.value, shownId.value] = [[], undefined];
  filesInWork.value += files.length;
  for (const file of files) {
    const found = await send(file).then(read, (error: unknown) => (complain(error), []));
    problems.value = [...problems.value, ...found];
    filesInWork.value -= 1;
  }
}

/** A picture that is dropped or pasted anywhere in the app is read. */
export function takePictures() {
  const take = (event: Event, data: DataTransfer | null) => {
    const files = [...(data?.files ?? [])].filter(
      ({ type }) => type.startsWith("image/") || type === "application/pdf",
    );
    if (files.length === 0) return;
    event.preventDefault();
    void readFiles(files);
  };
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => {
    // Text that was copied from a document may come with a picture of itself.
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    if (!isTyping || !event.clipboardData?.types.includes("text/plain")) take(event, event.clipboardData);
  });
}
