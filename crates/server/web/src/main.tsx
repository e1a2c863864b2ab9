import { render } from "preact";
import { App } from "./App";
import { messageOf } from "./api/client";
import { installPieces } from "./board/pieces";
import { loadSettings } from "./settings/store";
import "./styles/index.css";

installPieces();
loadSettings().then(
  () => render(<App />, document.body),
  (error: unknown) => render(<p class="empty">{messageOf(error)}</p>, document.body),
);
