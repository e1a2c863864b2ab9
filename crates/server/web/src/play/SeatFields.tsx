// Fields that say who sits at one side of the board.
import type { Opponent, Seat } from "../api/types";
import { catalogue } from "../settings/store";
import { type Choice, type Controlled, Field, Select, TextField } from "../ui/fields";
import { capital } from "../ui/format";

const [WEAKEST, STRONGEST, STEP] = [400, 2800, 100];
const BANDS = [
  [700, "Beginner"],
  [1200, "Learner"],
  [1700, "Club player"],
  [2200, "Expert"],
  [STRONGEST, "Master"],
] as const;

export const zeitnot = (level: number | null, personality = "default"): Opponent => ({
  kind: "zeitnot",
  personality,
  level,
});
export const PERSON: Seat = { kind: "person", name: "Player" };
export const COMPUTER: Seat = { kind: "computer", opponent: zeitnot(800) };

/** The seat, or the usual computer in place of an engine or a personality that is gone. */
export function stillOffered(seat: Seat): Seat {
  if (seat.kind === "person") return seat;
  const [{ opponent }, { engines, personalities }] = [seat, catalogue()];
  if (opponent.kind === "outside") return engines.includes(opponent.name) ? seat : COMPUTER;
  const isKnown = opponent.kind === "zeitnot" && personalities.some(([name]) => name === opponent.personality);
  return isKnown ? seat : { kind: "computer", opponent: zeitnot(opponent.level) };
}

export function SeatFields({ value, onChange, whose }: Controlled<Seat> & { whose?: string }) {
  return value.kind === "person" ? (
    <TextField
      label={whose ? `${whose} name` : "Name"}
      required
      value={value.name}
      onChange={(name) => onChange({ ...value, name })}
    />
  ) : (
    <OpponentFields whose={whose} value={value.opponent} onChange={(opponent) => onChange({ ...value, opponent })} />
  );
}

/** A registered engine's name, or null for our own. */
export function EngineSelect(props: Controlled<string | null> & { label: string }) {
  return (
    <Select
      choices={[[null, "Zeitnot"], ...catalogue().engines.map((name): Choice<string> => [name, name])]}
      {...props}
      value={catalogue().engines.find((name) => name === props.value) ?? null}
    />
  );
}

export function OpponentFields({ value, onChange, whose }: Controlled<Opponent> & { whose?: string }) {
  const { personalities, engines } = catalogue();
  const label = (what: string) => capital(whose ? `${whose} ${what}` : what);
  const own = value.kind === "zeitnot" ? value : undefined;
  const level = own?.level ?? null;
  const place = level ?? STRONGEST + STEP;
  const levelText = level === null ? "Full strength" : `${level} · ${BANDS.find(([most]) => level <= most)?.[1] ?? ""}`;
  return (
    <div class="fields">
      {engines.length > 0 && (
        <EngineSelect
          label={label("engine")}
          value={value.kind === "outside" ? value.name : null}
          onChange={(name) => onChange(name === null ? zeitnot(null) : { kind: "outside", name })}
        />
      )}
      {own && (
        <>
          <Select
            label={label("personality")}
            hint={
              own.personality === "default" ? undefined : personalities.find(([name]) => name === own.personality)?.[1]
            }
            choices={personalities.map(
              ([name]) => [name, name === "default" ? "Balanced" : capital(name.replace("-", " "))] as const,
            )}
            value={own.personality}
            onChange={(personality) => onChange({ ...own, personality })}
          />
          <Field label={label("level")}>
            {(id) => (
              <>
                <output for={id}>{levelText}</output>
                <input
                  id={id}
                  type="range"
                  min={WEAKEST}
                  max={STRONGEST + STEP}
                  step={STEP}
                  value={place}
                  style={{ "--filled": `${(100 * (place - WEAKEST)) / (STRONGEST + STEP - WEAKEST)}%` }}
                  aria-valuetext={levelText}
                  onInput={({ currentTarget: { valueAsNumber: at } }) =>
                    onChange({ ...own, level: at > STRONGEST ? null : at })
                  }
                />
              </>
            )}
          </Field>
        </>
      )}
    </div>
  );
}
