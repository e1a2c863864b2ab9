// The sets of puzzles, and what can be done with a whole one.
import { Download, House, Printer, ScanLine, SquarePen } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { save } from "../api/client";
import { useCall } from "../api/hooks";
import { go, link, redirect } from "../router";
import { CoachLinks } from "../train/CoachLinks";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Card, Empty } from "../ui/blocks";
import { setToAddTo } from "./SetField";
import { SetPuzzles } from "./SetPuzzles";
import { WorksheetDialog } from "./WorksheetDialog";
import { saveForHome } from "./forHome";

export function SetsScreen({ chosen }: { chosen: string | undefined }) {
  const { value: sets, error, reload } = useCall("sets/list", null);
  const set = sets?.find(({ id }) => String(id) === chosen) ?? sets?.at(-1);
  // Or a set that is made meanwhile would take this one's place.
  useEffect(() => set && redirect("train", "sets", set.id), [set?.id]);
  if (!sets || !set) return <Empty text={error} />;
  const addFrom = (screen: string) => {
    if (set !== sets[0]) setToAddTo.value = set.name;
    go(screen);
  };
  return (
    <div class="page with-side">
      <aside class="stack">
        <Card title="Sets" actions={<CoachLinks here="sets" />}>
          <nav class="shelves" aria-label="Sets">
            {sets.map(({ id, name, count }) => (
              <a key={id} href={link("train", "sets", id)} aria-current={id === set.id || undefined}>
                <span class="name">{name}</span>
                <small>{count.toLocaleString("en")}</small>
              </a>
            ))}
          </nav>
        </Card>
        <Card title="This set">
          <Button icon={ScanLine} onClick={() => addFrom("diagrams")}>
            Add from pictures
          </Button>
          <Button icon={SquarePen} onClick={() => addFrom("editor")}>
            Add a position
          </Button>
          <Button icon={Printer} onClick={() => openDialog(<WorksheetDialog id={set.id} />)}>
            Print a worksheet
          </Button>
          <Button icon={House} onClick={() => saveForHome({ kind: "set", id: set.id }, set.name)}>
            Save a file for home
          </Button>
          <Button icon={Download} onClick={() => save({ kind: "set", id: set.id }, `${set.name}.pgn`)}>
            Save as PGN
          </Button>
        </Card>
      </aside>
      <SetPuzzles key={set.id} set={set} onChanged={reload} />
    </div>
  );
}
