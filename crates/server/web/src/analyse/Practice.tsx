// "Practise my mistakes": each marked move again, until a better one is found.
import { ArrowRight, Check, Eye, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Retried, Side, Study } from "../api/types";
import { Board, arrow } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { Button } from "../ui/Button";
import { Meter, Stage } from "../ui/blocks";
import { capital, classes } from "../ui/format";
import { complain } from "../ui/toast";
import { gameSoFar, judgements, numberText } from "./paths";

export function Practice({ study, side, onLeave }: { study: Study; side: Side; onLeave: () => void }) {
  const [{ index, tried, isShown }, setStep] = useState<{ index: number; tried?: Retried; isShown?: boolean }>({
    index: 0,
  });
  const tasks = [...judgements(study)].flatMap(([id, judgement]) => {
    const node = study.nodes[id];
    const before = study.nodes[node?.parent ?? -1];
    return node?.side === side && before && judgement?.fault ? [{ node, before, fault: judgement.fault }] : [];
  });
  const task = tasks[index];
  if (!task) return null;
  const { node, before, fault } = task;
  const isDone = tried?.is_good === true || isShown === true;
  const isLast = index + 1 === tasks.length;

  const move = async (text: string) => {
    const request = { game: gameSoFar(study, node.parent ?? 0), text, mistake: node.uci };
    const answer = isDone ? undefined : await call("study/retry", request).catch(complain);
    if (answer) setStep((now) => (now.index === index ? { index, tried: answer } : now));
    return answer?.is_good === true;
  };
  const shapes = tried?.is_good
    ? []
    : [arrow(node.uci, "paleRed"), ...(isShown && fault.better[0] ? [arrow(fault.better[0])] : [])];
  const headline = tried?.is_good
    ? `${tried.san} is good!`
    : isShown
      ? "The better move"
      : tried
        ? `${tried.san} is not it. Try again`
        : "Find a better move";
  return (
    <Stage
      above={<strong class="name">{`${capital(side)}'s mistakes: ${index + 1} of ${tasks.length}`}</strong>}
      board={
        <Board
          view={tried?.is_good ? tried.board : before.board}
          orientation={side}
          shapes={shapes}
          onMove={isDone ? undefined : move}
        />
      }
      below={<MoveInput onMove={move} />}
    >
      <section class={classes("status is-over", tried?.is_good && "is-good")}>
        <div role="status">
          <h2>{headline}</h2>
          <p>
            {isDone
              ? `The engine's line is ${fault.better_text}.`
              : `${fault.name}: the game went ${numberText(node)} ${node.san}.`}
          </p>
        </div>
        <Meter label="Mistakes practised" share={(index + Number(isDone)) / tasks.length} />
        <div class="row">
          {!isDone && (
            <Button icon={Eye} onClick={() => setStep({ index, isShown: true })}>
              Show me
            </Button>
          )}
          {isDone && (
            <Button
              look="primary"
              icon={isLast ? Check : ArrowRight}
              onClick={isLast ? onLeave : () => setStep({ index: index + 1 })}
            >
              {isLast ? "Done" : "Next"}
            </Button>
          )}
          <Button icon={X} onClick={onLeave}>
            Back to the game
          </Button>
        </div>
      </section>
    </Stage>
  );
}
