// Whose move it is, or how the game ended, and what to do next.
import { Microscope, Play, Plus, RotateCcw } from "lucide-preact";
import { call } from "../api/client";
import type { Bidding, GameView, Timing } from "../api/types";
import { spoken } from "../board/spoken";
import { variantTitle } from "../board/variants";
import { go } from "../router";
import { DRILLS } from "../train/drills";
import { Button } from "../ui/Button";
import { capital, classes, clockText, pick, resultText, sentence, timingText } from "../ui/format";
import type { Act } from "./Game";

function headline({ end, boards, seats, is_halted, is_thinking, timing }: GameView) {
  const people = seats.filter(({ kind }) => kind === "person").length;
  if (end) {
    if (!end.winner) return "Draw";
    return people === 1 && pick(end.winner, seats).kind === "person" ? "You win!" : `${capital(end.winner)} wins`;
  }
  if (is_halted) return "Stopped";
  if (is_thinking) return timing.kind === "until_stopped" ? "Thinking until you say" : "Thinking…";
  const now = boards.at(-1);
  return (people === 1 ? "Your move" : `${capital(now?.turn ?? "")} to move`) + (now?.check ? ": check!" : "");
}

function biddingText({ names: [white, black], seconds }: Bidding, timing: Timing) {
  const [higher, lower] = seconds.map(clockText);
  const bids =
    seconds[0] === seconds[1]
      ? `Both bid ${lower}, so lots were drawn`
      : `${black} won the bid, ${lower} against ${higher}`;
  if (timing.kind !== "armageddon") return `${bids}.`;
  return `${bids}. ${black} has Black and ${lower}. ${white} has White and ${clockText(timing.white_seconds)}, and must win.`;
}

export function Status({ game, act, review }: { game: GameView; act: Act; review: () => void }) {
  const { end, drill, trouble } = game;
  const variant = game.boards[0]?.variant ?? "";
  const about = drill
    ? `${DRILLS[drill].title}: ${DRILLS[drill].text.toLowerCase()}`
    : `${variantTitle(variant)} · ${timingText(game.timing)}`;
  const last = game.moves.at(-1);
  const isWon = end?.winner && pick(end.winner, game.seats).kind === "person";
  return (
    <section class={classes("status", end && "is-over", isWon && "is-good")}>
      <div role="status">
        {last && <span class="unseen">{`${capital(last.side)} played ${spoken(last.san, variant)}. `}</span>}
        <h2>
          {headline(game)} {end && <span class="result">{resultText(end.result)}</span>}
        </h2>
        <p>{trouble ? sentence(trouble) : end ? `${end.reason}.` : about}</p>
        {game.bidding && !end && <p>{biddingText(game.bidding, game.timing)}</p>}
      </div>
      {end ? (
        <div class="row">
          {drill ? (
            <Button
              look="primary"
              icon={RotateCcw}
              onClick={async () => go("play", await call("play/drill", { drill, name: game.names[0] }))}
            >
              Another one
            </Button>
          ) : (
            <Button look="primary" icon={Plus} onClick={() => go("play", "new")}>
              New game
            </Button>
          )}
          <Button icon={Microscope} onClick={review}>
            Review
          </Button>
        </div>
      ) : game.is_halted ? (
        <Button look="primary" icon={Play} onClick={() => act({ kind: "resume" })}>
          Go on
        </Button>
      ) : (
        <Button icon={Plus} onClick={() => go("play", "new")}>
          New game
        </Button>
      )}
    </section>
  );
}
