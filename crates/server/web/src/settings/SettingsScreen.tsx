import { Monitor, Moon, Sun } from "lucide-preact";
import { useCall } from "../api/hooks";
import { PieceIcon } from "../board/PieceIcon";
import { EngineSelect } from "../play/SeatFields";
import { Card } from "../ui/blocks";
import { type Choice, NumberField, Options, Select, Switch } from "../ui/fields";
import { capital } from "../ui/format";
import { EngineOptions } from "./EngineOptions";
import { catalogue, setting } from "./store";

const pictured = (names: string[], picture: (name: string) => preact.VNode) =>
  names.map((name): Choice<string> => [name, capital(name), picture(name)]);

const THEMES: Choice<string>[] = [
  ["system", "Automatic", <Monitor aria-hidden="true" />],
  ["light", "Light", <Sun aria-hidden="true" />],
  ["dark", "Dark", <Moon aria-hidden="true" />],
];

export function SettingsScreen() {
  const books = useCall("books/list", null).value ?? [];
  const { folder, version } = catalogue();
  const boards = pictured(["walnut", "meadow", "ocean", "slate", "berry"], (name) => (
    <i class={`swatch squares-${name}`} />
  ));
  const backgrounds = pictured(["plain", "dots", "dawn", "forest"], (name) => (
    <i class="swatch" data-background={name} />
  ));
  const pieces = pictured(["classic", "bold", "letters"], (set) => (
    <span class="swatch pair">
      <PieceIcon set={set} role="knight" color="white" />
      <PieceIcon set={set} role="queen" color="black" />
    </span>
  ));
  return (
    <div class="page columns">
      <div class="stack">
        <Card title="Look">
          <Options label="Theme" choices={THEMES} {...setting("theme")} />
          <Options label="Board" look="tiles" choices={boards} {...setting("board")} />
          <Options label="Pieces" look="tiles" choices={pieces} {...setting("pieces")} />
          <Options label="Background" look="tiles" choices={backgrounds} {...setting("background")} />
        </Card>
        <Card title="Board">
          <Switch label="Show coordinates" {...setting("coordinates")} />
          <Switch label="Show where a piece can go" {...setting("shows_moves")} />
          <Switch label="Play sounds" {...setting("sounds")} />
          <Switch label="Let me choose my move while the computer thinks" {...setting("premoves")} />
          <Switch label="Say why a move is illegal" {...setting("explains_illegal_moves")} />
        </Card>
      </div>
      <div class="stack">
        <Card title="Computer">
          <Switch label="Show its thinking during a game" {...setting("shows_thinking")} />
          <Switch label="Levels reply at once, without a person's time" {...setting("replies_at_once")} />
          <Switch label="Think on my time (pondering)" {...setting("ponders")} />
          <div class="row">
            <EngineSelect label="Engine for analysis" {...setting("analyst")} />
            <NumberField label="Lines" min={1} max={5} {...setting("lines")} />
          </div>
          <small>
            To add an engine, start with <code>zeitnot gui --engine PATH</code>.
          </small>
        </Card>
        <Card title="Opening book">
          <Select
            label="Book"
            hint="Build or add books in the library."
            choices={[[null, "Zeitnot's main lines"], ...books.map(({ id, name }): Choice<number> => [id, name])]}
            {...setting("book")}
          />
          <Switch label="The computer plays from the book" {...setting("plays_from_book")} />
          <EngineOptions title="Book options" isWanted={(name) => name.startsWith("Book")} />
        </Card>
        <Card title="Search">
          <EngineOptions title="Memory, threads and switches" isWanted={(name) => !name.startsWith("Book")} />
        </Card>
        <small>
          Zeitnot {version}, free software under the GPL. Your library is in <code>{folder}</code>.
        </small>
      </div>
    </div>
  );
}
