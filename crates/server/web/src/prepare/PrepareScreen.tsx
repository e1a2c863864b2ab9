import { readFilter } from "../library/filters";
import { type ScreenProps, link } from "../router";
import { settings } from "../settings/store";
import { Dossier } from "./Dossier";
import { Drill } from "./Drill";
import { Profile } from "./Profile";
import { Repertoires } from "./Repertoires";

const TABS = [
  ["player", "What to work on"],
  ["opponent", "Opponent"],
  ["repertoire", "Repertoire"],
] as const;

export function PrepareScreen({ path: [first, second, third] }: ScreenProps) {
  if (first === "drill") return <Drill key={second} id={Number(second)} />;
  const [tab] = TABS.find(([name]) => name === first) ?? TABS[0];
  const tabs = (
    <nav class="tabs" aria-label="Prepare">
      {TABS.map(([name, title]) => (
        <a key={name} href={link("prepare", name)} aria-current={name === tab || undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
  if (tab === "repertoire") {
    return <Repertoires tabs={tabs} id={Number(second)} filter={{ player: settings().player, ...readFilter(third) }} />;
  }
  const Page = tab === "player" ? Profile : Dossier;
  return <Page key={second} tabs={tabs} filter={readFilter(second)} />;
}
