import type { GameView } from "../api/types";
import { setting } from "../settings/store";
import { Switch } from "../ui/fields";
import { compact } from "../ui/format";

export function Thinking({ game: { seats, thinking } }: { game: GameView }) {
  const shown = setting("shows_thinking");
  if (seats.every(({ kind }) => kind === "person")) return null;
  return (
    <section class="engine" aria-label="Thinking">
      <header>
        <Switch label="Show thinking" {...shown} />
        {shown.value && thinking && <small>{`depth ${thinking.depth} · ${compact(thinking.nodes)} nodes`}</small>}
      </header>
      {shown.value && (
        <p class="line">
          {thinking && <b>{thinking.score}</b>}
          <span>{thinking?.text ?? "It has not had to search yet."}</span>
        </p>
      )}
    </section>
  );
}
