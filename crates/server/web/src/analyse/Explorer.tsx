// What the library's games played in the position.
import { useCall } from "../api/hooks";
import type { Filter, GameSoFar } from "../api/types";
import { Filters, writeFilter } from "../library/filters";
import { link } from "../router";
import { Empty } from "../ui/blocks";
import { count, resultText } from "../ui/format";
import { keep, useKept } from "../ui/useKept";
import { Results } from "./Results";

const KEY = "explorer";

/** For the next explorer that this tab shows. */
export const exploreAmong = (filter: Filter) => keep(KEY, { ...filter, position: null });

interface ExplorerProps {
  game: GameSoFar;
  fen: string;
  onMove: (uci: string) => Promise<boolean>;
}

export function Explorer({ game, fen, onMove }: ExplorerProps) {
  const [filter, onChange] = useKept<Filter>(KEY, {});
  const { value: found, error, isCurrent } = useCall("games/explore", { game, filter });
  const listed = (position: string) =>
    link("library", filter.collection ?? "all", writeFilter({ ...filter, collection: null, position }));
  return (
    <div class="explorer">
      <header>
        <Filters value={filter} onChange={onChange} without={["position"]} />
        {found && found.total.games > 0 && <a href={listed(fen)}>{count(found.total.games, "game")}</a>}
      </header>
      {!found?.total.games && <Empty text={error ?? (found && "No game of the library has this position.")} />}
      {found && found.moves.length > 0 && (
        <table>
          <thead>
            <tr>
              {["Move", "Games", "Results", "Score", "Rating", "Last"].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {found.moves.map((move) => (
              <tr key={move.uci}>
                <td>
                  <button type="button" disabled={!isCurrent} onClick={() => void onMove(move.uci)}>
                    {move.san}
                  </button>
                </td>
                <td>
                  <a href={listed(move.fen)} title={`The games with the position after ${move.san}`}>
                    {move.games.toLocaleString("en")}
                  </a>
                </td>
                <td>{move.score !== null && <Results results={move.results} />}</td>
                <td>{move.score !== null && `${Math.round(100 * move.score)}%`}</td>
                <td>{move.mean_rating}</td>
                <td title={move.last_date ?? undefined}>{move.last_date?.slice(0, 7)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {found?.games.map(({ id, ply, white, black, result, date }) => (
        <a key={id} class="item" href={link("analyse", id, "ply", ply)}>
          <span class="name">{`${white || "?"} – ${black || "?"}`}</span>
          <small>{[result !== "*" && resultText(result), date.slice(0, 4)].filter(Boolean).join(" · ")}</small>
        </a>
      ))}
    </div>
  );
}
