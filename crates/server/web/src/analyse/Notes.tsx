// Edits the move that is shown: its sign, its comment, and its place in the tree.
import { ChevronsUp, Trash2 } from "lucide-preact";
import { Button } from "../ui/Button";
import { capital } from "../ui/format";
import { SIGNS, mainLine, numberText } from "./paths";
import type { Desk } from "./useStudy";

const SIGN_ORDER = [3, 1, 5, 6, 2, 4];

export function Notes({ desk: { study, node, edit, editing } }: { desk: Desk }) {
  const isRoot = node.parent === null;
  const label = `Comment on ${isRoot ? "the game" : `${numberText(node)} ${node.san}`}`;
  return (
    <div class="stack">
      <textarea
        rows={3}
        aria-label={label}
        placeholder={label}
        value={editing.commentAt(study.at)}
        onInput={(event) => editing.type(study.at, event.currentTarget.value)}
        // Firefox also says this of a page that is going. Its answer would be lost, and a new board be kept twice.
        onBlur={({ currentTarget }) => currentTarget !== document.activeElement && void editing.sendTyped()}
      />
      <div class="signs" role="group" aria-label="Sign">
        {SIGN_ORDER.map((nag) => {
          const [sign, name] = SIGNS[nag] ?? ["", ""];
          return (
            <button
              key={nag}
              type="button"
              class={`button ${name}`}
              title={capital(name)}
              aria-label={capital(name)}
              aria-pressed={node.nags.includes(nag)}
              disabled={isRoot}
              onClick={() => void edit({ kind: "sign", nag })}
            >
              {sign}
            </button>
          );
        })}
      </div>
      <div class="row">
        <Button
          icon={ChevronsUp}
          disabled={mainLine(study).includes(study.at)}
          onClick={() => edit({ kind: "promote" })}
        >
          Make main line
        </Button>
        <Button icon={Trash2} disabled={isRoot} onClick={() => edit({ kind: "delete" })}>
          Delete from here
        </Button>
      </div>
    </div>
  );
}
