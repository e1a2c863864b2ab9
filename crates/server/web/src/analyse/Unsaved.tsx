// Says that the board has changes which are not in the library's game, and saves or discards them.
import { Save, X } from "lucide-preact";
import { Button } from "../ui/Button";
import { useKeys } from "../ui/keys";
import { say } from "../ui/toast";
import type { Desk } from "./useStudy";

export function Unsaved({ desk: { study, editing } }: { desk: Desk }) {
  const save = async () => (await editing.save()) && say("Saved in your library");
  useKeys({ "Ctrl+s": () => void save() });
  if (study.draft === null) return null;
  return (
    <div class="unsaved" role="group" aria-label="Unsaved changes">
      <span>Unsaved changes</span>
      <Button look="quiet" icon={X} onClick={() => editing.discard()}>
        Discard
      </Button>
      <Button look="primary" icon={Save} onClick={save}>
        Save
      </Button>
    </div>
  );
}
