// Choosing a game, beside a picture of its start.
import { Bot, Dices, Eye, Gavel, Play, SquarePen, Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { Colours, NewGame, Seat, Start, Timing } from "../api/types";
import { Board } from "../board/Board";
import { PieceIcon } from "../board/PieceIcon";
import { VARIANT_CHOICES, variantSummary } from "../board/variants";
import { go, startParts } from "../router";
import { changeSettings, settings } from "../settings/store";
import { Button, useBusy } from "../ui/Button";
import { Stage } from "../ui/blocks";
import { type Choice, NumberField, Options, Select, parts } from "../ui/fields";
import { attempt } from "../ui/toast";
import { keep, readKept } from "../ui/useKept";
import { COMPUTER, PERSON, SeatFields, stillOffered } from "./SeatFields";
import { TimingFields } from "./TimingFields";

const FIRST_GAME: NewGame = {
  start: { variant: "chess", fen: null },
  seats: [PERSON, COMPUTER],
  colours: { kind: "as_seated" },
  timing: { kind: "move_time", seconds: 1 },
};
const LINE_UPS: Choice<number>[] = [
  [1, "Computer", <Bot aria-hidden="true" />],
  [2, "Friend", <Users aria-hidden="true" />],
  [0, "Watch", <Eye aria-hidden="true" />],
];

/** The form as it was left, such as for the editor. */
const UNSTARTED = "new game";

export function NewGameScreen({ start }: { start: Start | undefined }) {
  const [game, show] = useState((): NewGame => {
    const last = readKept(UNSTARTED, settings().last_game ?? FIRST_GAME);
    const seats: NewGame["seats"] = [stillOffered(last.seats[0]), stillOffered(last.seats[1])];
    return { ...last, seats, start: start ?? { ...last.start, fen: null } };
  });
  const setGame = (chosen: NewGame) => {
    keep(UNSTARTED, chosen);
    show(chosen);
  };
  const [isBusy, run] = useBusy();
  const preview = useCall("analysis/open", { kind: "fresh", start: game.start });
  const view = preview.value?.nodes[0]?.board;
  const { seats, timing, colours } = game;
  const people = seats.filter(({ kind }) => kind === "person").length;

  const lineUp = (count: number) => {
    const [first, second] = seats;
    const keep = (seat: Seat, wanted: Seat) => (seat.kind === wanted.kind ? seat : wanted);
    const friend: Seat = { kind: "person", name: "Friend" };
    setGame({
      ...game,
      seats: [keep(first, count > 0 ? PERSON : COMPUTER), keep(second, count > 1 ? friend : COMPUTER)],
    });
  };
  const retime = (chosen: Timing) => {
    const mayBid = chosen.kind === "armageddon" || colours.kind !== "by_bid";
    setGame({ ...game, timing: chosen, colours: mayBid ? colours : { kind: "by_lot" } });
  };
  const begin = async (text?: string) => {
    // The preview has drawn Chess960's lot already.
    const id = await call("play/start", {
      ...game,
      start: (preview.isCurrent ? preview.value?.start : undefined) ?? game.start,
    });
    void changeSettings(() => ({ last_game: game }));
    keep(UNSTARTED, undefined);
    if (text !== undefined) await attempt(call("play/act", { id, action: { kind: "move", text, revision: 0 } }));
    go("play", id);
  };
  const beginWith = (uci: string) => {
    const isLegal = view && [...view.moves, ...view.own_captures].includes(uci);
    return attempt(isLegal ? begin(uci) : Promise.reject(new Error("That move is not legal")));
  };
  const orientation = colours.kind === "swapped" ? "black" : "white";
  const isSeated = colours.kind === "as_seated" || colours.kind === "swapped";
  const startsByMoving = isSeated && seats[view?.turn === orientation ? 0 : 1].kind === "person";
  const submit = (event: Event) => {
    event.preventDefault();
    run(begin);
  };
  const seat = (index: 0 | 1, whose?: string) => (
    <SeatFields
      whose={whose}
      value={seats[index]}
      onChange={(it) => setGame({ ...game, seats: index ? [seats[0], it] : [it, seats[1]] })}
    />
  );
  return (
    <div class="setting-up">
      <Stage
        above={startsByMoving && <small>Make a move to start the game.</small>}
        board={view && <Board {...{ view, orientation }} onMove={startsByMoving ? beginWith : undefined} />}
        below={<small>{preview.error ?? variantSummary(game.start.variant)}</small>}
      >
        <form class="setup" aria-label="New game" onSubmit={submit}>
          <div class="stack">
            <header>
              <h2>New game</h2>
              <Button
                look="quiet"
                icon={SquarePen}
                onClick={() => go("editor", ...startParts(preview.value?.start ?? game.start))}
              >
                Set up a position
              </Button>
            </header>
            <Options label="Play against" choices={LINE_UPS} value={people} onChange={lineUp} />
            {people === 0 && seat(0, "First")}
            {seat(1, people === 0 ? "Second" : people === 2 ? "Friend's" : undefined)}
            <TimingFields value={timing} onChange={retime} />
            <ColourFields
              {...parts({ value: game, onChange: setGame })("colours")}
              timing={timing}
              isOwn={people > 0}
            />
            <div class="row">
              <Select
                label="Variant"
                choices={VARIANT_CHOICES}
                value={game.start.variant}
                onChange={(variant) => setGame({ ...game, start: { ...game.start, variant } })}
              />
              {people > 0 && seat(0, "Your")}
            </div>
          </div>
          <div class="row">
            <Button submits look="primary" icon={Play} isBusy={isBusy}>
              Start the game
            </Button>
          </div>
        </form>
      </Stage>
    </div>
  );
}

/** The form scrolls, and a field that is added near its end would not be seen. */
const bringIntoView = (field: HTMLElement | null) => field?.scrollIntoView({ block: "center" });

function ColourFields({
  value,
  onChange,
  timing,
  isOwn,
}: {
  value: Colours;
  onChange: (it: Colours) => void;
  timing: Timing;
  isOwn: boolean;
}) {
  const choices: Choice<Colours["kind"]>[] = [
    ["as_seated", "White", <PieceIcon role="king" color="white" />],
    ["swapped", "Black", <PieceIcon role="king" color="black" />],
    ["by_lot", "By lot", <Dices aria-hidden="true" />],
  ];
  const rival = timing.kind === "armageddon" ? timing.black_seconds : undefined;
  if (rival !== undefined) choices.push(["by_bid", "By bid", <Gavel aria-hidden="true" />]);
  return (
    <>
      <Options
        label={isOwn ? "Your colour" : "The first plays"}
        choices={choices}
        value={value.kind}
        onChange={(kind) => onChange(kind === "by_bid" ? { kind, seconds: rival ?? 0 } : { kind })}
      />
      {value.kind === "by_bid" && (
        <div ref={bringIntoView}>
          <NumberField
            label="Your bid, in seconds"
            hint="Your opponent bids Black's time above. The lower bid plays Black, with that much time."
            min={1}
            max={86_400}
            value={value.seconds}
            onChange={(seconds) => onChange({ ...value, seconds })}
          />
        </div>
      )}
    </>
  );
}
