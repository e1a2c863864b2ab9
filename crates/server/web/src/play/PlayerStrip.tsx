// A player's name and clock, beside the board.
import { Bot, Pencil, User } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { GameView, Seat, Side } from "../api/types";
import { Button } from "../ui/Button";
import { Dialog, openDialog } from "../ui/Dialog";
import { Options } from "../ui/fields";
import { capital, classes, clockText, pick } from "../ui/format";
import { playSound } from "../ui/sounds";
import { useCountdown } from "../ui/useCountdown";
import type { Act } from "./Game";
import { COMPUTER, PERSON, SeatFields, stillOffered } from "./SeatFields";

const LOW_MS = 10_000;

export function PlayerStrip({ game, side, act }: { game: GameView; side: Side; act: Act }) {
  const seat = pick(side, game.seats);
  const isToMove = !game.end && game.boards.at(-1)?.turn === side;
  const Icon = seat.kind === "person" ? User : Bot;
  return (
    <>
      <span class={`avatar ${side}`}>
        <Icon aria-hidden="true" />
      </span>
      <strong class="name">{pick(side, game.names)}</strong>
      <Button
        look="icon"
        icon={Pencil}
        label={`Change who plays ${capital(side)}`}
        disabled={game.end !== null}
        onClick={() => openDialog(<SeatDialog {...{ seat, side, act }} />)}
      />
      {game.clocks ? (
        <Clock {...{ game, side, isToMove }} left={pick(side, game.clocks)} />
      ) : (
        isToMove && <span class="to-move" />
      )}
    </>
  );
}

function Clock({ game, side, left, isToMove }: { game: GameView; side: Side; left: number; isToMove: boolean }) {
  const now = useCountdown(left, isToMove && game.clock_runs, game);
  const isWarned = now < LOW_MS && !game.end && pick(side, game.seats).kind === "person";
  useEffect(() => {
    if (isWarned) playSound("lowTime");
  }, [isWarned]);
  return (
    <span
      class={classes("clock", isToMove && "is-running", now < LOW_MS && "is-low")}
      role="timer"
      aria-label={`${capital(side)}'s clock`}
    >
      {clockText(now / 1000)}
      {now < LOW_MS && <small>.{Math.floor(now / 100) % 10}</small>}
    </span>
  );
}

function SeatDialog({ seat: first, side, act }: { seat: Seat; side: Side; act: Act }) {
  const [seat, setSeat] = useState(stillOffered(first));
  return (
    <Dialog title={`Who plays ${capital(side)}?`} action="Change" onSubmit={() => act({ kind: "seat", side, seat })}>
      <Options
        label="Player"
        choices={
          [
            ["person", "A person"],
            ["computer", "The computer"],
          ] as const
        }
        value={seat.kind}
        onChange={(kind) => setSeat(kind === first.kind ? stillOffered(first) : kind === "person" ? PERSON : COMPUTER)}
      />
      <SeatFields value={seat} onChange={setSeat} />
    </Dialog>
  );
}
