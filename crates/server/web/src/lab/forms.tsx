// A form for each experiment.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Duel, Experiment } from "../api/types";
import { VARIANT_CHOICES } from "../board/variants";
import { EngineSelect, OpponentFields, zeitnot } from "../play/SeatFields";
import { go } from "../router";
import { settings } from "../settings/store";
import { send } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Controlled, Field, NumberField, Options, Select, TextField, useForm } from "../ui/fields";
import { INCREMENT, RATING, SECONDS } from "../ui/ranges";

function Form({
  title,
  make,
  children,
}: {
  title: string;
  make: () => Experiment | Promise<Experiment>;
  children: ComponentChildren;
}) {
  return (
    <Dialog title={title} action="Start" onSubmit={async () => go("lab", await call("lab/start", await make()))}>
      {children}
    </Dialog>
  );
}

const usualRating = (): number | null => settings().rating;

function Players({ value, onChange }: Controlled<number | null>) {
  const choices = [
    [true, "Of a rating"],
    [false, "The world's best"],
  ] as const;
  return (
    <>
      <Options
        label="Players"
        choices={choices}
        value={value !== null}
        onChange={(isRated) => onChange(isRated ? settings().rating : null)}
      />
      {value !== null && <NumberField label="FIDE rating" {...RATING} {...{ value, onChange }} />}
    </>
  );
}

/** A field for a file, and what sends that file. */
function useFile(label: string) {
  const [file, setFile] = useState<File>();
  const field = (
    <Field label={label}>
      {(id) => <input id={id} type="file" required onChange={(event) => setFile(event.currentTarget.files?.[0])} />}
    </Field>
  );
  return [field, () => (file ? send(file) : Promise.reject(new Error("Choose a file")))] as const;
}

export function FairClockForm() {
  const [form, part] = useForm({ white_seconds: 180, increment: 2, rating: usualRating() });
  return (
    <Form title="The fair Armageddon clock" make={() => ({ kind: "fair_clock", ...form })}>
      <div class="row">
        <NumberField label="White, seconds" {...SECONDS} {...part("white_seconds")} />
        <NumberField {...INCREMENT} {...part("increment")} />
      </div>
      <Players {...part("rating")} />
      <small>A model of people stands in for the players.</small>
    </Form>
  );
}

export function FormatForm() {
  const [form, part] = useForm({ white: "5+0", black: "4+0", games: null as number | null, rating: usualRating() });
  const { onChange } = part("games");
  const ways = [
    [false, "At once"],
    [true, "By playing games"],
  ] as const;
  return (
    <Form title="Test an Armageddon format" make={() => ({ kind: "format", ...form })}>
      <div class="row">
        <TextField label="White's clock" required {...part("white")} />
        <TextField label="Black's clock" required {...part("black")} />
      </div>
      <small>Minutes, then seconds a move: 3+2, or 10m+1s@41 for an increment from move 41.</small>
      <Players {...part("rating")} />
      <Options
        label="Answer"
        choices={ways}
        value={form.games !== null}
        onChange={(plays) => onChange(plays ? 600 : null)}
      />
      {form.games !== null && (
        <NumberField label="Games" min={10} max={100_000} value={form.games} onChange={onChange} />
      )}
    </Form>
  );
}

export function MatchForm() {
  const [duel, part] = useForm<Duel>({
    engines: [zeitnot(null), zeitnot(null, "aggressive")],
    variant: "chess",
    pairs: 10,
    seconds: 10,
    increment: 0.1,
  });
  const [[first, second], { onChange }] = [duel.engines, part("engines")];
  return (
    <Form title="An engine match" make={() => ({ kind: "match", duel })}>
      <OpponentFields whose="First" value={first} onChange={(it) => onChange([it, second])} />
      <OpponentFields whose="Second" value={second} onChange={(it) => onChange([first, it])} />
      <div class="grid">
        <Select label="Variant" choices={VARIANT_CHOICES} {...part("variant")} />
        <NumberField label="Pairs of games" min={1} max={5000} {...part("pairs")} />
        <NumberField label="Seconds a game" {...SECONDS} {...part("seconds")} />
        <NumberField {...INCREMENT} {...part("increment")} />
      </div>
    </Form>
  );
}

export function SuiteForm() {
  const [form, part] = useForm({ engine: null as string | null, seconds: 1 });
  const [field, sendFile] = useFile("Positions (EPD or RSU)");
  return (
    <Form title="Run a test suite" make={async () => ({ kind: "suite", file: await sendFile(), ...form })}>
      {field}
      <div class="row">
        <EngineSelect label="Engine" {...part("engine")} />
        <NumberField label="Seconds a position" min={0.01} max={3600} step="any" {...part("seconds")} />
      </div>
    </Form>
  );
}

export function FairPlayForm() {
  const [form, part] = useForm({ player: "" });
  const [field, sendFile] = useFile("Games (PGN)");
  return (
    <Form title="A fair-play report" make={async () => ({ kind: "fair_play", file: await sendFile(), ...form })}>
      {field}
      <TextField
        label="Player"
        hint="Leave it empty for everyone. Use all of a player's games, not just the striking ones."
        {...part("player")}
      />
    </Form>
  );
}
