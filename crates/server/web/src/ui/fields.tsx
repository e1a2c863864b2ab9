// Labelled inputs.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { classes } from "./format";

export interface Controlled<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

type FieldProps<Value> = Controlled<Value> & { label: string; hint?: string };
export type Choice<Value> = readonly [value: Value, label: string, picture?: ComponentChildren];

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: (id: string) => ComponentChildren;
}) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
      {hint && <small>{hint}</small>}
    </div>
  );
}

type TextProps = FieldProps<string> & { required?: boolean; rows?: number; suggestions?: string[] };

export function TextField({ value, onChange, required, rows, suggestions, ...field }: TextProps) {
  const onInput = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value);
  const common = { value, required, onInput };
  return (
    <Field {...field}>
      {(id) =>
        rows ? (
          <textarea id={id} rows={rows} {...common} />
        ) : (
          <>
            <input id={id} list={`${id}-list`} autocomplete="off" {...common} />
            <datalist id={`${id}-list`}>
              {suggestions?.map((name) => (
                <option key={name} value={name} />
              ))}
            </datalist>
          </>
        )
      }
    </Field>
  );
}

type NumberProps = FieldProps<number> & { min: number; max: number; step?: number | "any" };

/** Hands on only numbers that are in range, so that one can be typed digit by digit. */
export function NumberField({ value, onChange, min, max, step, ...field }: NumberProps) {
  const [text, setText] = useState(String(value));
  useLayoutEffect(() => setText((old) => (Number(old) === value ? old : String(value))), [value]);
  const onInput = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    setText(input.value);
    if (input.validity.valid) onChange(input.valueAsNumber);
  };
  return (
    <Field {...field}>
      {(id) => <input id={id} type="number" required value={text} {...{ min, max, step, onInput }} />}
    </Field>
  );
}

type ChoiceProps<Value> = FieldProps<Value> & { choices: readonly Choice<Value>[] };

export function Select<Value>({ value, onChange, choices, ...field }: ChoiceProps<Value>) {
  const choose = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    const chosen = choices[currentTarget.selectedIndex];
    if (chosen) onChange(chosen[0]);
  };
  return (
    <Field {...field}>
      {(id) => (
        <select id={id} value={choices.findIndex(([choice]) => choice === value)} onChange={choose}>
          {choices.map(([, label], index) => (
            <option key={index} value={index}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Every choice in view: as a strip, or as tiles with pictures. */
export function Options<Value>({
  label,
  hint,
  value,
  onChange,
  choices,
  look,
}: ChoiceProps<Value> & { look?: "tiles" }) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class={classes("options", look ?? "segments")}>
        {choices.map(([choice, text, picture]) => (
          <label key={text}>
            <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
            {picture}
            <span>{text}</span>
          </label>
        ))}
      </div>
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

export function Switch({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

/** For a value that is an object: `<TextField {...part("name")} />`. */
export function parts<Whole>({ value, onChange }: Controlled<Whole>) {
  return <Key extends keyof Whole>(key: Key): Controlled<Whole[Key]> => ({
    value: value[key],
    onChange: (part) => onChange({ ...value, [key]: part }),
  });
}

export function useForm<Whole>(initial: Whole) {
  const [value, onChange] = useState(initial);
  return [value, parts({ value, onChange })] as const;
}
