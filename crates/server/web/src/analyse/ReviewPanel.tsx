// Starts a review, and shows its graph and figures.
import { ChartSpline, FilePen, Printer, Target, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { downloadAddress } from "../api/client";
import { useFeed } from "../api/hooks";
import type { PlayerView, Remark, Side } from "../api/types";
import { Button } from "../ui/Button";
import { Meter } from "../ui/blocks";
import { capital, pick } from "../ui/format";
import { complain } from "../ui/toast";
import { ReviewGraph } from "./ReviewGraph";
import { mainLine } from "./paths";
import { sourceOf } from "./sources";
import type { Desk } from "./useStudy";

export function useReview({ study, setReview }: Desk, startsAtOnce: boolean) {
  const moves = mainLine(study)
    .map((id) => study.nodes[id]?.uci)
    .join();
  const [asked, setAsked] = useState(startsAtOnce && !study.review ? { pgn: study.pgn, moves } : undefined);
  // A change to the main line calls the review off.
  const isRunning = asked?.moves === moves;
  const { value, error } = useFeed("analysis/review", isRunning ? asked.pgn : undefined);
  useEffect(() => {
    if (value?.kind === "done" && isRunning) setReview(value.review);
    if (error) complain(error);
    if (value?.kind === "done" || error) setAsked(undefined);
  }, [value, error]);
  const share = value?.kind === "working" ? value.done / value.total : undefined;
  return { isRunning, share, start: () => setAsked({ pgn: study.pgn, moves }), cancel: () => setAsked(undefined) };
}

interface ReviewProps {
  desk: Desk;
  reviewing: ReturnType<typeof useReview>;
  onPractise: (side: Side) => void;
}

export function ReviewPanel({ desk, reviewing, onPractise }: ReviewProps) {
  const { review, nodes } = desk.study;
  if (reviewing.isRunning) {
    return (
      <div class="empty">
        <p>Going through the game…</p>
        <Meter label="Review" share={reviewing.share} />
        <Button look="quiet" icon={X} onClick={reviewing.cancel}>
          Cancel
        </Button>
      </div>
    );
  }
  if (!review) {
    return (
      <div class="empty">
        <p>Find the mistakes, and see how accurately each side played.</p>
        <Button look="primary" icon={ChartSpline} disabled={nodes.length < 2} onClick={reviewing.start}>
          Review the game
        </Button>
      </div>
    );
  }
  return (
    <div class="review stack">
      <ReviewGraph desk={desk} review={review} />
      <Remarks desk={desk} heading="Could have been avoided" remarks={review.avoidable.slice(0, 2)} />
      <Remarks desk={desk} heading="Few would find" remarks={review.praised.slice(0, 1)} />
      <div class="row">
        {(["white", "black"] as const).map((side) => (
          <PlayerFigures
            key={side}
            side={side}
            player={pick(side, review.players)}
            onPractise={() => onPractise(side)}
          />
        ))}
      </div>
      <div class="actions">
        <Button look="quiet" icon={FilePen} onClick={() => desk.edit({ kind: "annotate" })}>
          Write into the game
        </Button>
        <a class="button quiet" target="_blank" href={downloadAddress({ kind: "review", id: sourceOf(desk.study) })}>
          <Printer aria-hidden="true" />
          Report
        </a>
      </div>
    </div>
  );
}

/** Only a few fit beside the moves. The report has the rest. */
function Remarks({ desk, heading, remarks }: { desk: Desk; heading: string; remarks: Remark[] }) {
  if (remarks.length === 0) return null;
  return (
    <div class="remarks" role="group" aria-label={heading}>
      <small>{heading}</small>
      {remarks.map(({ ply, label, among_peers }) => (
        <button key={ply} type="button" onClick={() => desk.select(mainLine(desk.study)[ply] ?? 0)}>
          <b>{label}</b> {among_peers}
        </button>
      ))}
    </div>
  );
}

function PlayerFigures({ side, player, onPractise }: { side: Side; player: PlayerView; onPractise: () => void }) {
  const { accuracy, inaccuracies, mistakes, blunders } = player;
  const faults = [
    ["inaccuracy", "?!", inaccuracies],
    ["mistake", "?", mistakes],
    ["blunder", "??", blunders],
  ] as const;
  return (
    <div class="player" role="group" aria-label={`${capital(side)}'s figures`}>
      <p>
        <i class={`dot ${side}`} /> <b>{accuracy === null ? "–" : `${Math.round(accuracy)}%`}</b>{" "}
        <small>accuracy</small>
      </p>
      <p>
        {faults.map(([name, sign, number]) => (
          <span key={name} class={`chip ${name}`} title={capital(name)} role="img" aria-label={`${name}: ${number}`}>
            {number} {sign}
          </span>
        ))}
      </p>
      <Button icon={Target} disabled={inaccuracies + mistakes + blunders === 0} onClick={onPractise}>
        Practise mistakes
      </Button>
    </div>
  );
}
