// The analysis boards that have unsaved changes, so that none is forgotten.
import { useCall } from "../api/hooks";
import { link } from "../router";
import { Card } from "../ui/blocks";

export function Drafts() {
  const drafts = useCall("drafts/list", null).value ?? [];
  if (drafts.length === 0) return null;
  return (
    <Card title="Unsaved analysis">
      <nav class="shelves" aria-label="Unsaved analysis">
        {drafts.map(({ id, title, game }) => (
          <a key={id} href={game === null ? link("analyse", "draft", id) : link("analyse", game)}>
            <span class="name">{title}</span>
          </a>
        ))}
      </nav>
    </Card>
  );
}
