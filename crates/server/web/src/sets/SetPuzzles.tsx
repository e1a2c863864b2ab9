// One set's puzzles as diagrams, to edit, reorder, move and remove.
import {
  ArrowLeft,
  ArrowRight,
  ArrowUpDown,
  ChevronLeft,
  ChevronRight,
  Copy,
  FolderInput,
  Pencil,
  Redo2,
  Trash2,
  Undo2,
} from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useCall } from "../api/hooks";
import type { SetChange, PuzzleView, Shelf } from "../api/types";
import { Button } from "../ui/Button";
import { Dialog, openDialog } from "../ui/Dialog";
import { Card, Empty } from "../ui/blocks";
import { NumberField } from "../ui/fields";
import { count } from "../ui/format";
import { useKeys } from "../ui/keys";
import { attempt } from "../ui/toast";
import { EditPuzzleDialog } from "./EditPuzzleDialog";
import { PuzzleFigure } from "./PuzzleFigure";
import { SetField, setToAddTo } from "./SetField";
import { useHistory } from "./useHistory";

type Changer = (change: SetChange) => Promise<void>;

export function SetPuzzles({ set, onChanged }: { set: Shelf; onChanged: () => void }) {
  const [from, setFrom] = useState(0);
  const [ids, setIds] = useState<number[]>([]);
  const { value: listed, error, reload } = useCall("sets/puzzles", { set: set.id, from });
  const { change, note, undo, redo } = useHistory(() => {
    setIds([]);
    reload();
    onChanged();
  });
  useKeys({ "Ctrl+z": undo && (() => void attempt(undo())), "Ctrl+Shift+z": redo && (() => void attempt(redo())) });
  const { total = 0, page_size: size = 0, puzzles = [] } = listed ?? {};
  useEffect(() => {
    if (listed && from > 0 && from >= total) setFrom(from - size);
  }, [listed]);

  const item = (puzzle: PuzzleView, index: number) => {
    const [{ id }, number] = [puzzle, from + index + 1];
    const reorder = (to: number) => change({ kind: "reorder", id, to });
    const tools = [
      [Pencil, "Edit", () => openDialog(<EditPuzzleDialog {...{ puzzle }} set={set.name} onChanged={note} />)],
      [ArrowLeft, "Earlier", number > 1 && (() => reorder(number - 1))],
      [ArrowRight, "Later", number < total && (() => reorder(number + 1))],
      [ArrowUpDown, "Renumber", () => openDialog(<NumberDialog {...{ number, total, reorder }} />)],
      [Trash2, "Remove", () => change({ kind: "remove", ids: [id] })],
    ] as const;
    const toggle = () => setIds(ids.includes(id) ? ids.filter((it) => it !== id) : [...ids, id]);
    return (
      <li key={id} aria-label={`Puzzle ${number}`}>
        <div class="tools">
          <label>
            <input type="checkbox" checked={ids.includes(id)} onChange={toggle} />
            {number}
          </label>
          {tools.map(([icon, label, run]) => (
            <Button key={label} look="icon" {...{ icon, label }} disabled={!run} onClick={run || undefined} />
          ))}
        </div>
        <PuzzleFigure puzzle={puzzle} />
      </li>
    );
  };
  const send = (kind: "move" | "copy") => openDialog(<SendDialog {...{ kind, ids, change }} />);
  const isIdle = ids.length === 0;
  const actions = (
    <div class="actions">
      <Button look="quiet" icon={FolderInput} disabled={isIdle} onClick={() => send("move")}>
        Move
      </Button>
      <Button look="quiet" icon={Copy} disabled={isIdle} onClick={() => send("copy")}>
        Copy
      </Button>
      <Button look="quiet" icon={Trash2} disabled={isIdle} onClick={() => change({ kind: "remove", ids })}>
        {isIdle ? "Remove the ticked" : `Remove ${ids.length}`}
      </Button>
      <Button look="icon" icon={Undo2} label="Undo" disabled={!undo} onClick={undo} />
      <Button look="icon" icon={Redo2} label="Redo" disabled={!redo} onClick={redo} />
    </div>
  );
  return (
    <Card title={set.name} actions={actions}>
      {puzzles.length === 0 && <Empty text={error ?? (listed && "This set has no puzzles.")} />}
      <ol class="puzzles">{puzzles.map(item)}</ol>
      {total > size && (
        <div class="pager">
          <small>{`${from + 1} to ${from + puzzles.length} of ${count(total, "puzzle")}`}</small>
          <Button
            look="icon"
            icon={ChevronLeft}
            label="Previous page"
            disabled={from === 0}
            onClick={() => setFrom(from - size)}
          />
          <Button
            look="icon"
            icon={ChevronRight}
            label="Next page"
            disabled={from + size >= total}
            onClick={() => setFrom(from + size)}
          />
        </div>
      )}
    </Card>
  );
}

function NumberDialog({ number, total, reorder }: { number: number; total: number; reorder: (to: number) => unknown }) {
  const [to, setTo] = useState(number);
  return (
    <Dialog title={`Renumber puzzle ${number}`} action="Renumber" onSubmit={() => reorder(to)}>
      <NumberField label="New number" min={1} max={total} value={to} onChange={setTo} />
    </Dialog>
  );
}

function SendDialog({ kind, ids, change }: { kind: "move" | "copy"; ids: number[]; change: Changer }) {
  const verb = { move: "Move", copy: "Copy" }[kind];
  const send = () => change({ kind, ids, to: setToAddTo.value });
  return (
    <Dialog title={`${verb} ${count(ids.length, "puzzle")}`} action={`${verb} there`} onSubmit={send}>
      <SetField />
      <small>A new name makes a new set.</small>
    </Dialog>
  );
}
