// A game in play.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import type { Action, GameView, Hint, Side } from "../api/types";
import { Board, arrow } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { Stepper } from "../board/Stepper";
import { go } from "../router";
import { settings } from "../settings/store";
import { Stage } from "../ui/blocks";
import { other } from "../ui/format";
import { playSound } from "../ui/sounds";
import { attempt, say } from "../ui/toast";
import { Controls } from "./Controls";
import { MoveList } from "./MoveList";
import { PlayerStrip } from "./PlayerStrip";
import { Status } from "./Status";
import { Thinking } from "./Thinking";

export type Act = (action: Action) => Promise<unknown>;

export function Game({ game }: { game: GameView }) {
  const lastPly = game.moves.length;
  const [earlier, setEarlier] = useState<number>();
  const [isFlipped, setFlipped] = useState(false);
  const [hint, setHint] = useState<Hint & { revision: number }>();
  useLayoutEffect(() => setEarlier(undefined), [lastPly]);

  const wasOver = useRef(game.end !== null);
  useEffect(() => {
    if (game.end && !wasOver.current) playSound("end");
    wasOver.current = game.end !== null;
  }, [game.end === null]);

  const ply = Math.min(earlier ?? lastPly, lastPly);
  const view = game.boards[ply];
  if (!view) return null;
  const [white, black] = game.seats;
  const home: Side = white.kind === "computer" && black.kind === "person" ? "black" : "white";
  const orientation = isFlipped ? other(home) : home;

  const mayPremove =
    settings().premoves && white.kind !== black.kind && !game.end && !game.is_halted && ply === lastPly;
  const premover = mayPremove ? home : undefined;

  const act: Act = (action) => call("play/act", { id: game.id, action });
  const move = (text: string) => attempt(act({ kind: "move", text, revision: game.revision }));
  const askHint = async () => {
    const advice = await call("play/hint", game.id);
    setHint({ ...advice, revision: game.revision });
    setEarlier(undefined);
    say(`Try ${advice.san}`);
  };
  const stepTo = (target: number) => (target === ply || !game.boards[target] ? undefined : () => setEarlier(target));
  const shapes = hint?.revision === game.revision && ply === lastPly ? [arrow(hint.uci)] : [];
  return (
    <Stage
      above={<PlayerStrip {...{ game, act }} side={other(orientation)} />}
      board={<Board {...{ view, orientation, shapes, premover }} onMove={move} />}
      below={<PlayerStrip {...{ game, act }} side={orientation} />}
    >
      <Status {...{ game, act }} review={() => go("analyse", game.id, orientation, "review")} />
      <Controls {...{ game, act, askHint }} analyse={() => go("analyse", game.id, orientation)} />
      <Thinking game={game} />
      <MoveList {...{ game, ply }} onSelect={setEarlier} />
      <Stepper
        first={stepTo(0)}
        back={stepTo(ply - 1)}
        next={stepTo(ply + 1)}
        last={stepTo(lastPly)}
        flip={() => setFlipped(!isFlipped)}
      >
        <MoveInput onMove={move} />
      </Stepper>
    </Stage>
  );
}
