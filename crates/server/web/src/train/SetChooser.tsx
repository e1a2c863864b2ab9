// The set that new puzzles come from, and loading, saving and deleting sets.
import { Download, FolderOpen, LayoutGrid, SearchCheck, SquarePen, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, save } from "../api/client";
import { useCall } from "../api/hooks";
import type { Shelf, Upload } from "../api/types";
import { notesOf, stem, summaryOf } from "../library/imports";
import { go } from "../router";
import { Button, FileButton } from "../ui/Button";
import { confirmFirst, openDialog } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { pupil } from "../visitor";
import { CheckDialog, findingsText } from "./CheckDialog";

export function SetChooser({ profile, onChange }: { profile: number; onChange: (set: number | undefined) => void }) {
  const { value: sets = [], error, reload } = useCall("sets/list", null);
  const memory = `set of ${profile}`;
  const [wanted, setWanted] = useState(Number(localStorage.getItem(memory)));
  const chosen = sets.find(({ id }) => id === wanted) ?? sets[0];
  useEffect(() => onChange(chosen?.id), [chosen?.id]);
  const choose = (id: number) => {
    localStorage.setItem(memory, String(id));
    setWanted(id);
  };
  const select = (
    <Select
      label="Set"
      hint={error}
      choices={sets.map(({ id, name, count }) => [id, `${name} (${count.toLocaleString("en")})`] as const)}
      value={chosen?.id ?? 0}
      onChange={choose}
    />
  );
  if (pupil.value !== null) return select;
  return <SetTools {...{ select, chosen, choose, reload }} isStarter={chosen === sets[0]} />;
}

interface ToolsProps {
  select: VNode;
  chosen: Shelf | undefined;
  isStarter: boolean;
  choose: (id: number) => void;
  reload: () => void;
}

function SetTools({ select, chosen, isStarter, choose, reload }: ToolsProps) {
  const findings = useCall("sets/findings", chosen?.id ?? 0);
  const check = (set: number, title: string, notes?: string[]) =>
    openDialog(<CheckDialog {...{ set, title, notes }} onClosed={findings.reload} />);
  const load = async (upload: Upload) => {
    const imported = await call("sets/import", { upload, into: stem(upload.name) });
    reload();
    choose(imported.into);
    check(imported.into, summaryOf(imported, "puzzle"), notesOf(imported));
  };
  const remove = ({ id, name }: Shelf) =>
    confirmFirst(`Delete ${name}?`, "Pupils' results on its puzzles go with it, except in homework.", "Delete", () =>
      call("sets/delete", id).then(reload),
    );
  return (
    <>
      <div class="row ends">
        {select}
        <Button
          look="icon"
          icon={Download}
          label="Save the set as PGN"
          onClick={() => chosen && save({ kind: "set", id: chosen.id }, `${chosen.name}.pgn`)}
        />
        <Button
          look="icon"
          icon={Trash2}
          label="Delete the set"
          disabled={isStarter}
          onClick={() => chosen && remove(chosen)}
        />
      </div>
      {chosen && findings.isCurrent && findings.value && <small>{findingsText(findings.value)}</small>}
      <div class="actions">
        <FileButton look="quiet" icon={FolderOpen} onFile={load}>
          Load a set (PGN or CSV)
        </FileButton>
        <Button look="quiet" icon={SquarePen} onClick={() => go("editor")}>
          Add a position
        </Button>
        <Button look="quiet" icon={LayoutGrid} onClick={() => chosen && go("train", "sets", chosen.id)}>
          See and edit it
        </Button>
        <Button look="quiet" icon={SearchCheck} onClick={() => chosen && check(chosen.id, chosen.name)}>
          Check the set
        </Button>
      </div>
    </>
  );
}
