// Puzzles, one after another.
import type { Key } from "@lichess-org/chessground/types";
import { ArrowLeft, ArrowRight, Eye, Lightbulb, Microscope, SkipForward, Trophy } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call, messageOf } from "../api/client";
import type { AttemptView, Feedback, Plan, SessionView, Step } from "../api/types";
import { Board, answerBadge, arrow } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { go, startParts } from "../router";
import { Button } from "../ui/Button";
import { type Mood, Prompt } from "../ui/Prompt";
import { Empty, Figure, Notice, Stage } from "../ui/blocks";
import { capital, clockText, count } from "../ui/format";
import { useKeys } from "../ui/keys";
import { attempt as tell, complain } from "../ui/toast";
import { useCountdown } from "../ui/useCountdown";

/** How long an answer stays on the board before the reply, or before it is taken back. */
const [REPLY_MS, TAKE_BACK_MS] = [400, 1300];

const MOODS: Partial<Record<Feedback, Mood>> = { right: "good", solved: "good", wrong: "bad" };

function headline({ feedback, is_missed, task }: AttemptView) {
  const solved = is_missed ? "That's the solution" : "Solved!";
  const [right, good, unclear] = ["Right! Keep going", "Good, but there is better", "There is a surer way"];
  return { none: task, right, good, unclear, wrong: "Not that one", solved }[feedback];
}

export function Sitting({ plan }: { plan: Plan }) {
  const [session, setSession] = useState<SessionView>();
  const [error, setError] = useState<string>();
  /** The view whose passing position has had its moment. */
  const [settled, setSettled] = useState<SessionView>();
  useEffect(
    () => void call("train/start", plan).then(setSession, (cause: unknown) => setError(messageOf(cause))),
    [plan],
  );
  const isTimed = plan.mode.kind === "timed";
  const left = useCountdown(session?.milliseconds_left ?? 0, isTimed, session ?? plan);
  const attempt = isTimed && left === 0 ? null : session?.attempt;

  // A second step, chosen before the first is answered, would be judged in a position that the pupil has not seen.
  const isWaiting = useRef(false);
  const take = async (step: Step) => {
    if (!session || isWaiting.current) return;
    isWaiting.current = true;
    setSession(await call("train/act", { session: session.id, step }).finally(() => (isWaiting.current = false)));
  };
  const next = () => take({ kind: "next" });
  const isSolved = attempt?.feedback === "solved";
  useKeys({ Enter: isSolved ? () => void tell(next()) : undefined });
  useEffect(() => {
    const goesOn = isTimed && (isSolved || attempt?.feedback === "wrong");
    const pause = attempt?.feedback === "right" || isSolved ? REPLY_MS : TAKE_BACK_MS;
    const timer = setTimeout(() => (goesOn ? void next().catch(complain) : setSettled(session)), pause);
    return () => clearTimeout(timer);
  }, [session]);

  const leave = () => go("train", plan.profile);
  if (!session) return <Empty text={error ?? "Finding a puzzle…"} />;
  if (!attempt)
    return <Finished {...{ session, leave }} title={isTimed && left === 0 ? "Time is up!" : "That's all of them!"} />;

  const [passing, refutation] = (settled === session ? null : attempt.aside) ?? [];
  const move = (text: string) =>
    passing || isSolved || isWaiting.current ? Promise.resolve(false) : tell(take({ kind: "move", text }));
  const shapes = [
    ...(refutation ? [arrow(refutation, "red")] : []),
    ...(attempt.hint ? [{ orig: attempt.hint as Key, brush: "green" }] : []),
  ];
  const [mood, answered] = [MOODS[attempt.feedback], isSolved ? attempt.board.last : passing?.last];
  if (mood && answered) shapes.push(answerBadge(answered, mood === "good"));
  const { profile } = session;
  return (
    <Stage
      above={
        <>
          <Button look="icon" icon={ArrowLeft} label="Back to training" onClick={leave} />
          <strong class="name">{profile.name}</strong>
          {isTimed && (
            <span class="clock is-running" role="timer">
              {clockText(left / 1000)}
            </span>
          )}
        </>
      }
      board={
        <Board
          key={attempt.id}
          view={passing ?? attempt.board}
          orientation={attempt.solver}
          shapes={shapes}
          onMove={move}
        />
      }
      below={
        <div class="chips">
          {attempt.feedback === "none" || isSolved ? (
            <small>{`Your rating is ${profile.rating}, and you have ${count(profile.points, "point")}.`}</small>
          ) : (
            <strong>{attempt.task}</strong>
          )}
          {attempt.rating !== null && <span class="chip good">Rated {attempt.rating}</span>}
          {attempt.themes.map((theme) => (
            <span key={theme} class="chip">
              {capital(theme)}
            </span>
          ))}
        </div>
      }
    >
      <Prompt
        side={attempt.solver}
        mood={mood}
        title={headline(attempt)}
        text={attempt.remark ?? (attempt.played || "Find the best move.")}
      >
        {isSolved ? (
          <>
            <Button look="primary" icon={ArrowRight} disabled={isTimed} onClick={next}>
              Next puzzle
            </Button>
            <Button
              icon={Microscope}
              disabled={isTimed}
              onClick={() => go("analyse", "new", ...startParts(attempt.start))}
            >
              Analyse
            </Button>
          </>
        ) : (
          <>
            <Button icon={Lightbulb} disabled={!!passing || isTimed} onClick={() => take({ kind: "hint" })}>
              Hint
            </Button>
            <Button icon={Eye} disabled={!!passing || isTimed} onClick={() => take({ kind: "show" })}>
              Show
            </Button>
            <Button icon={SkipForward} disabled={!!passing} onClick={next}>
              Skip
            </Button>
          </>
        )}
      </Prompt>
      <div class="session">
        <Scores session={session} />
        <MoveInput onMove={move} />
      </div>
    </Stage>
  );
}

function Scores({ session: { score } }: { session: SessionView }) {
  return (
    <div class="row" role="group" aria-label="This sitting">
      <Figure label="Solved" value={score.solved} />
      <Figure label="Missed" value={score.missed} />
      <Figure label="Points" value={score.points} />
    </div>
  );
}

function Finished({ session, title, leave }: { session: SessionView; title: string; leave: () => void }) {
  return (
    <div class="page">
      <Notice icon={Trophy} title={title}>
        <Scores session={session} />
        <Button look="primary" icon={ArrowLeft} onClick={leave}>
          Back to training
        </Button>
      </Notice>
    </div>
  );
}
