// The settings, which the server keeps, and what there is to choose from.
import { effect, signal } from "@preact/signals";
import { call } from "../api/client";
import type { Catalogue, Settings } from "../api/types";
import type { Controlled } from "../ui/fields";
import { complain } from "../ui/toast";

const loaded = signal<{ settings: Settings; catalogue: Catalogue }>();
let saving = Promise.resolve();

function current() {
  if (!loaded.value) throw new Error("the settings are not loaded yet");
  return loaded.value;
}

export const settings = () => current().settings;
export const catalogue = () => current().catalogue;

export async function loadSettings() {
  const [settings, catalogue] = await Promise.all([call("settings/read", null), call("catalogue", null)]);
  loaded.value = { settings, catalogue };
}

/** Shows at once. It is saved on top of the stored settings, which another tab may have changed. */
export function changeSettings(change: Partial<Settings>) {
  loaded.value = { ...current(), settings: { ...settings(), ...change } };
  saving = saving
    .then(async () => {
      await call("settings/write", { ...(await call("settings/read", null)), ...change });
    })
    .catch((error: unknown) => (complain(error), loadSettings().catch(complain)));
  return saving;
}

export const setting = <Key extends keyof Settings>(key: Key): Controlled<Settings[Key]> => ({
  value: settings()[key],
  onChange: (value) => void changeSettings({ [key]: value }),
});

effect(() => {
  const { theme, background } = loaded.value?.settings ?? {};
  Object.assign(document.documentElement.dataset, { theme, background });
});
