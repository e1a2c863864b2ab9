import { BookOpen, ClipboardPaste, Download, FolderOpen, ListTree, Search, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { exploreAmong } from "../analyse/Explorer";
import { call, save } from "../api/client";
import { useCall } from "../api/hooks";
import type { Filter, Upload } from "../api/types";
import { type ScreenProps, go, link, redirect } from "../router";
import { settings } from "../settings/store";
import { Button, FileButton, largestUpload, send } from "../ui/Button";
import { Dialog, confirmFirst, openDialog } from "../ui/Dialog";
import { Card } from "../ui/blocks";
import { TextField, useForm } from "../ui/fields";
import { count } from "../ui/format";
import { say } from "../ui/toast";
import { Accounts } from "./Accounts";
import { Backup } from "./Backup";
import { BookDialog, Books } from "./Books";
import { Drafts } from "./Drafts";
import { GameList } from "./GameList";
import { NextSteps } from "./NextSteps";
import { Filters, readFilter, writeFilter } from "./filters";
import { notesOf, reportImport, stem } from "./imports";

const MY_GAMES = 1;

export function LibraryScreen({ path: [first, second] }: ScreenProps) {
  const [changes, setChanges] = useState(0);
  const collections = useCall("collections/list", null);
  const books = useCall("books/list", null);
  const chosen = collections.value?.find(({ id }) => String(id) === first);
  // The search is in the address, so that Back and a reload come to it again.
  const filter: Filter = { ...readFilter(second), collection: Number(first) || null };
  const setFilter = (it: Filter) =>
    redirect("library", it.collection ?? "all", writeFilter({ ...it, collection: null }));
  const explore = async () => {
    exploreAmong(filter);
    const { fen } = await call("editor/check", { variant: "chess", fen: filter.position || null });
    go("analyse", "new", "chess", fen, "explorer");
  };
  const name = chosen?.name ?? "All games";
  const refresh = () => {
    collections.reload();
    setChanges((old) => old + 1);
  };
  const addGames = async (upload: Upload, into: string) => {
    const imported = await call("games/import", { upload, into });
    refresh();
    if (imported.added + imported.repeats === 1 && notesOf(imported).length === 0) {
      go("analyse", imported.last);
      if (imported.repeats === 1) say("This game is in your library already");
    } else {
      redirect("library", imported.into);
      const own = { player: settings().player, collection: imported.into };
      const hasOwn = own.player !== "" && (await call("games/search", { filter: own, before: 0 })).total > 0;
      reportImport(imported, "game", hasOwn && <NextSteps filter={own} />);
    }
  };
  const remove = (id: number, games: number) =>
    confirmFirst(`Delete ${name}?`, `Its ${count(games, "game")} will be gone for good.`, "Delete", async () => {
      await call("collections/delete", id);
      go("library");
      refresh();
    });
  const total = collections.value?.reduce((sum, it) => sum + it.count, 0) ?? 0;
  return (
    <div class="page with-side">
      <aside class="stack">
        <Card title="Collections">
          <nav class="shelves" aria-label="Collections">
            {[{ id: undefined, name: "All games", count: total }, ...(collections.value ?? [])].map((it) => (
              <a
                key={it.id}
                href={it.id ? link("library", it.id) : link("library")}
                aria-current={it.id === chosen?.id || undefined}
              >
                <span class="name">{it.name}</span>
                <small>{it.count.toLocaleString("en")}</small>
              </a>
            ))}
          </nav>
          <div class="row">
            <FileButton look="primary" icon={FolderOpen} onFile={(file) => addGames(file, stem(file.name))}>
              Open PGN
            </FileButton>
            <Button icon={ClipboardPaste} onClick={() => openDialog(<PasteDialog onGames={addGames} />)}>
              Paste
            </Button>
          </div>
          <small>{`Up to ${largestUpload()} a file; it may be compressed.`}</small>
        </Card>
        <Accounts key={`accounts ${changes}`} onFetched={refresh} />
        <Drafts key={changes} />
        <Books books={books.value ?? []} onChange={books.reload} />
        <Backup />
      </aside>
      <Card
        title={name}
        actions={
          <div class="actions">
            <Button look="quiet" icon={ListTree} onClick={explore}>
              Explore
            </Button>
            <Button look="quiet" icon={Download} onClick={() => save({ kind: "games", filter }, `${name}.pgn`)}>
              Save as PGN
            </Button>
            <Button
              look="quiet"
              icon={BookOpen}
              onClick={() => openDialog(<BookDialog {...{ filter, name }} onBuilt={books.reload} />)}
            >
              Build a book
            </Button>
            {chosen && chosen.id !== MY_GAMES && (
              <Button
                look="icon"
                icon={Trash2}
                label="Delete the collection"
                onClick={() => remove(chosen.id, chosen.count)}
              />
            )}
          </div>
        }
      >
        <label class="search">
          <Search aria-hidden="true" />
          <input
            type="search"
            aria-label="Search"
            placeholder="Player, event or year"
            value={filter.text ?? ""}
            onInput={(event) => setFilter({ ...filter, text: event.currentTarget.value })}
          />
        </label>
        <Filters value={filter} onChange={setFilter} without={["collection", "text"]} />
        <GameList
          key={changes}
          filter={filter}
          onDeleted={refresh}
          none={second ? "No game matches." : "No games yet. Play one, or open a PGN file."}
        />
      </Card>
    </div>
  );
}

function PasteDialog({ onGames }: { onGames: (upload: Upload, into: string) => Promise<void> }) {
  const [{ text, into }, part] = useForm({ text: "", into: "My games" });
  const names = useCall("collections/list", null).value?.map(({ name }) => name);
  return (
    <Dialog
      title="Paste games"
      action="Add"
      onSubmit={async () => onGames(await send(new File([text], "the pasted text")), into)}
    >
      <TextField label="PGN" rows={9} required {...part("text")} />
      <TextField label="Collection" required suggestions={names} {...part("into")} />
    </Dialog>
  );
}
