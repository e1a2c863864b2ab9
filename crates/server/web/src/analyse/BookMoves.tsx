import { useCall } from "../api/hooks";
import type { GameSoFar } from "../api/types";
import { Empty } from "../ui/blocks";
import { count } from "../ui/format";

/** A narrower part of the bar has no room for its figure. */
const LEAST_LABELLED = 14;

export function BookMoves({ game, onMove }: { game: GameSoFar; onMove: (uci: string) => Promise<boolean> }) {
  const { value: moves, error, isCurrent } = useCall("analysis/book", game);
  if (!moves?.length) return <Empty text={error ?? (moves && "The book has no move here.")} />;
  return (
    <div class="book">
      {moves.map(({ uci, san, percent, results }) => (
        <button key={uci} type="button" disabled={!isCurrent} onClick={() => void onMove(uci)}>
          <b>{san}</b>
          <small>{Math.round(percent)}%</small>
          {results ? <Results results={results} /> : <span class="share" style={{ width: `${percent}%` }} />}
        </button>
      ))}
    </div>
  );
}

function Results({ results }: { results: [number, number, number] }) {
  const [white, draws, black] = results;
  const total = white + draws + black;
  return (
    <>
      <span class="results" role="img" aria-label={`White won ${white}, ${draws} were drawn, Black won ${black}`}>
        {results.map((games) => (
          <span style={{ flex: games }}>
            {(100 * games) / total >= LEAST_LABELLED && `${Math.round((100 * games) / total)}%`}
          </span>
        ))}
      </span>
      <small>{count(total, "game")}</small>
    </>
  );
}
