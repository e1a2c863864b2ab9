import type { ReviewView } from "../api/types";
import { SIGNS, mainLine } from "./paths";
import type { Desk } from "./useStudy";

/** White's winning chances, move by move. A click goes to that move. */
export function ReviewGraph({ desk: { study, select }, review }: { desk: Desk; review: ReviewView }) {
  const line = mainLine(study);
  const plies = review.moves.length;
  const x = (ply: number) => (100 * ply) / plies;
  const points = [review.start_win_percent, ...review.moves.map((it) => it.win_percent)].map(
    (win, ply) => `${x(ply)},${100 - win}`,
  );
  const jump = ({ clientX, currentTarget }: MouseEvent & { currentTarget: Element }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    select(line[Math.round(((clientX - left) / width) * plies)] ?? 0);
  };
  const shown = line.indexOf(study.at);
  return (
    <svg class="graph" role="img" aria-label="White's winning chances, move by move" onClick={jump}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <polygon points={`0,100 ${points.join(" ")} 100,100`} />
      </svg>
      <line class="middle" x1="0" x2="100%" y1="50%" y2="50%" />
      {shown >= 0 && <line class="here" x1={`${x(shown)}%`} x2={`${x(shown)}%`} y1="0" y2="100%" />}
      {review.moves.map(
        ({ fault, win_percent }, index) =>
          fault && <circle class={SIGNS[fault.nag]?.[1]} cx={`${x(index + 1)}%`} cy={`${100 - win_percent}%`} r="4" />,
      )}
    </svg>
  );
}
