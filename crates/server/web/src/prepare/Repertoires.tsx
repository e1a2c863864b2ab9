// The repertoires, and one of them with its chapters, its holes and the games that left it.
import { BookOpen, FolderOpen, Plus, SquarePen, Target, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useCall, useFeed } from "../api/hooks";
import type { Filter, NewRepertoire, RepertoireRow, Upload } from "../api/types";
import { GameList } from "../library/GameList";
import { writeFilter } from "../library/filters";
import { reportImport } from "../library/imports";
import { go, link, redirect } from "../router";
import { changeSettings } from "../settings/store";
import { Button, FileButton } from "../ui/Button";
import { Dialog, confirmFirst, openDialog } from "../ui/Dialog";
import { Working, resultOf } from "../ui/Working";
import { Card, Notice } from "../ui/blocks";
import { Options, TextField, useForm } from "../ui/fields";
import { DrillFigures } from "./Drill";
import { PlayerForm } from "./PlayerForm";
import type { PageProps } from "./Profile";
import { Sections } from "./Sections";

export function Repertoires({ tabs, id, filter }: PageProps & { id: number }) {
  const { value: all, reload } = useCall("repertoires/list", null);
  const [changes, setChanges] = useState(0);
  const shown = all?.find((it) => it.id === id) ?? all?.[0];
  const add = (
    <Button icon={Plus} onClick={() => openDialog(<AddDialog onAdded={reload} />)}>
      New repertoire
    </Button>
  );
  const onChange = () => {
    reload();
    setChanges(changes + 1);
  };
  return (
    <div class="page">
      {tabs}
      {all && !shown && (
        <Notice icon={BookOpen} title="No repertoire yet">
          <p>Open one from a PGN file with variations, or build it on the board. Then drill it.</p>
          {add}
        </Notice>
      )}
      {shown && (
        <>
          <div class="people">
            {all?.map((it) => (
              <a key={it.id} href={link("prepare", "repertoire", it.id)} aria-current={it === shown || undefined}>
                <span class={`dot ${it.colour}`} />
                <span class="name">{it.name}</span>
              </a>
            ))}
            {add}
          </div>
          <Repertoire key={`${shown.id} ${changes}`} repertoire={shown} {...{ filter, onChange }} />
        </>
      )}
    </div>
  );
}

function AddDialog({ onAdded }: { onAdded: () => void }) {
  const [form, part] = useForm<NewRepertoire>({ name: "", colour: "white" });
  const colours = [
    ["white", "White"],
    ["black", "Black"],
  ] as const;
  const add = async () => {
    go("prepare", "repertoire", await call("repertoires/add", form));
    onAdded();
  };
  return (
    <Dialog title="New repertoire" action="Add" onSubmit={add}>
      <TextField label="Name" required {...part("name")} />
      <Options label="For" choices={colours} {...part("colour")} />
    </Dialog>
  );
}

interface RepertoireProps {
  repertoire: RepertoireRow;
  /** The games to set beside it. */
  filter: Filter;
  onChange: () => void;
}

function Repertoire({ repertoire: { id, name, colour }, filter, onChange }: RepertoireProps) {
  const drill = useCall("repertoires/drill", id).value;
  const hasMoves = Boolean(drill?.positions);
  const work = useFeed("repertoires/check", hasMoves ? { id, filter } : undefined);
  const sections = resultOf(work);
  const remove = () =>
    confirmFirst(`Delete ${name}?`, "Its chapters, and what you have drilled, will be gone for good.", "Delete", () =>
      call("collections/delete", id).then(onChange),
    );
  const addFile = async (upload: Upload) => {
    reportImport(await call("repertoires/import", { id, upload }), "chapter");
    onChange();
  };
  const compare = (chosen: Filter) => {
    void changeSettings(() => ({ player: chosen.player ?? "" }));
    redirect("prepare", "repertoire", id, writeFilter(chosen));
  };
  const actions = (
    <div class="actions">
      <Button look="primary" icon={Target} disabled={!drill?.question} onClick={() => go("prepare", "drill", id)}>
        Drill
      </Button>
      <FileButton look="quiet" icon={FolderOpen} onFile={addFile}>
        Open PGN
      </FileButton>
      <Button
        look="quiet"
        icon={SquarePen}
        onClick={async () => go("analyse", await call("repertoires/chapter", id), colour)}
      >
        New chapter
      </Button>
      <Button look="icon" icon={Trash2} label="Delete the repertoire" onClick={remove} />
    </div>
  );
  return (
    <>
      <Card title={name} actions={actions}>
        {drill && hasMoves && <DrillFigures drill={drill} />}
        <GameList
          filter={{ collection: id }}
          side={colour}
          onDeleted={onChange}
          none="It has no chapter yet. Open a PGN file, or play a new chapter's moves on the board and save them."
        />
      </Card>
      {hasMoves && (
        <Card title="Your games">
          <PlayerForm label="Your name in the games" value={filter} onChange={compare} />
          {!sections && <Working work={work} />}
          {sections?.length === 1 && filter.player && (
            <small>{`The library has no game of yours with ${colour}.`}</small>
          )}
        </Card>
      )}
      <Sections sections={sections ?? []} side={colour} />
    </>
  );
}
