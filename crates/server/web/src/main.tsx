import { render } from "preact";
import { App, PupilApp } from "./App";
import { call, messageOf } from "./api/client";
import type { Handout } from "./api/types";
import { installPieces } from "./board/pieces";
import { AtHome } from "./home/AtHome";
import { fixSettings, loadSettings } from "./settings/store";
import "./styles/index.css";
import { pupil } from "./visitor";

async function page() {
  // A file for home holds its puzzles, and has no server.
  const embedded = document.getElementById("handout")?.textContent;
  if (embedded) {
    const handout = JSON.parse(embedded) as Handout;
    fixSettings({ ...handout.settings, explains_illegal_moves: false });
    return <AtHome handout={handout} />;
  }
  pupil.value = await call("pupil", null);
  if (pupil.value === null) return loadSettings().then(() => <App />);
  fixSettings(await call("settings/read", null));
  return <PupilApp profile={pupil.value} />;
}

installPieces();
page().then(
  (shown) => render(shown, document.body),
  (error: unknown) => render(<p class="empty">{messageOf(error)}</p>, document.body),
);
