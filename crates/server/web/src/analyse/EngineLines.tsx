// What the engine thinks of the position: its lines, and the bar beside the board.
import type { Remote } from "../api/hooks";
import type { Opinion, Side } from "../api/types";
import { EngineSelect } from "../play/SeatFields";
import { setting, settings } from "../settings/store";
import { type Controlled, Switch } from "../ui/fields";
import { classes, compact, resultText, sentence } from "../ui/format";

interface LinesProps extends Controlled<boolean> {
  opinion: Remote<Opinion>;
  onMove: (uci: string) => Promise<boolean>;
}

export function EngineLines({ opinion: { value: opinion, error, isCurrent }, onMove, ...isOn }: LinesProps) {
  const lines = opinion?.kind === "lines" ? opinion.lines : [];
  const [best] = lines;
  return (
    <section class={classes("engine", !isCurrent && "is-stale")} aria-label="Engine lines">
      <header>
        <Switch label="Engine" {...isOn} />
        <EngineSelect label="Engine for analysis" {...setting("analyst")} />
        {opinion?.kind === "lines" && best && (
          <small title={opinion.engine}>{`depth ${best.depth} · ${compact(best.nodes)} nodes`}</small>
        )}
        {opinion?.kind === "over" && <small>{`The game is over: ${resultText(opinion.result)}`}</small>}
      </header>
      {error && <p class="problem">{sentence(error)}</p>}
      {isOn.value &&
        // The rows keep their room, so that nothing below them jumps.
        Array.from({ length: settings().lines }, (_, rank) => {
          const [line, first] = [lines[rank], lines[rank]?.moves[0]];
          return line && first ? (
            <button type="button" class="line" disabled={!isCurrent} onClick={() => void onMove(first)}>
              <b>{line.score}</b>
              <span>{line.text}</span>
            </button>
          ) : (
            <p class="line" />
          );
        })}
    </section>
  );
}

export function EvalBar({ opinion, orientation }: { opinion: Opinion | undefined; orientation: Side }) {
  const percent = (opinion?.kind === "lines" ? opinion.lines[0] : opinion)?.win_percent;
  return (
    <div
      class={classes("eval-bar", orientation, percent === undefined && "is-idle")}
      role="meter"
      aria-label="White's winning chances"
      aria-valuenow={Math.round(percent ?? 50)}
    >
      <div style={{ height: `${percent ?? 50}%` }} />
    </div>
  );
}
