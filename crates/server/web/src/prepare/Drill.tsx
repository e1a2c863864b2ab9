// Asks for a repertoire's moves, as they fall due.
import { ArrowLeft, ArrowRight, Check, Eye } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { DrillVerdict, DrillView, QuestionView } from "../api/types";
import { Board, arrow } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { go } from "../router";
import { Button } from "../ui/Button";
import { Prompt } from "../ui/Prompt";
import { Empty, Figure, Notice, Stage } from "../ui/blocks";
import { count } from "../ui/format";
import { useKeys } from "../ui/keys";
import { complain } from "../ui/toast";

/** Long enough to see that a move was right. */
const PAUSE_MS = 500;

export function DrillFigures({ drill }: { drill: DrillView }) {
  return (
    <div class="row">
      <Figure label="Due" value={drill.due} />
      <Figure label="New" value={drill.new} />
      <Figure label="Learned" value={drill.positions - drill.due - drill.new} />
    </div>
  );
}

function waitText(seconds: number) {
  const hours = Math.ceil(seconds / 3600);
  return hours < 48 ? count(hours, "hour") : count(Math.round(hours / 24), "day");
}

export function Drill({ id }: { id: number }) {
  const { value: drill, error, reload } = useCall("repertoires/drill", id);
  const [answered, setAnswered] = useState<DrillVerdict & { question: QuestionView }>();
  const question = drill?.question;
  const verdict = answered?.question === question ? answered : undefined;
  const leave = () => go("prepare", "repertoire", id);
  useKeys({ Enter: verdict && reload });
  if (!drill) return <Empty text={error} />;
  if (!question) {
    return (
      <Notice icon={Check} title="Nothing more is due">
        {drill.wait_seconds !== null && <p>{`The next move comes up in ${waitText(drill.wait_seconds)}.`}</p>}
        <Button onClick={leave}>Back to the repertoire</Button>
      </Notice>
    );
  }
  const { board, line, opening } = question;
  const answer = async (text: string | null) => {
    const given = verdict ? undefined : await call("repertoires/answer", { id, fen: board.fen, text }).catch(complain);
    if (given) setAnswered({ ...given, question });
    if (given?.is_right) setTimeout(reload, PAUSE_MS);
    return given?.is_right === true;
  };
  const isMissed = verdict?.is_right === false;
  const right = verdict?.moves.map(([san]) => san).join(" or ") ?? "";
  return (
    <Stage
      above={
        <>
          <Button look="icon" icon={ArrowLeft} label="Back to the repertoire" onClick={leave} />
          <strong class="name">{opening ?? "Your repertoire"}</strong>
        </>
      }
      board={
        <Board
          view={board}
          orientation={board.turn}
          shapes={isMissed ? verdict.moves.map(([, uci]) => arrow(uci)) : []}
          onMove={isMissed ? undefined : answer}
        />
      }
      below={null}
    >
      <Prompt
        side={board.turn}
        variant={board.variant}
        mood={verdict && (isMissed ? "bad" : "good")}
        title={isMissed ? `You play ${right} here` : verdict ? "Right" : "What do you play?"}
        text={line || "The first move"}
      >
        {isMissed ? (
          <Button look="primary" icon={ArrowRight} onClick={reload}>
            Next
          </Button>
        ) : (
          <Button icon={Eye} onClick={() => answer(null)}>
            Show me
          </Button>
        )}
      </Prompt>
      <div class="session">
        <DrillFigures drill={drill} />
        <MoveInput onMove={answer} />
      </div>
    </Stage>
  );
}
