// One page of the games that pass a filter.
import { ChevronLeft, ChevronRight, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { Filter, GameRow } from "../api/types";
import { variantTitle } from "../board/variants";
import { link } from "../router";
import { Button } from "../ui/Button";
import { confirmFirst } from "../ui/Dialog";
import { Empty } from "../ui/blocks";
import { count, resultText } from "../ui/format";

/** Where each page so far began, and how many games came before it. */
type Trail = { before: number; passed: number }[];

export function GameList({ filter, onDeleted }: { filter: Filter; onDeleted: () => void }) {
  const key = JSON.stringify(filter);
  const [paged, setPaged] = useState<{ key: string; trail: Trail }>();
  const trail = paged?.key === key ? paged.trail : [];
  const { before = null, passed = 0 } = trail.at(-1) ?? {};
  const { value: found, error } = useCall("games/search", { filter, before });
  const last = found?.games.at(-1);
  if (!found || !last) {
    return (
      <Empty
        text={error ?? (found && (filter.text ? "No game matches." : "No games yet. Play one, or open a PGN file."))}
      />
    );
  }
  const shown = passed + found.games.length;
  const turnTo = (next: Trail) => {
    setPaged({ key, trail: next });
    scrollTo(0, 0);
  };
  return (
    <>
      <ul class="games">
        {found.games.map((game) => (
          <Row key={game.id} {...{ game, onDeleted }} />
        ))}
      </ul>
      <footer class="pager">
        <small role="status">{`${passed + 1}–${shown} of ${count(found.total, "game")}`}</small>
        <Button
          look="icon"
          icon={ChevronLeft}
          label="Newer"
          disabled={passed === 0}
          onClick={() => turnTo(trail.slice(0, -1))}
        />
        <Button
          look="icon"
          icon={ChevronRight}
          label="Older"
          disabled={shown >= found.total}
          onClick={() => turnTo([...trail, { before: last.id, passed: shown }])}
        />
      </footer>
    </>
  );
}

function Row({ game, onDeleted }: { game: GameRow; onDeleted: () => void }) {
  const hasNames = game.white !== "" || game.black !== "";
  const title = hasNames ? `${game.white || "?"} – ${game.black || "?"}` : game.event || "Untitled";
  const isWonByDraw = game.is_armageddon && game.result === "1/2-1/2";
  const remove = () =>
    confirmFirst("Delete this game?", title, "Delete", () => call("games/delete", game.id).then(onDeleted));
  const player = (side: string, name: string, rating: number | null) => (
    <span class="name">
      <i class={`dot ${side}`} /> {name || "?"} <small>{rating}</small>
    </span>
  );
  return (
    <li>
      <a href={link(game.is_in_play ? "play" : "analyse", game.id)}>
        <span class="players">
          {hasNames ? (
            <>
              {player("white", game.white, game.white_rating)}
              {player("black", game.black, game.black_rating)}
            </>
          ) : (
            title
          )}
        </span>
        <span class={game.is_in_play ? "chip good" : "outcome"}>
          {game.is_in_play ? "Go on" : game.result !== "*" && resultText(isWonByDraw ? "0-1" : game.result)}
        </span>
        <span class="about">
          {hasNames && <span class="name">{game.event + (isWonByDraw ? ", won by a draw" : "")}</span>}
          <small class="name">
            {[game.date, count(game.moves, "move"), game.variant !== "chess" && variantTitle(game.variant)]
              .filter(Boolean)
              .join(" · ")}
          </small>
        </span>
      </a>
      <Button look="icon" icon={Trash2} label={`Delete ${title}`} onClick={remove} />
    </li>
  );
}
