// Fields for the options that our own engine says it has.
import { RotateCcw } from "lucide-preact";
import type { OptionView } from "../api/types";
import { Button } from "../ui/Button";
import { NumberField, Select, Switch } from "../ui/fields";
import { catalogue, changeSettings, settings } from "./store";

export function EngineOptions({ title, isWanted }: { title: string; isWanted: (name: string) => boolean }) {
  const options = catalogue().options.filter(({ name }) => isWanted(name));
  const reset = () =>
    changeSettings((old) => ({
      options: Object.fromEntries(Object.entries(old.options).filter(([name]) => !isWanted(name))),
    }));
  const fields = (areSwitches: boolean) =>
    options
      .filter(({ kind }) => (kind === "check") === areSwitches)
      .map((it) => <OptionField key={it.name} option={it} />);
  return (
    <details>
      <summary>{title}</summary>
      <div class="stack">
        <div class="grid">{fields(false)}</div>
        {fields(true)}
        <Button icon={RotateCcw} onClick={reset}>
          Back to the defaults
        </Button>
      </div>
    </details>
  );
}

function OptionField({ option }: { option: OptionView }) {
  const [label, { options }] = [option.name, settings()];
  const text = options[label] ?? String(option.default);
  const onChange = (value: string | number | boolean) =>
    void changeSettings((old) => ({ options: { ...old.options, [label]: String(value) } }));
  switch (option.kind) {
    case "check":
      return <Switch {...{ label, onChange }} value={text === "true"} />;
    case "spin":
      return <NumberField {...{ label, onChange }} value={Number(text)} min={option.min} max={option.max} />;
    case "combo":
      return <Select {...{ label, onChange }} value={text} choices={option.choices.map((it) => [it, it] as const)} />;
  }
}
