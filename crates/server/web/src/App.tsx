// The frame: the bar of sections, and the screen that the address names.
import { BookOpen, FlaskConical, Library, Microscope, Puzzle, Settings, Swords } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { AnalyseScreen } from "./analyse/AnalyseScreen";
import { isOffline } from "./api/client";
import { DiagramsScreen } from "./diagrams/DiagramsScreen";
import { takePictures } from "./diagrams/readings";
import { EditorScreen } from "./editor/EditorScreen";
import { LabScreen } from "./lab/LabScreen";
import { LibraryScreen } from "./library/LibraryScreen";
import { PlayScreen } from "./play/PlayScreen";
import { PrepareScreen } from "./prepare/PrepareScreen";
import { link, route } from "./router";
import { SettingsScreen } from "./settings/SettingsScreen";
import { TrainScreen, Training } from "./train/TrainScreen";
import { OpenDialog } from "./ui/Dialog";
import { Toast } from "./ui/toast";

const SECTIONS = [
  { name: "play", title: "Play", Icon: Swords, Screen: PlayScreen },
  { name: "analyse", title: "Analyse", Icon: Microscope, Screen: AnalyseScreen },
  { name: "train", title: "Train", Icon: Puzzle, Screen: TrainScreen },
  { name: "prepare", title: "Prepare", Icon: BookOpen, Screen: PrepareScreen },
  { name: "library", title: "Library", Icon: Library, Screen: LibraryScreen },
  { name: "lab", title: "Lab", Icon: FlaskConical, Screen: LabScreen },
  { name: "settings", title: "Settings", Icon: Settings, Screen: SettingsScreen },
] as const;
/** Screens that have no place in the bar, each under the section that it belongs to. */
const OTHERS = new Map([
  ["editor", { name: "analyse", title: "Position editor", Screen: EditorScreen }],
  ["diagrams", { name: "analyse", title: "Read diagrams", Screen: DiagramsScreen }],
]);

/** All that a pupil's own address shows. */
export function PupilApp({ profile }: { profile: number }) {
  return (
    <>
      {isOffline.value && (
        <p class="offline" role="alert">
          Your coach's computer is not answering. Your results are saved.
        </p>
      )}
      <main class="alone">
        <h1 class="unseen">Train</h1>
        <Training path={[String(profile), ...route.value.slice(2)]} />
      </main>
      <Toast />
    </>
  );
}

export function App() {
  const [first, ...path] = route.value;
  const section = OTHERS.get(first ?? "") ?? SECTIONS.find(({ name }) => name === first) ?? SECTIONS[0];
  useEffect(takePictures, []);
  useEffect(() => {
    document.title = `${section.title} · Zeitnot`;
    scrollTo(0, 0);
  }, [section]);
  return (
    <>
      <header class="top">
        <a class="brand" href={link("play")}>
          <svg viewBox="0 0 32 32" aria-hidden="true">
            <circle cx="16" cy="16" r="15" />
            <path d="M16 16V7M16 16l-5-6" />
          </svg>
          Zeitnot
        </a>
        <nav aria-label="Sections">
          {SECTIONS.map(({ name, title, Icon }) => (
            <a key={name} href={link(name)} aria-current={name === section.name ? "page" : undefined}>
              <Icon aria-hidden="true" />
              {title}
            </a>
          ))}
        </nav>
      </header>
      {isOffline.value && (
        <p class="offline" role="alert">
          Zeitnot is not running. Your games are saved; start <code>zeitnot gui</code> again to go on.
        </p>
      )}
      <main>
        <h1 class="unseen">{section.title}</h1>
        <section.Screen path={path} />
      </main>
      <OpenDialog />
      <Toast />
    </>
  );
}
