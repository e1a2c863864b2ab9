// The settings, which the server keeps, and what there is to choose from.
import { effect, signal } from "@preact/signals";
import { call } from "../api/client";
import type { Catalogue, Settings } from "../api/types";
import type { Controlled } from "../ui/fields";
import { complain } from "../ui/toast";

const loaded = signal<{ settings: Settings; catalogue?: Catalogue }>();
let saving = Promise.resolve();

function current() {
  if (!loaded.value) throw new Error("the settings are not loaded yet");
  return loaded.value;
}

export const settings = () => current().settings;

export function catalogue() {
  const { catalogue: known } = current();
  if (!known) throw new Error("this page has no catalogue");
  return known;
}

/** For a pupil's page, which can change no settings. */
export const fixSettings = (fixed: Settings) => void (loaded.value = { settings: fixed });

export async function loadSettings() {
  const [settings, catalogue] = await Promise.all([call("settings/read", null), call("catalogue", null)]);
  loaded.value = { settings, catalogue };
}

/** Shows at once. To save it, `change` is applied to the stored settings, which another tab may have changed. */
export function changeSettings(change: (old: Settings) => Partial<Settings>) {
  const changed = (old: Settings) => ({ ...old, ...change(old) });
  loaded.value = { ...current(), settings: changed(settings()) };
  return inTurn(async () => {
    const stored = changed(await call("settings/read", null));
    await call("settings/write", stored);
    return stored;
  }).catch((error: unknown) => (complain(error), loadSettings().catch(complain)));
}

/** Shows the settings that `work` gives, unless a later change is on its way. */
function inTurn(work: () => Promise<Settings>) {
  const outcome: Promise<void> = saving.then(work).then((stored) => {
    if (saving === turn && loaded.value) loaded.value = { ...loaded.value, settings: stored };
  });
  const turn = (saving = outcome.catch(() => undefined));
  return outcome;
}

// Another tab may have changed them. If the server is gone, the page says so already.
addEventListener("focus", () => {
  if (loaded.value?.catalogue) inTurn(() => call("settings/read", null)).catch(() => undefined);
});

export const setting = <Key extends keyof Settings>(key: Key): Controlled<Settings[Key]> => ({
  value: settings()[key],
  onChange: (value) => void changeSettings(() => ({ [key]: value })),
});

effect(() => {
  const { theme, background } = loaded.value?.settings ?? {};
  Object.assign(document.documentElement.dataset, { theme, background });
});
