// Boards from pictures: each is checked against its picture, and then analysed or added to a set.
import { Copy, ImagePlus, ListPlus, Microscope, Plus, ScanLine, Trash2 } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import { Problems } from "../library/imports";
import { go, startParts } from "../router";
import { SetField, setToAddTo } from "../sets/SetField";
import { TaskField, Verdict } from "../sets/tasks";
import { Button } from "../ui/Button";
import { Card, Meter, Notice } from "../ui/blocks";
import { copy } from "../ui/clipboard";
import { count, other, sentence } from "../ui/format";
import { say } from "../ui/toast";
import { Comparison } from "./Comparison";
import { PICTURE_TYPES, type Reading, filesInWork, inDoubt, placementOf, problems } from "./readings";
import { readFiles, readings, shownId, update } from "./readings";

/** The check drops the rights to castle that the board rules out. */
const startOf = (it: Reading, turn = it.turn) => ({
  variant: "chess",
  fen: `${placementOf(it)} ${turn.charAt(0)} KQkq -`,
});

/** Where nothing showed whose move it is, the side with the likelier puzzle is taken. */
async function addToSet(it: Reading, task: string | null) {
  const turns = it.isTurnAGuess ? [it.turn, other(it.turn)] : [it.turn];
  const checked = await Promise.all(
    turns.map(async (turn) => ({ turn, ...(await call("editor/check", startOf(it, turn))) })),
  );
  const [first, second] = checked
    .filter(({ problem }) => !problem)
    .map(({ turn, fen }) => ({ turn, start: { variant: "chess", fen } }));
  const result = first
    ? await call("puzzles/add", { start: first.start, turned: second?.start ?? null, task, set: setToAddTo.value })
    : { is_added: false, is_turned: false, finding: checked[0]?.problem ?? "", task: null, solutions: [], former: [] };
  update(it.id, { result, turn: (result.is_turned ? second : first)?.turn ?? it.turn });
  return result.is_added;
}

export function DiagramsScreen() {
  const [task, setTask] = useState<string | null>(null);
  const all = readings.value;
  const shown = all.find(({ id }) => id === shownId.value) ?? all.at(-1);
  const status = (
    <>
      {filesInWork.value > 0 && <Meter label="Reading" share={undefined} />}
      <div class="problem" role="status">
        <Problems lines={problems.value} />
      </div>
    </>
  );
  if (!shown) {
    return (
      <div class="page">
        <Notice icon={ScanLine} title="Read diagrams">
          <p>Drop or paste a screenshot, a scan, a photo of a page or a PDF. It is read on this computer.</p>
          <Chooser look="primary" />
          {status}
        </Notice>
      </div>
    );
  }
  const ready = all.filter((it) => !it.result && inDoubt(it).length === 0);
  const addAll = async () => {
    let added = 0;
    for (const it of ready) added += Number(await addToSet(it, task));
    say(`Added ${added} of ${count(ready.length, "board")} to ${setToAddTo.value}`);
  };
  return (
    <div class="page with-side wide">
      <aside class="stack">
        <Card title="Boards">
          <ol class="readings">
            {all.map((it) => (
              <li key={it.id}>
                <button type="button" aria-current={it === shown} onClick={() => (shownId.value = it.id)}>
                  <img src={it.picture} alt="" loading="lazy" />
                  <span title={it.place}>{it.place}</span>
                  <State reading={it} />
                </button>
              </li>
            ))}
          </ol>
          {status}
          <Chooser />
        </Card>
        <Card title="Add to a puzzle set">
          <SetField />
          <TaskField value={task} onChange={setTask} />
          <Button look="primary" icon={Plus} disabled={shown.result?.is_added} onClick={() => addToSet(shown, task)}>
            Solve, check and add
          </Button>
          {all.length > 1 && (
            <Button icon={ListPlus} disabled={ready.length === 0} onClick={addAll}>
              {`Add all ${ready.length} that are sure`}
            </Button>
          )}
        </Card>
      </aside>
      <Shown key={shown.id} reading={shown} />
    </div>
  );
}

function Shown({ reading }: { reading: Reading }) {
  const { value: checked, isCurrent } = useCall("editor/check", startOf(reading));
  const fen = isCurrent && checked && (!checked.problem || checked.is_over) ? checked.fen : undefined;
  const discard = () => (readings.value = readings.value.filter(({ id }) => id !== reading.id));
  const analyse = () => fen && go("analyse", "new", ...startParts({ variant: "chess", fen }));
  const actions = (
    <div class="actions">
      <Button look="quiet" icon={Copy} onClick={() => checked && copy(checked.fen, "FEN")}>
        Copy the FEN
      </Button>
      <Button look="quiet" icon={Microscope} disabled={!fen} onClick={analyse}>
        Analyse
      </Button>
      <Button look="icon" icon={Trash2} label="Discard this board" onClick={discard} />
    </div>
  );
  return (
    <Card title={reading.place} actions={actions}>
      <Comparison reading={reading} />
      {reading.result && <Verdict result={reading.result} />}
      {!reading.result && checked?.problem && <p class="verdict problem">{sentence(checked.problem)}.</p>}
    </Card>
  );
}

function State({ reading }: { reading: Reading }) {
  const { result } = reading;
  const doubts = inDoubt(reading).length;
  if (result)
    return <span class={`chip ${result.is_added ? "good" : "blunder"}`}>{result.is_added ? "Added" : "Fails"}</span>;
  return doubts > 0 && <span class="chip mistake">{`Check ${doubts}`}</span>;
}

function Chooser({ look }: { look?: "primary" }) {
  const input = useRef<HTMLInputElement>(null);
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    void readFiles([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  };
  return (
    <>
      <Button look={look} icon={ImagePlus} onClick={() => input.current?.click()}>
        Choose pictures or PDFs
      </Button>
      <input ref={input} type="file" accept={PICTURE_TYPES} multiple hidden onChange={choose} />
    </>
  );
}
