import { FlaskConical, ListChecks, Scale, ShieldCheck, Swords } from "lucide-preact";
import { useFeed } from "../api/hooks";
import { type ScreenProps, link } from "../router";
import { openDialog } from "../ui/Dialog";
import { Card, Empty, Tile } from "../ui/blocks";
import { RunCard, stateOf } from "./RunCard";
import { FairClockForm, FairPlayForm, FormatForm, MatchForm, SuiteForm } from "./forms";

const EXPERIMENTS = [
  ["Fair clock", "What should Black's time be in Armageddon?", Scale, FairClockForm],
  ["Format test", "Are these two clocks fair?", FlaskConical, FormatForm],
  ["Engine match", "Watch two engines play it out", Swords, MatchForm],
  ["Test suite", "How many positions does it solve?", ListChecks, SuiteForm],
  ["Fair play", "How closely do players match an engine?", ShieldCheck, FairPlayForm],
] as const;

export function LabScreen({ path: [first] }: ScreenProps) {
  const { value: runs, error } = useFeed("lab/watch", null);
  const shown = runs?.find(({ id }) => String(id) === first) ?? runs?.[0];
  return (
    <div class="page with-side lab">
      <Card title="New experiment">
        <div class="tile-grid">
          {EXPERIMENTS.map(([title, text, Icon, Form]) => (
            <Tile
              key={title}
              {...{ title, text }}
              picture={<Icon aria-hidden="true" />}
              onClick={() => openDialog(<Form />)}
            />
          ))}
        </div>
      </Card>
      {shown ? (
        <>
          <Card title="Runs">
            <nav class="shelves" aria-label="Runs">
              {runs?.map((run) => (
                <a key={run.id} href={link("lab", run.id)} title={run.title} aria-current={run === shown || undefined}>
                  <span class="name">{run.title}</span>
                  <small>{stateOf(run)}</small>
                </a>
              ))}
            </nav>
          </Card>
          <RunCard run={shown} />
        </>
      ) : (
        <Empty
          text={error ?? (runs && "An experiment goes on while you do other things, and its report is kept here.")}
        />
      )}
    </div>
  );
}
