// A pupil's own homework.
import { CircleCheck, NotebookPen } from "lucide-preact";
import { useCall } from "../api/hooks";
import type { Homework } from "../api/types";
import { Card, Tile } from "../ui/blocks";
import { count, dueText } from "../ui/format";

export function HomeworkCard({ profile, begin }: { profile: number; begin: (id: number) => void }) {
  const all = useCall("homework/own", profile).value ?? [];
  const tile = (it: Homework) => {
    const isDone = it.done === it.total;
    const left = `${count(it.total - it.done, "puzzle")} ${it.done > 0 ? "left" : "to do"}, ${dueText(it)}`;
    return (
      <Tile
        key={it.id}
        title={it.title}
        text={isDone ? `Done! You solved ${it.solved} of ${it.total} at the first try` : left}
        picture={isDone ? <CircleCheck aria-hidden="true" /> : <NotebookPen aria-hidden="true" />}
        disabled={isDone}
        onClick={() => begin(it.id)}
      />
    );
  };
  return (
    all.length > 0 && (
      <Card title="Your homework">
        <div class="tile-list">{all.map(tile)}</div>
      </Card>
    )
  );
}
