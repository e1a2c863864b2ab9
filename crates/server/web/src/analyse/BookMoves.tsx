// The chosen book's moves in the position. A book of the library can be changed here.
import { Pencil, Plus, Trash2 } from "lucide-preact";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { BookChange, BookMoveView, GameSoFar } from "../api/types";
import { settings } from "../settings/store";
import { Button } from "../ui/Button";
import { Dialog, closeDialog, openDialog } from "../ui/Dialog";
import { Empty } from "../ui/blocks";
import { NumberField, TextField, useForm } from "../ui/fields";
import { count } from "../ui/format";
import { Results } from "./Results";

type Change = (text: string, change: BookChange) => Promise<void>;

const gamesOf = ({ results }: BookMoveView) => results?.reduce((sum, games) => sum + games) ?? 0;

function playedText(move: BookMoveView) {
  const { results, weight } = move;
  if (results) return count(gamesOf(move), "game");
  return weight === undefined ? "" : `weight ${weight.toLocaleString("en")}`;
}

export function BookMoves({ game, onMove }: { game: GameSoFar; onMove: (uci: string) => Promise<boolean> }) {
  const { value: moves, error, isCurrent, reload } = useCall("analysis/book", game);
  const isOwn = settings().book !== null;
  const change: Change = (text, change) => call("books/edit", { game, text, change }).then(reload);
  return (
    <div class="book">
      {!moves?.length && <Empty text={error ?? (moves && "The book has no move here.")} />}
      {[...(moves ?? [])]
        .sort((a, b) => gamesOf(b) - gamesOf(a))
        .map((move) => (
          <div key={move.uci}>
            <button type="button" disabled={!isCurrent} onClick={() => void onMove(move.uci)}>
              <b>{move.san}</b>
              <small>{playedText(move)}</small>
              {move.results ? (
                <Results results={move.results} />
              ) : (
                <span class="share" style={{ width: `${move.percent}%` }} />
              )}
              <small title="How often the computer chooses it">{Math.round(move.percent)}%</small>
            </button>
            {isOwn && (
              <Button
                look="icon"
                icon={Pencil}
                label={`Change ${move.san} in the book`}
                disabled={!isCurrent}
                onClick={() => openDialog(<MoveDialog {...{ move, change }} />)}
              />
            )}
          </div>
        ))}
      {isOwn && (
        <Button look="quiet" icon={Plus} onClick={() => openDialog(<AddDialog change={change} />)}>
          Add a move
        </Button>
      )}
    </div>
  );
}

function AddDialog({ change }: { change: Change }) {
  const [{ text }, part] = useForm({ text: "" });
  return (
    <Dialog title="Add a move to the book" action="Add" onSubmit={() => change(text, { kind: "add" })}>
      <TextField label="Move" hint="Such as Nf3, in the position on the board." required {...part("text")} />
    </Dialog>
  );
}

function MoveDialog({ move, change }: { move: BookMoveView; change: Change }) {
  const [white, draws, black] = move.results ?? [0, 0, 0];
  const [form, part] = useForm({ white, draws, black, weight: move.weight ?? 0 });
  const hasWeight = move.weight !== undefined;
  const wanted: BookChange = hasWeight
    ? { kind: "weight", weight: form.weight }
    : { kind: "results", results: [form.white, form.draws, form.black] };
  const games = { min: 0, max: 2 ** 32 - 1 };
  return (
    <Dialog title={`${move.san} in the book`} action="Change" onSubmit={() => change(move.uci, wanted)}>
      {hasWeight ? (
        <NumberField
          label="Weight"
          hint="With 0, the computer never plays it."
          min={0}
          max={65_535}
          {...part("weight")}
        />
      ) : (
        <>
          <div class="row">
            <NumberField label="White wins" {...games} {...part("white")} />
            <NumberField label="Draws" {...games} {...part("draws")} />
            <NumberField label="Black wins" {...games} {...part("black")} />
          </div>
          <small>These belong to the position after the move, however it is reached.</small>
        </>
      )}
      <Button icon={Trash2} onClick={() => change(move.uci, { kind: "remove" }).then(closeDialog)}>
        Remove it from the book
      </Button>
    </Dialog>
  );
}
