import { useRef } from "preact/hooks";
import { call } from "../api/client";
import type { Class, Profile } from "../api/types";
import { go } from "../router";
import { LEVELS } from "../train/levels";
import { Dialog } from "../ui/Dialog";
import { Options, Switch, TextField, useForm } from "../ui/fields";

interface ClassProps {
  old: Class | undefined;
  profiles: Profile[];
  onSaved: () => unknown;
}

export function ClassDialog({ old, profiles, onSaved }: ClassProps) {
  const [form, part] = useForm({ name: old?.name ?? "", pupils: old?.pupils ?? [], newcomers: "", rating: 700 });
  // An earlier try may have added some before it failed.
  const added = useRef(new Map<string, number>()).current;
  const save = async () => {
    const names = form.newcomers.split("\n").flatMap((line) => line.trim() || []);
    const isTaken = (name: string, at: number) =>
      names.indexOf(name) < at || profiles.some((it) => it.name === name && it.id !== added.get(name));
    const taken = names.find(isTaken);
    if (taken) throw new Error(`the name ${taken} is taken; for another pupil, add an initial`);
    for (const name of names.filter((name) => !added.has(name)))
      added.set(name, await call("profiles/add", { name, rating: form.rating }));
    const pupils = [...form.pupils, ...names.flatMap((name) => added.get(name) ?? [])];
    const id = await call("classes/save", { id: old?.id ?? null, name: form.name, pupils });
    onSaved();
    go("train", "classes", id);
  };
  const choose = (id: number, isIn: boolean) =>
    part("pupils").onChange(isIn ? [...form.pupils, id] : form.pupils.filter((it) => it !== id));
  return (
    <Dialog title={old ? "Name and pupils" : "New class"} action="Save" onSubmit={save}>
      <TextField label="Name of the class" required {...part("name")} />
      {profiles.length > 0 && (
        <div class="grid roll" role="group" aria-label="Pupils">
          {profiles.map(({ id, name }) => (
            <Switch key={id} label={name} value={form.pupils.includes(id)} onChange={(isIn) => choose(id, isIn)} />
          ))}
        </div>
      )}
      <TextField label="New pupils" hint="One name on each line." rows={4} {...part("newcomers")} />
      {form.newcomers.trim() && <Options label="They start as" choices={LEVELS} {...part("rating")} />}
    </Dialog>
  );
}
