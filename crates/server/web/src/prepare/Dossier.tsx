// An opponent's openings and mistakes, and a partner who plays as they do.
import { Download, Swords } from "lucide-preact";
import { exploreAmong } from "../analyse/Explorer";
import { call, save } from "../api/client";
import { useFeed } from "../api/hooks";
import type { DossierView, Filter, Side } from "../api/types";
import { writeFilter } from "../library/filters";
import { go } from "../router";
import { settings } from "../settings/store";
import { Button } from "../ui/Button";
import { Working, resultOf } from "../ui/Working";
import { Card } from "../ui/blocks";
import { Options } from "../ui/fields";
import { capital, other } from "../ui/format";
import { useKept } from "../ui/useKept";
import { PlayerForm } from "./PlayerForm";
import type { PageProps } from "./Profile";
import { Sections } from "./Sections";

/** `side` is the opponent's. The clock is that of the last game. */
async function spar({ partner: opponent }: DossierView, side: Side) {
  const id = await call("play/start", {
    start: { variant: "chess", fen: null },
    seats: [
      { kind: "person", name: "Player" },
      { kind: "computer", opponent },
    ],
    colours: { kind: side === "black" ? "as_seated" : "swapped" },
    timing: settings().last_game?.timing ?? { kind: "move_time", seconds: 1 },
  });
  go("play", id);
}

export function Dossier({ tabs, filter }: PageProps) {
  const work = useFeed("player/dossier", filter.player ? filter : undefined);
  const dossier = resultOf(work);
  const [wanted, setWanted] = useKept<Side>("opponent's colour", "white");
  const [side, sections] = dossier?.colours.find(([it]) => it === wanted) ?? dossier?.colours[0] ?? [wanted, []];
  const show = (chosen: Filter) => go("prepare", "opponent", writeFilter(chosen));
  const actions = dossier && (
    <Button
      look="quiet"
      icon={Download}
      onClick={() => save(new Blob([dossier.report]), `${filter.player ?? ""} - preparation.html`)}
    >
      Save the report
    </Button>
  );
  return (
    <div class="page">
      {tabs}
      <Card title="Prepare for an opponent" actions={actions}>
        <PlayerForm label="Your opponent's name" value={filter} onChange={show} />
        {!filter.player && <small>Open or fetch their games in the library first.</small>}
        {filter.player && !dossier && <Working work={work} />}
        {dossier && (
          <>
            <p class="summary">{dossier.summary}</p>
            <div class="row ends">
              <Options
                label="They have"
                choices={dossier.colours.map(([it]) => [it, capital(it)] as const)}
                value={side}
                onChange={setWanted}
              />
              <Button icon={Swords} onClick={() => spar(dossier, side)}>
                Spar
              </Button>
            </div>
            <small>
              The sparring partner plays their openings, as often as they do, and then plays like their rating.
            </small>
          </>
        )}
      </Card>
      <Sections sections={sections} side={other(side)} onOpen={() => exploreAmong({ ...filter, colour: side })} />
    </div>
  );
}
