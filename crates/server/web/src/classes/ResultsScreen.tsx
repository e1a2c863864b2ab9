// What a class made of its homework: pupils against puzzles, the puzzles that most missed, and weak themes.
import { ArrowLeft, Download, House, KeyRound, Printer, RefreshCw, Trash2 } from "lucide-preact";
import { call, save } from "../api/client";
import { useCall } from "../api/hooks";
import type { HomeworkResults, PupilResults, TaskResult } from "../api/types";
import { go } from "../router";
import { PuzzleFigure } from "../sets/PuzzleFigure";
import { saveForHome } from "../sets/forHome";
import { Button } from "../ui/Button";
import { Dialog, confirmFirst, openDialog } from "../ui/Dialog";
import { Card, Empty } from "../ui/blocks";
import { capital, classes, dayText } from "../ui/format";
import { CodeDialog } from "./CodeDialog";

const MOST_MISSED = 8;

export function ResultsScreen({ id }: { id: number }) {
  const { value: results, error, reload } = useCall("homework/results", id);
  if (!results) return <Empty text={error} />;
  const { title, pupils, puzzles } = results;
  const leave = () => go("train", "classes", results.class_id);
  const remove = () =>
    confirmFirst(`Delete ${title}?`, "This table goes with it. Pupils keep their ratings.", "Delete", () =>
      call("homework/delete", id).then(leave),
    );
  const readCode = () => openDialog(<CodeDialog profiles={pupils.map((it) => it.profile)} onRead={reload} />);
  const tools = (
    <div class="actions">
      <Button look="icon" icon={ArrowLeft} label="Back to the class" onClick={leave} />
      <Button look="icon" icon={RefreshCw} label="Refresh" onClick={reload} />
      {!results.is_fitted && (
        <Button look="quiet" icon={House} onClick={() => saveForHome({ kind: "homework", id, profile: null }, title)}>
          Save a file for home
        </Button>
      )}
      <Button look="quiet" icon={KeyRound} onClick={readCode}>
        Read a code
      </Button>
      <Button look="quiet" icon={Printer} onClick={() => print()}>
        Print
      </Button>
      <Button look="quiet" icon={Download} onClick={() => save({ kind: "results", id }, `${title}.csv`)}>
        Save as CSV
      </Button>
      <Button look="icon" icon={Trash2} label="Delete the homework" onClick={remove} />
    </div>
  );
  const missed = puzzles.filter((it) => it.missed > 0).slice(0, MOST_MISSED);
  return (
    <div class="page printable">
      <Card title={`${title} · ${results.class}`} actions={tools}>
        <small>
          {`Due on ${dayText(results.due)}. ✓ was solved at the first try, and ✕ was missed, with the moves that were tried.`}
          {results.is_fitted && " Each pupil has their own puzzles."}
        </small>
        {pupils.length > 0 ? <Table {...{ id, results }} /> : <Empty text="This class has no pupils." />}
      </Card>
      {missed.length > 0 && (
        <Card title="Missed most">
          <ol class="puzzles">
            {missed.map(({ puzzle, number, tried, missed: times, tries }) => (
              <li key={puzzle.id}>
                <strong>{`${results.is_fitted ? "Missed" : `Puzzle ${number}: missed`} by ${times} of ${tried}`}</strong>
                <PuzzleFigure puzzle={puzzle}>
                  {tries.length > 0 && (
                    <small class="problem">{`Tried: ${tries.map(([line, by]) => (by > 1 ? `${line} (${by} pupils)` : line)).join(", ")}`}</small>
                  )}
                </PuzzleFigure>
              </li>
            ))}
          </ol>
        </Card>
      )}
    </div>
  );
}

function Table({ id, results }: { id: number; results: HomeworkResults }) {
  const all = results.pupils.flatMap(({ tasks }) => tasks);
  const numbers = [...new Set(all.map(({ number }) => number))].sort((one, other) => one - other);
  const solvedOf = (tasks: TaskResult[]) => `${tasks.filter((it) => it.is_solved).length}/${tasks.length}`;
  const row = (pupil: PupilResults) => {
    const { profile, tasks, weak_themes } = pupil;
    const isLate = tasks.some(({ day }) => day !== null && day > results.due);
    const forHome = () =>
      saveForHome({ kind: "homework", id, profile: profile.id }, `${results.title}, ${profile.name}`);
    return (
      <tr key={profile.id}>
        <th scope="row">
          {profile.name} {isLate && <span class="chip mistake">Late</span>}
        </th>
        {numbers.map((number) => (
          <Cell key={number} {...{ results, pupil }} task={tasks.find((it) => it.number === number)} />
        ))}
        <td>{solvedOf(tasks)}</td>
        <td class="weak">{weak_themes.map((it) => `${capital(it.label)} (${it.solved} of ${it.tried})`).join(", ")}</td>
        <td>
          <Button look="icon" icon={House} label={`Save ${profile.name}'s file for home`} onClick={forHome} />
        </td>
      </tr>
    );
  };
  return (
    <div class="marks" role="region" aria-label="Pupils against puzzles" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Pupil</th>
            {numbers.map((number) => (
              <th key={number} scope="col">
                {number}
              </th>
            ))}
            <th scope="col">Solved</th>
            <th scope="col" class="weak">
              Weak themes
            </th>
            <td />
          </tr>
        </thead>
        <tbody>{results.pupils.map(row)}</tbody>
        <tfoot>
          <tr>
            <th scope="row">Solved</th>
            {numbers.map((number) => (
              <td key={number}>{solvedOf(all.filter((it) => it.number === number && it.is_solved !== null))}</td>
            ))}
            <td colSpan={3} />
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

function Cell({ results, pupil, task }: { results: HomeworkResults; pupil: PupilResults; task?: TaskResult }) {
  const puzzle = results.puzzles.find((it) => it.puzzle.id === task?.puzzle)?.puzzle;
  if (!task || !puzzle) return <td />;
  const [sign, word] = task.is_solved === null ? ["·", "not done"] : task.is_solved ? ["✓", "solved"] : ["✕", "missed"];
  const title = `${pupil.profile.name}, puzzle ${task.number}: ${word}`;
  const lastMoves = task.tries.map((line) => line.split(" ").at(-1));
  const show = () =>
    openDialog(
      <Dialog title={title}>
        <div class="puzzles">
          <PuzzleFigure puzzle={puzzle}>
            {task.tries.length > 0 && <small class="problem">{`Tried: ${task.tries.join(", ")}`}</small>}
          </PuzzleFigure>
        </div>
      </Dialog>,
    );
  return (
    <td class={classes(task.is_solved === true && "good", task.is_solved === false && "blunder")}>
      <button type="button" aria-label={[title, ...lastMoves].join(" ")} onClick={show}>
        {sign}
        {lastMoves.map((move, at) => (
          <small key={at}>{move}</small>
        ))}
      </button>
    </td>
  );
}
