import { call, fetched, save } from "../api/client";
import type { ForHome } from "../api/types";

/** Every answer is judged beforehand, so this takes a few seconds. */
export async function saveForHome(wanted: ForHome, name: string) {
  save(await fetched({ kind: "handout", id: await call("handouts/make", wanted) }), `${name}.html`);
}
