import { ArrowUpDown, Flag, Handshake, Lightbulb, Microscope, Pause, Save, Undo2, Zap } from "lucide-preact";
import type { Action, GameView } from "../api/types";
import { SaveDialog } from "../library/SaveDialog";
import { Button } from "../ui/Button";
import { Dialog, confirmFirst, openDialog } from "../ui/Dialog";
import { pick } from "../ui/format";
import { useKeys } from "../ui/keys";
import { attempt } from "../ui/toast";
import type { Act } from "./Game";

type Plain = Exclude<Action["kind"], "move" | "seat">;

interface ControlsProps {
  game: GameView;
  act: Act;
  askHint: () => Promise<void>;
  analyse: () => void;
}

export function Controls({ game, act, askHint, analyse }: ControlsProps) {
  const people = game.seats.filter(({ kind }) => kind === "person").length;
  const isOver = game.end !== null;
  const run = (kind: Plain) => () => act({ kind });
  const onKey = (kind: Plain) => (isOver ? undefined : () => void attempt(act({ kind })));
  useKeys({ Enter: onKey("move_now"), Escape: onKey("stop") });
  const agree = () =>
    openDialog(<Dialog title="Do you both agree to a draw?" action="We agree" onSubmit={run("offer_draw")} />);
  // Two people share the buttons, so each of these says whose move it acts on.
  const mover = pick(game.boards.at(-1)?.turn ?? "white", game.names);
  const asked = (kind: Plain, title: string, text: string, action: string) =>
    people === 2 ? () => confirmFirst(title, text, action, run(kind)) : run(kind);
  const resign = asked("resign", `Does ${mover} resign?`, "The player who is to move loses the game.", "I resign");
  const switchSides = asked(
    "switch_sides",
    `Let the computer play for ${mover}?`,
    "It plays on at full strength.",
    "Let it play",
  );
  const tools = [
    ["Hint", Lightbulb, askHint, !isOver && !game.is_thinking],
    ["Take back", Undo2, run("take_back"), game.can_take_back],
    ["Offer draw", Handshake, people === 2 ? agree : run("offer_draw"), !isOver && people > 0],
    ["Resign", Flag, resign, !isOver && people > 0],
    [
      "Save",
      Save,
      () => openDialog(<SaveDialog id={game.id} names={game.names} fen={game.boards.at(-1)?.fen ?? ""} />),
      true,
    ],
    ["Move now", Zap, run("move_now"), game.is_thinking],
    ["Stop", Pause, run("stop"), !isOver && !game.is_halted],
    ["Switch sides", ArrowUpDown, switchSides, !isOver && people > 0],
    ["Analyse", Microscope, analyse, true],
  ] as const;
  return (
    <div class="tools" role="group" aria-label="Game">
      {tools.map(([text, icon, onClick, isEnabled]) => (
        <Button key={text} look="tool" {...{ icon, onClick }} disabled={!isEnabled}>
          {text}
        </Button>
      ))}
    </div>
  );
}
