// Choosing games by more than their words. The library, the explorer and the pages on a player share it.
import { ListFilter, X } from "lucide-preact";
import { useCall } from "../api/hooks";
import type { Filter, Side } from "../api/types";
import { call } from "../api/client";
import { Button } from "../ui/Button";
import { Dialog, openDialog } from "../ui/Dialog";
import { type Choice, type Controlled, Field, Select, TextField, useForm } from "../ui/fields";
import { capital } from "../ui/format";

type Key = keyof Filter;
type FilterProps = Controlled<Filter> & { without?: Key[] };

const LABELS: Record<Key, string> = {
  collection: "Collection",
  text: "Words",
  player: "Player",
  colour: "Player's colour",
  result: "Result",
  speed: "Speed",
  min_rating: "Both rated from",
  max_rating: "Both rated up to",
  since: "Since",
  until: "Until",
  opening: "Opening",
  material: "Material",
  position: "Position (FEN)",
};
const RESULTS = ["1-0", "0-1", "draw", "win", "loss"];
const SPEEDS = ["bullet", "blitz", "rapid", "classical", "correspondence"];

const anyOf = <Value extends string>(values: Value[]) => [
  [null, "Any"] as Choice<Value | null>,
  ...values.map((value): Choice<Value> => [value, capital(value)]),
];
const given = (filter: Filter) => (Object.keys(LABELS) as Key[]).filter((key) => filter[key]);

/** For the address. */
export const writeFilter = (filter: Filter) =>
  new URLSearchParams(given(filter).map((key) => [key, String(filter[key])])).toString();

export function readFilter(text: string | undefined): Filter {
  const isNumber = (key: string) => key === "collection" || key.endsWith("rating");
  return Object.fromEntries([...new URLSearchParams(text)].map(([key, it]) => [key, isNumber(key) ? Number(it) : it]));
}

export function PlayerField({ label, ...field }: Controlled<string> & { label: string; required?: boolean }) {
  return <TextField label={label} suggestions={useCall("games/players", null).value} {...field} />;
}

/** The button that opens the form, and what is chosen. */
export function Filters({ value, onChange, without = [] }: FilterProps) {
  const collections = useCall("collections/list", null).value;
  const shown = (key: Key) => {
    if (key === "position") return "A position";
    const name = key === "collection" ? collections?.find(({ id }) => id === value.collection)?.name : undefined;
    return name ?? `${LABELS[key]}: ${String(value[key])}`;
  };
  return (
    <div class="chips">
      <Button icon={ListFilter} onClick={() => openDialog(<FilterDialog {...{ value, onChange, without }} />)}>
        Filter
      </Button>
      {given(value).map(
        (key) =>
          !without.includes(key) && (
            <Button key={key} look="quiet" icon={X} onClick={() => onChange({ ...value, [key]: null })}>
              <span class="name">{shown(key)}</span>
            </Button>
          ),
      )}
    </div>
  );
}

function FilterDialog({ value, onChange, without = [] }: FilterProps) {
  const [filter, part] = useForm(value);
  const collections = useCall("collections/list", null).value ?? [];
  const field = <Name extends Key>(key: Name) => ({ ...part(key), label: LABELS[key], value: filter[key] ?? null });
  const text = (key: "player" | "since" | "until" | "opening" | "material" | "position") => ({
    ...field(key),
    value: filter[key] ?? "",
  });
  const rating = (key: "min_rating" | "max_rating") => (
    <Field label={LABELS[key]}>
      {(id) => (
        <input
          {...{ id, min: 1, max: 4000 }}
          type="number"
          value={filter[key] ?? ""}
          onInput={({ currentTarget }) => part(key).onChange(currentTarget.valueAsNumber || null)}
        />
      )}
    </Field>
  );
  // The form stays open until the server has understood it.
  const apply = () => call("games/search", { filter, before: 0 }).then(() => onChange(filter));
  return (
    <Dialog title="Only some games" action="Apply" onSubmit={apply}>
      <div class="grid filter">
        {!without.includes("collection") && (
          <Select
            {...field("collection")}
            choices={[[null, "All games"], ...collections.map(({ id, name }): Choice<number> => [id, name])]}
          />
        )}
        {!without.includes("player") && <PlayerField {...text("player")} />}
        <Select {...field("colour")} choices={anyOf<Side>(["white", "black"])} />
        <Select {...field("result")} choices={anyOf(RESULTS)} />
        <Select {...field("speed")} choices={anyOf(SPEEDS)} />
        {rating("min_rating")}
        {rating("max_rating")}
        <TextField {...text("since")} hint="2024, 2024-05 or 2024-05-31" />
        <TextField {...text("until")} />
        <TextField {...text("opening")} hint="B90, B20-B99 or Najdorf" />
        <TextField {...text("material")} hint="KRPvKR; KR+vKR+ with any pawns" />
        {!without.includes("position") && <TextField {...text("position")} />}
      </div>
    </Dialog>
  );
}
