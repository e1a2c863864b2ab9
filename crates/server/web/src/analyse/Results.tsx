// White's wins, draws and Black's wins, as one bar.

/** A narrower part of the bar has no room for its figure. */
const LEAST_LABELLED = 30;

export function Results({ results }: { results: [number, number, number] }) {
  const [white, draws, black] = results;
  const percent = (games: number) => Math.round((100 * games) / (white + draws + black));
  return (
    <span class="results" role="img" aria-label={`White won ${white}, ${draws} were drawn, Black won ${black}`}>
      {results.map((games) => (
        <span style={{ flex: games }}>{percent(games) >= LEAST_LABELLED && `${percent(games)}%`}</span>
      ))}
    </span>
  );
}
