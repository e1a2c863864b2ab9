// A pupil's ways to train, and their progress.
import { CalendarClock, ListOrdered, Puzzle, RotateCcw, Timer } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { Drill, Mode, Plan, Profile } from "../api/types";
import { PieceIcon } from "../board/PieceIcon";
import { go } from "../router";
import { Card, Tile } from "../ui/blocks";
import { count } from "../ui/format";
import { attempt } from "../ui/toast";
import { pupil } from "../visitor";
import { HomeworkCard } from "./HomeworkCard";
import { ProgressCard } from "./ProgressCard";
import { SetChooser } from "./SetChooser";
import { DRILLS } from "./drills";

const ROUND_MINUTES = [3, 5];

export function Home({
  profile,
  begin,
  onDeleted,
}: {
  profile: Profile;
  begin: (plan: Plan) => void;
  onDeleted: () => void;
}) {
  const progress = useCall("profiles/progress", profile.id).value;
  const [set, setSet] = useState<number>();
  const start = (mode: Mode) => set !== undefined && begin({ profile: profile.id, set, mode });
  const [missed, due] = [progress?.missed ?? 0, progress?.due ?? 0];
  const round = (minutes: number) => {
    const best = progress?.best_rounds.find(([seconds]) => seconds === 60 * minutes)?.[1];
    const text = best ? `Your best is ${best}` : "As many as you can";
    return [`${minutes} minutes`, text, Timer, { kind: "timed", seconds: 60 * minutes }, true] as const;
  };
  const ways = [
    ["For you", "Puzzles at your level", Puzzle, { kind: "rated", theme: null }, true],
    ["In order", "The set from first to last", ListOrdered, { kind: "in_order" }, true],
    ["Repeat the ones I missed", count(missed, "puzzle"), RotateCcw, { kind: "missed" }, missed > 0],
    [
      "Due today",
      due > 0 ? count(due, "puzzle") : "Old misses come back here",
      CalendarClock,
      { kind: "due" },
      due > 0,
    ],
    ...ROUND_MINUTES.map(round),
  ] as const;
  const drill = (it: Drill) =>
    attempt(call("play/drill", { drill: it, name: profile.name }).then((id) => go("play", id)));
  return (
    <>
      <div class="stack">
        <HomeworkCard
          profile={profile.id}
          begin={(id) => begin({ profile: profile.id, set: 0, mode: { kind: "homework", id } })}
        />
        <Card title="Puzzles">
          <div class="tile-grid">
            {ways.map(([title, text, Icon, mode, isOpen]) => (
              <Tile
                key={title}
                {...{ title, text }}
                picture={<Icon aria-hidden="true" />}
                disabled={!isOpen || set === undefined}
                onClick={() => start(mode)}
              />
            ))}
          </div>
          <SetChooser profile={profile.id} onChange={setSet} />
        </Card>
        {pupil.value === null && (
          <Card title="Basic mates">
            <div class="tile-grid">
              {Object.entries(DRILLS).map(([name, { title, text, men }]) => (
                <Tile
                  key={name}
                  {...{ title, text }}
                  picture={
                    <span class="men">
                      {men.map((role) => (
                        <PieceIcon role={role} color="white" />
                      ))}
                    </span>
                  }
                  onClick={() => void drill(name as Drill)}
                />
              ))}
            </div>
          </Card>
        )}
      </div>
      {progress && (
        <ProgressCard {...{ profile, progress, onDeleted }} onTheme={(theme) => start({ kind: "rated", theme })} />
      )}
    </>
  );
}
