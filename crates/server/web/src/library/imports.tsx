// Tells how the reading of a file went.
import type { Imported } from "../api/types";
import { Dialog, openDialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { say } from "../ui/toast";

/** A file's name without its endings. */
export const stem = (name: string) => name.replace(/(\.(pgn|csv|txt|zip|gz|zst|bz2))+$/i, "") || name;

export function reportImport({ added, skipped, problems }: Imported, thing: string) {
  if (skipped === 0) {
    say(`Added ${count(added, thing)}`);
    return;
  }
  openDialog(
    <Dialog title={`Added ${count(added, thing)}, and left out ${skipped.toLocaleString("en")}`}>
      <ul class="problems">
        {problems.map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
      </ul>
    </Dialog>,
  );
}
