import type { Timing } from "../api/types";
import { type Controlled, NumberField, Select, parts } from "../ui/fields";
import { INCREMENT, SECONDS } from "../ui/ranges";
import { FairClock } from "./FairClock";

const WAYS: [label: string, first: Timing][] = [
  ["No clock (time a move)", { kind: "move_time", seconds: 1 }],
  ["Clock with increment", { kind: "increment", minutes: 10, increment: 5 }],
  ["So many moves in so long", { kind: "repeating", moves: 40, minutes: 15 }],
  ["Fixed depth", { kind: "depth", plies: 6 }],
  ["Until stopped", { kind: "until_stopped" }],
  ["Armageddon", { kind: "armageddon", white_seconds: 300, black_seconds: 240, increment: 0 }],
];
const MINUTES = { min: 0.01, max: 1440, step: "any" } as const;

export function TimingFields({ value, onChange }: Controlled<Timing>) {
  return (
    <div class="fields">
      <Select
        label="Time"
        choices={WAYS.map(([label, first]) => [first.kind === value.kind ? value : first, label] as const)}
        {...{ value, onChange }}
      />
      <Amounts {...{ value, onChange }} />
    </div>
  );
}

function Amounts({ value, onChange }: Controlled<Timing>) {
  const partsOf = <Way extends Timing>(way: Way) => parts<Way>({ value: way, onChange });
  switch (value.kind) {
    case "move_time":
      return (
        <NumberField
          label="The computer's seconds a move"
          min={0.01}
          max={86_400}
          step="any"
          {...partsOf(value)("seconds")}
        />
      );
    case "depth":
      return <NumberField label="Depth, in plies" min={1} max={99} {...partsOf(value)("plies")} />;
    case "until_stopped":
      return <small>The computer thinks until you press Move now.</small>;
    case "increment":
      return (
        <div class="row">
          <NumberField label="Minutes" {...MINUTES} {...partsOf(value)("minutes")} />
          <NumberField {...INCREMENT} {...partsOf(value)("increment")} />
        </div>
      );
    case "repeating":
      return (
        <div class="row">
          <NumberField label="Moves" min={1} max={500} {...partsOf(value)("moves")} />
          <NumberField label="Minutes" {...MINUTES} {...partsOf(value)("minutes")} />
        </div>
      );
    case "armageddon":
      return (
        <>
          <div class="row">
            <NumberField label="White, seconds" {...SECONDS} {...partsOf(value)("white_seconds")} />
            <NumberField label="Black, seconds" {...SECONDS} {...partsOf(value)("black_seconds")} />
            <NumberField {...INCREMENT} label="Increment" {...partsOf(value)("increment")} />
          </div>
          <FairClock white={value} onFound={partsOf(value)("black_seconds").onChange} />
        </>
      );
  }
}
