// Tells how the reading of a file went.
import type { ComponentChildren } from "preact";
import type { Imported } from "../api/types";
import { Dialog, openDialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { say } from "../ui/toast";

/** A file's name without its endings. */
export const stem = (name: string) => name.replace(/(\.(pgn|csv|txt|zip|gz|zst|bz2))+$/i, "") || name;

export const notesOf = ({ problems, warnings }: Imported) => [...problems, ...warnings];

export function summaryOf({ added, skipped, repeats }: Imported, thing: string) {
  const leftOut = [
    repeats > 0 && count(repeats, "repeat"),
    skipped > 0 && `${skipped.toLocaleString("en")} that could not be read`,
  ].filter(Boolean);
  return `Added ${count(added, thing)}${leftOut.length > 0 ? `, and left out ${leftOut.join(" and ")}` : ""}`;
}

export function Problems({ lines }: { lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <ul class="problems">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

export function reportImport(imported: Imported, thing: string, more?: ComponentChildren) {
  const [summary, notes] = [summaryOf(imported, thing), notesOf(imported)];
  if (notes.length + imported.repeats === 0 && !more) {
    say(summary);
    return;
  }
  openDialog(
    <Dialog title={summary}>
      <Problems lines={notes} />
      {more}
    </Dialog>,
  );
}
