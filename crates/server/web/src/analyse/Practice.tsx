// "Practise my mistakes": each marked move again, until a better one is found.
import { ArrowLeft, ArrowRight, Check, Eye } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Retried, Side, Study } from "../api/types";
import { Board, answerBadge, arrow } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { Button } from "../ui/Button";
import { Prompt } from "../ui/Prompt";
import { Stage } from "../ui/blocks";
import { capital, classes } from "../ui/format";
import { complain } from "../ui/toast";
import { SIGNS, gameSoFar, glyph, judgements, numberText } from "./paths";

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
    const answer = isDone ? undefined : await call("analysis/retry", request).catch(complain);
    if (answer) setStep((now) => (now.index === index ? { index, tried: answer } : now));
    return answer?.is_good === true;
  };
  const shapes =
    tried?.is_good && tried.board.last
      ? [answerBadge(tried.board.last, true)]
      : [arrow(node.uci, "red"), ...(isShown && fault.better[0] ? [arrow(fault.better[0])] : [])];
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
          <Button look="icon" icon={ArrowLeft} label="Back to the game" onClick={onLeave} />
          <strong class="name">{`${capital(side)}'s mistakes: ${index + 1} of ${tasks.length}`}</strong>
        </>
      }
      board={
        <Board
          view={tried?.is_good ? tried.board : before.board}
          orientation={side}
          shapes={shapes}
          onMove={isDone ? undefined : move}
        />
      }
      below={null}
    >
      <Prompt
        side={side}
        mood={tried && (tried.is_good ? "good" : "bad")}
        title={headline}
        text={
          isDone
            ? `The engine's line is ${fault.better_text}.`
            : `${fault.name}: the game went ${numberText(node)} ${node.san}.`
        }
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
          {tasks.map((it, at) => (
            <button
              key={at}
              type="button"
              class={classes("button", SIGNS[it.fault.nag]?.[1])}
              aria-pressed={at === index}
              onClick={() => setStep({ index: at })}
            >
              {`${numberText(it.node)} ${it.node.san}${glyph(it.fault.nag)}`}
            </button>
          ))}
        </div>
        <MoveInput onMove={move} />
      </div>
    </Stage>
  );
}
