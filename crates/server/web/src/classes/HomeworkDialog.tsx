// Sets homework: a set, or a choice from one by theme and rating.
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import { Dialog } from "../ui/Dialog";
import { type Choice, Field, NumberField, Options, Select, Switch, TextField, useForm } from "../ui/fields";
import { capital, count } from "../ui/format";
import { say } from "../ui/toast";

const MOST = 100;
const USUAL = 10;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const FITTING = [
  [false, "The same for all"],
  [true, "Fitted to each pupil"],
] as const;

/** Such as 2025-01-31, by this computer's clock. */
const inAWeek = () => new Date(Date.now() + WEEK_MS).toLocaleDateString("sv");

export function HomeworkDialog({ group, onSet }: { group: number; onSet: () => void }) {
  const [sets = [], themes = []] = [useCall("sets/list", null).value, useCall("sets/themes", null).value];
  const [form, part] = useForm({
    title: "",
    due: inAWeek(),
    set: null as number | null,
    theme: null as string | null,
    has_ratings: false,
    lowest: 400,
    highest: 1000,
    count: null as number | null,
    is_fitted: false,
  });
  const set = sets.find(({ id }) => id === form.set) ?? sets.at(-1);
  const isWhole = set !== undefined && set.count <= MOST && !form.is_fitted && form.theme === null;
  const wanted = form.count ?? (isWhole ? Math.max(set.count, 1) : USUAL);
  const label = themes.find(([name]) => name === form.theme)?.[1];
  const usualTitle = label ? capital(label) : (set?.name ?? "");
  const submit = async () => {
    if (!set) return;
    const ratings: [number, number] | null = form.has_ratings ? [form.lowest, form.highest] : null;
    const selection = { set: set.id, theme: form.theme, ratings, count: wanted, is_fitted: form.is_fitted };
    const title = form.title.trim() || usualTitle;
    const assigned = await call("homework/set", { class: group, title, due: form.due, selection });
    if (assigned.count < wanted) say(`The homework has ${count(assigned.count, "puzzle")}, since no more fit`);
    onSet();
  };
  const anyTheme: Choice<string | null>[] = [
    [null, "Any"],
    ...themes.map(([name, it]) => [name, capital(it)] as const),
  ];
  return (
    <Dialog title="Set homework" action="Set it" onSubmit={submit}>
      <div class="row">
        <Select
          label="From the set"
          choices={sets.map(({ id, name }) => [id, name] as const)}
          value={set?.id ?? 0}
          onChange={part("set").onChange}
        />
        <Select label="Theme" choices={anyTheme} {...part("theme")} />
      </div>
      <Options label="Puzzles" choices={FITTING} {...part("is_fitted")} />
      <Switch label="Only within some ratings" {...part("has_ratings")} />
      {form.has_ratings && (
        <div class="row">
          <NumberField label="Lowest rating" min={0} max={form.highest} {...part("lowest")} />
          <NumberField label="Highest rating" min={form.lowest} max={4000} {...part("highest")} />
        </div>
      )}
      <div class="row">
        <NumberField label="How many" min={1} max={MOST} value={wanted} onChange={part("count").onChange} />
        <Field label="Due on">
          {(id) => (
            <input
              id={id}
              type="date"
              required
              value={form.due}
              onInput={(event) => part("due").onChange(event.currentTarget.value)}
            />
          )}
        </Field>
      </div>
      <TextField label="Title" hint={`If you leave it empty, it is "${usualTitle}".`} {...part("title")} />
    </Dialog>
  );
}
