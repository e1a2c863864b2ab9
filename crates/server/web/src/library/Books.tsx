import { Download, Plus, Trash2 } from "lucide-preact";
import { call, save } from "../api/client";
import type { BookRow, Filter } from "../api/types";
import { changeSettings, settings } from "../settings/store";
import { Button, FileButton } from "../ui/Button";
import { Dialog, confirmFirst } from "../ui/Dialog";
import { Card } from "../ui/blocks";
import { NumberField, Switch, TextField, useForm } from "../ui/fields";
import { say } from "../ui/toast";

async function use(book: number) {
  await changeSettings(() => ({ book }));
  say("The book is ready, and in use for play and analysis");
}

export function Books({ books, onChange }: { books: BookRow[]; onChange: () => void }) {
  const remove = ({ id, name }: BookRow) =>
    confirmFirst("Delete this book?", name, "Delete", async () => {
      await call("books/delete", id);
      await changeSettings(({ book }) => ({ book: book === id ? null : book }));
      onChange();
    });
  const add = (
    <FileButton
      look="icon"
      icon={Plus}
      label="Add a book from a file"
      onFile={(file) => call("books/import", file).then(use).then(onChange)}
    />
  );
  return (
    <Card title="Opening books" actions={add}>
      {books.length === 0 && <small>Build one from your games, or add a Polyglot file.</small>}
      {settings().book !== null && <small>Change the book in use under Book on the analysis board.</small>}
      {books.map((book) => (
        <div key={book.id} class="item">
          <span class="name">{book.name}</span>
          {settings().book === book.id && <span class="chip good">In use</span>}
          <Button
            look="icon"
            icon={Download}
            label={`Save ${book.name}`}
            onClick={() =>
              save({ kind: "book", id: book.id }, /\.\w+$/.test(book.name) ? book.name : `${book.name}.zbook`)
            }
          />
          <Button look="icon" icon={Trash2} label={`Delete ${book.name}`} onClick={() => remove(book)} />
        </div>
      ))}
    </Card>
  );
}

export function BookDialog({ filter, name, onBuilt }: { filter: Filter; name: string; onBuilt: () => void }) {
  const [book, part] = useForm({ name, filter, plies: 30, least_games: 1, one_side: Boolean(filter.player) });
  return (
    <Dialog
      title="Build a book from the listed games"
      action="Build"
      onSubmit={() => call("books/build", book).then(use).then(onBuilt)}
    >
      <TextField label="Name" required {...part("name")} />
      <div class="row">
        <NumberField label="Plies of each game" min={1} max={200} {...part("plies")} />
        <NumberField label="Fewest games for a position" min={1} max={100_000} {...part("least_games")} />
      </div>
      {filter.player && <Switch label={`Only the moves of ${filter.player}`} {...part("one_side")} />}
    </Dialog>
  );
}
