// One click for Black's fair Armageddon clock. The lab finds it, and remembers it.
import { Scale, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { call, downloadAddress } from "../api/client";
import { useFeed } from "../api/hooks";
import { RunMeter } from "../lab/RunCard";
import { setting } from "../settings/store";
import { Button } from "../ui/Button";
import { NumberField } from "../ui/fields";
import { sentence } from "../ui/format";
import { RATING } from "../ui/ranges";

interface FairClockProps {
  white: { white_seconds: number; increment: number };
  onFound: (blackSeconds: number) => void;
}

export function FairClock({ white: { white_seconds, increment }, onFound }: FairClockProps) {
  const rating = setting("rating");
  const experiment = { kind: "fair_clock", white_seconds, increment, rating: rating.value } as const;
  const question = JSON.stringify(experiment);
  const [asked, setAsked] = useState<{ id: number; question: string }>();
  const id = asked?.question === question ? asked.id : undefined;
  const run = useFeed("lab/watch", id === undefined ? undefined : null).value?.find((it) => it.id === id);
  const answer = run?.ending?.kind === "done" ? run.ending.answer : undefined;
  useEffect(() => {
    if (answer?.black_seconds) onFound(Math.round(answer.black_seconds));
  }, [answer?.black_seconds, asked]);
  return (
    <>
      <div class="row ends">
        <NumberField label="Your FIDE rating" {...RATING} {...rating} />
        {run?.live ? (
          <Button icon={X} onClick={() => call("lab/cancel", run.id)}>
            Cancel
          </Button>
        ) : (
          <Button icon={Scale} onClick={async () => setAsked({ id: await call("lab/start", experiment), question })}>
            Find the fair clock
          </Button>
        )}
      </div>
      {run?.live && (
        <div>
          <RunMeter live={run.live} />
        </div>
      )}
      <small role="status">
        {run?.ending?.kind === "failed"
          ? sentence(run.ending.cause)
          : (answer?.summary ??
            (asked && id === undefined
              ? "The form has changed, so find Black's time again."
              : "A draw counts as a win for Black."))}{" "}
        {run && answer && (
          <a target="_blank" href={downloadAddress({ kind: "report", id: run.id })}>
            What this assumes
          </a>
        )}
      </small>
    </>
  );
}
