// Saves a game as PGN, to a file or a collection, or its position as FEN.
import { Copy, Download, FolderPlus } from "lucide-preact";
import { call, save } from "../api/client";
import { useCall } from "../api/hooks";
import type { Which } from "../api/types";
import { Button } from "../ui/Button";
import { Dialog, closeDialog } from "../ui/Dialog";
import { copy } from "../ui/clipboard";
import { TextField, useForm } from "../ui/fields";
import { say } from "../ui/toast";

/** With no `id`, there is no game yet, only a position. */
export function SaveDialog({ id, names, fen }: { id: Which | null; names: [string, string]; fen: string }) {
  const [{ event, collection }, part] = useForm({ event: "", collection: "" });
  const collections = useCall("collections/list", null).value?.map(({ name }) => name);
  const add = async (game: Which) => {
    await call("games/copy", { id: game, collection, event });
    closeDialog();
    say(`Added to ${collection}`);
  };
  return (
    <Dialog title="Save">
      {id !== null && (
        <>
          <TextField label="Event" hint="Leave this empty to keep the game's own event." {...part("event")} />
          <Button
            look="primary"
            icon={Download}
            onClick={() => save({ kind: "game", id, event }, `${names.filter(Boolean).join(" - ") || "game"}.pgn`)}
          >
            Save as a PGN file
          </Button>
          <div class="row ends">
            <TextField label="Collection" suggestions={collections} {...part("collection")} />
            <Button icon={FolderPlus} disabled={!collection.trim()} onClick={() => add(id)}>
              Add to it
            </Button>
          </div>
        </>
      )}
      <code class="fen">{fen}</code>
      <div class="row">
        <Button icon={Copy} onClick={() => copy(fen, "FEN")}>
          Copy the FEN
        </Button>
        <Button icon={Download} onClick={() => save(new Blob([`${fen}\n`]), "position.fen")}>
          Save the FEN
        </Button>
      </div>
    </Dialog>
  );
}
