// One page of the games that pass a filter.
import { ChevronLeft, ChevronRight, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { Filter, GameRow, Side } from "../api/types";
import { variantTitle } from "../board/variants";
import { link } from "../router";
import { Button } from "../ui/Button";
import { confirmFirst } from "../ui/Dialog";
import { Empty } from "../ui/blocks";
import { count, resultText } from "../ui/format";
import { useKept } from "../ui/useKept";
import { writeFilter } from "./filters";

/** Where each page so far began, and how many games came before it. */
type Trail = { before: number; passed: number }[];

interface ListProps {
  filter: Filter;
  /** What is said if there is no game. */
  none: string;
  /** At the bottom of the board that a game opens on. */
  side?: Side;
  onDeleted: () => void;
}

export function GameList({ filter, none, ...row }: ListProps) {
  const key = writeFilter(filter);
  const [paged, setPaged] = useKept<{ key: string; trail: Trail } | null>("page of games", null);
  const trail = paged?.key === key ? paged.trail : [];
  const { before = null, passed = 0 } = trail.at(-1) ?? {};
  const { value: found, error } = useCall("games/search", { filter, before });
  const last = found?.games.at(-1);
  // The page's last game may have been deleted.
  useEffect(() => {
    if (found && !last && trail.length > 0) setPaged(null);
  }, [found]);
  if (!found || !last) return <Empty text={error ?? (found && none)} />;
  const shown = passed + found.games.length;
  const turnTo = (next: Trail) => {
    setPaged({ key, trail: next });
    scrollTo(0, 0);
  };
  return (
    <>
      <ul class="games">
        {found.games.map((game) => (
          <Row key={game.id} game={game} {...row} />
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

function Row({ game, side, onDeleted }: { game: GameRow } & Pick<ListProps, "side" | "onDeleted">) {
  const wishes = [...(game.ply > 0 ? ["ply", game.ply] : []), ...(side ? [side] : [])];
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
      <a href={game.is_in_play ? link("play", game.id) : link("analyse", game.id, ...wishes)}>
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
          {game.opening && (
            <small class="name" title={game.opening}>
              {game.opening}
            </small>
          )}
        </span>
      </a>
      <Button look="icon" icon={Trash2} label={`Delete ${title}`} onClick={remove} />
    </li>
  );
}
