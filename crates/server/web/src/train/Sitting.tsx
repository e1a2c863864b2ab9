// Puzzles, one after another.
import type { Key } from "@lichess-org/chessground/types";
import { ArrowLeft, ArrowRight, Eye, Lightbulb, Microscope, Play, RotateCcw, SkipForward, Trophy } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../api/client";
import type { AttemptView, Feedback, Step } from "../api/types";
import { Board, answerBadge, arrow } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { go, startParts } from "../router";
import { Button } from "../ui/Button";
import { type Mood, Prompt } from "../ui/Prompt";
import { Empty, Figure, Notice, Stage } from "../ui/blocks";
import { capital, clockText } from "../ui/format";
import { useKeys } from "../ui/keys";
import { attempt as tell, complain } from "../ui/toast";
import { useCountdown } from "../ui/useCountdown";
import { useReplay } from "./useReplay";

/** How a sitting stands. */
export interface Moment {
  name: string;
  standing: string;
  score: { solved: number; missed: number; points?: number };
  milliseconds_left: number | null;
  attempt: AttemptView | null;
}

/** Poses the puzzles and judges the answers: the server, or a file at home. */
export interface Tutor {
  start(): Promise<Moment>;
  take(step: Step): Promise<Moment>;
}

interface SittingProps {
  tutor: Tutor;
  isTimed?: boolean;
  canAnalyse?: boolean;
  leave: () => void;
  /** In place of the usual last page. */
  onEnd?: () => void;
}

/** In a timed round, how long a solution or a miss stays before the next puzzle. */
const [SOLVED_MS, MISSED_MS] = [400, 1300];

const MOODS: Partial<Record<Feedback, Mood>> = { right: "good", solved: "good", wrong: "bad" };

function headline({ feedback, is_missed, task }: AttemptView) {
  const solved = is_missed ? "That's the solution" : "Solved!";
  const [right, good, unclear] = ["Right! Keep going", "Good, but there is better", "There is a surer way"];
  return { none: task, right, good, unclear, wrong: "Not that one", solved }[feedback];
}

export function Sitting({ tutor, isTimed = false, canAnalyse, leave, onEnd }: SittingProps) {
  const [session, setSession] = useState<Moment>();
  const [error, setError] = useState<string>();
  useEffect(() => void tutor.start().then(setSession, (cause: unknown) => setError(messageOf(cause))), [tutor]);
  const left = useCountdown(session?.milliseconds_left ?? 0, isTimed, session ?? tutor);
  const attempt = isTimed && left === 0 ? null : session?.attempt;
  const replay = useReplay(attempt);

  // A second step, chosen before the first is answered, would be judged in a position that the pupil has not seen.
  const isWaiting = useRef(false);
  const take = async (step: Step) => {
    if (!session || isWaiting.current) return;
    isWaiting.current = true;
    setSession(await tutor.take(step).finally(() => (isWaiting.current = false)));
  };
  const next = () => take({ kind: "next" });
  const isSolved = attempt?.feedback === "solved";
  useKeys({ Enter: isSolved ? () => void tell(next()) : undefined });
  useEffect(() => {
    if (session && !attempt) onEnd?.();
    if (!isTimed || !(isSolved || attempt?.is_missed)) return undefined;
    const timer = setTimeout(() => void next().catch(complain), isSolved ? SOLVED_MS : MISSED_MS);
    return () => clearTimeout(timer);
  }, [session]);

  if (!session) return <Empty text={error ?? "Finding a puzzle…"} />;
  if (!attempt)
    return <Finished {...{ session, leave }} title={isTimed && left === 0 ? "Time is up!" : "That's all of them!"} />;

  const { frame: passing, threat } = replay;
  const move = (text: string) =>
    passing || isSolved || isWaiting.current ? Promise.resolve(false) : tell(take({ kind: "move", text }));
  const shapes = [
    ...(threat ? [arrow(threat, "red")] : []),
    ...(attempt.hint ? [{ orig: attempt.hint as Key, brush: "green" }] : []),
  ];
  const [mood, answered] = [MOODS[attempt.feedback], isSolved ? attempt.board.last : replay.isAnswer && passing?.last];
  if (mood && answered) shapes.push(answerBadge(answered, mood === "good"));
  const isRefuted = attempt.refutation.length > 0 && !isTimed;
  return (
    <Stage
      above={
        <>
          <Button look="icon" icon={ArrowLeft} label="Back to training" onClick={leave} />
          <strong class="name">{session.name}</strong>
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
            <small>{session.standing}</small>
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
        variant={attempt.board.variant}
        mood={mood}
        title={headline(attempt)}
        text={attempt.remark ?? (attempt.played || "Find the best move.")}
      >
        {isSolved ? (
          <>
            <Button look="primary" icon={ArrowRight} disabled={isTimed} onClick={next}>
              Next puzzle
            </Button>
            {canAnalyse && (
              <Button
                icon={Microscope}
                disabled={isTimed}
                onClick={() => go("analyse", "new", ...startParts(attempt.start))}
              >
                Analyse
              </Button>
            )}
          </>
        ) : isRefuted && passing ? (
          <Button look="primary" icon={RotateCcw} onClick={replay.end}>
            Try again
          </Button>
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
        {isRefuted && !passing && (
          <Button icon={Play} onClick={replay.again}>
            Show me again what went wrong
          </Button>
        )}
        <Scores session={session} />
        <MoveInput onMove={move} />
      </div>
    </Stage>
  );
}

function Scores({ session: { score } }: { session: Moment }) {
  return (
    <div class="row" role="group" aria-label="This sitting">
      <Figure label="Solved" value={score.solved} />
      <Figure label="Missed" value={score.missed} />
      {score.points !== undefined && <Figure label="Points" value={score.points} />}
    </div>
  );
}

function Finished({ session, title, leave }: { session: Moment; title: string; leave: () => void }) {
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
