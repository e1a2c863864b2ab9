// A player's mistakes, each one again, until a better one is found.
import { ArrowLeft, ArrowRight, Check, Eye } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { BoardView, GameSoFar, Retried } from "../api/types";
import { Button } from "../ui/Button";
import { Prompt } from "../ui/Prompt";
import { Stage } from "../ui/blocks";
import { classes } from "../ui/format";
import { complain } from "../ui/toast";
import { Board, answerBadge, arrow } from "./Board";
import { MoveInput } from "./MoveInput";

export interface Mistake {
  /** Such as `12… Nf6?`. */
  label: string;
  /** One of the theme's marks. */
  quality?: string;
  text: string;
  /** Both are before the mistake. */
  game: GameSoFar;
  board: BoardView;
  played: string;
  better: [line: string, first: string];
}

export function Practice({ title, mistakes, onLeave }: { title: string; mistakes: Mistake[]; onLeave: () => void }) {
  const [{ index, tried, isShown }, setStep] = useState<{ index: number; tried?: Retried; isShown?: boolean }>({
    index: 0,
  });
  const task = mistakes[index];
  if (!task) return null;
  const { game, board, played, better } = task;
  const isDone = tried?.is_good === true || isShown === true;
  const isLast = index + 1 === mistakes.length;

  const move = async (text: string) => {
    const request = { game, text, mistake: played };
    const answer = isDone ? undefined : await call("analysis/retry", request).catch(complain);
    if (answer) setStep((now) => (now.index === index ? { index, tried: answer } : now));
    return answer?.is_good === true;
  };
  const shapes =
    tried?.is_good && tried.board.last
      ? [answerBadge(tried.board.last, true)]
      : [arrow(played, "red"), ...(isShown && better[1] ? [arrow(better[1])] : [])];
  const headline = tried?.is_good
    ? `${tried.san} is good!`
    : isShown
      ? "The better move"
      : tried
        ? `${tried.san} is not it. Try again`
        : "Find a better move";
  return (
    <Stage
      above={
        <>
          <Button look="icon" icon={ArrowLeft} label="Stop practising" onClick={onLeave} />
          <strong class="name">{`${title}: ${index + 1} of ${mistakes.length}`}</strong>
        </>
      }
      board={
        <Board
          view={tried?.is_good ? tried.board : board}
          orientation={board.turn}
          shapes={shapes}
          onMove={isDone ? undefined : move}
        />
      }
      below={null}
    >
      <Prompt
        side={board.turn}
        variant={board.variant}
        mood={tried && (tried.is_good ? "good" : "bad")}
        title={headline}
        text={isDone ? `The engine's line is ${better[0]}.` : task.text}
      >
        {isDone ? (
          <Button
            look="primary"
            icon={isLast ? Check : ArrowRight}
            onClick={isLast ? onLeave : () => setStep({ index: index + 1 })}
          >
            {isLast ? "Done" : "Next"}
          </Button>
        ) : (
          <Button icon={Eye} onClick={() => setStep({ index, isShown: true })}>
            Show me
          </Button>
        )}
      </Prompt>
      <div class="session">
        <div class="chips" role="group" aria-label="Mistakes">
          {mistakes.map((it, at) => (
            <button
              key={at}
              type="button"
              class={classes("button", it.quality)}
              aria-pressed={at === index}
              onClick={() => setStep({ index: at })}
            >
              {it.label}
            </button>
          ))}
        </div>
        <MoveInput onMove={move} />
      </div>
    </Stage>
  );
}
