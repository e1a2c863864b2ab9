import { call } from "../api/client";
import { go } from "../router";
import { Dialog } from "../ui/Dialog";
import { TextField, useForm } from "../ui/fields";
import { sourceParts } from "./sources";

export const paste = async (text: string) => go("analyse", ...sourceParts(await call("drafts/paste", text)));

export function PasteDialog() {
  const [{ text }, part] = useForm({ text: "" });
  return (
    <Dialog title="Paste a game or a position" action="Open" onSubmit={() => paste(text)}>
      <TextField label="PGN or FEN" rows={8} required {...part("text")} />
    </Dialog>
  );
}
