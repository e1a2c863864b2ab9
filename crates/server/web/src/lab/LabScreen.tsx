import { FlaskConical, ListChecks, Scale, ShieldCheck, Swords } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useFeed } from "../api/hooks";
import { type ScreenProps, link } from "../router";
import { isDialogOpen, openDialog } from "../ui/Dialog";
import { Card, Empty, Notice, Tile } from "../ui/blocks";
import { RunCard, stateOf } from "./RunCard";
import { FairClockForm, FairPlayForm, FormatForm, MatchForm, SuiteForm } from "./forms";

const EXPERIMENTS = [
  ["Fair clock", "Black's time in Armageddon", Scale, FairClockForm],
  ["Format test", "Are these two clocks fair?", FlaskConical, FormatForm],
  ["Engine match", "Watch two engines play", Swords, MatchForm],
  ["Test suite", "How many does it solve?", ListChecks, SuiteForm],
  ["Fair play", "Who plays like an engine?", ShieldCheck, FairPlayForm],
] as const;

export function LabScreen({ path: [first] }: ScreenProps) {
  const { value: runs, error } = useFeed("lab/watch", null);
  // Another run's figures beside an open form, or in place of a run that has only just begun, would pass for its answer.
  const chosen =
    runs?.find(({ id }) => String(id) === first) ?? (Number(first) > (runs?.[0]?.id ?? 0) ? undefined : runs?.[0]);
  const [isAsking, setAsking] = useState(false);
  useEffect(() => {
    if (!isDialogOpen()) setAsking(false);
  }, [isDialogOpen()]);
  const shown = isAsking ? undefined : chosen;
  return (
    <div class="page with-side">
      <aside class="stack">
        <Card title="New experiment">
          <div class="tile-list">
            {EXPERIMENTS.map(([title, text, Icon, Form]) => (
              <Tile
                key={title}
                {...{ title, text }}
                picture={<Icon aria-hidden="true" />}
                onClick={() => {
                  setAsking(true);
                  openDialog(<Form />);
                }}
              />
            ))}
          </div>
        </Card>
        {runs && runs.length > 0 && (
          <Card title="Runs">
            <nav class="shelves" aria-label="Runs">
              {runs.map((run) => (
                <a key={run.id} href={link("lab", run.id)} title={run.title} aria-current={run === shown || undefined}>
                  <span class="name">{run.title}</span>
                  <small>{stateOf(run)}</small>
                </a>
              ))}
            </nav>
          </Card>
        )}
      </aside>
      {shown ? (
        <RunCard run={shown} />
      ) : error || runs?.length !== 0 ? (
        <Empty text={error} />
      ) : (
        <Notice icon={FlaskConical} title="No experiments yet">
          <p>An experiment goes on while you do other things, and its report is kept here.</p>
        </Notice>
      )}
    </div>
  );
}
