// Whose games a page is about.
import { Search } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Filter } from "../api/types";
import { Filters, PlayerField } from "../library/filters";
import { Button } from "../ui/Button";
import type { Controlled } from "../ui/fields";

export function PlayerForm({ label, usual, value, onChange }: Controlled<Filter> & { label: string; usual?: string }) {
  const [player, setPlayer] = useState(value.player ?? usual ?? "");
  const submit = (event: Event) => {
    event.preventDefault();
    onChange({ ...value, player });
  };
  return (
    <>
      <form class="row ends" onSubmit={submit}>
        <PlayerField label={label} required value={player} onChange={setPlayer} />
        <Button submits look="primary" icon={Search}>
          Show
        </Button>
      </form>
      <Filters value={{ ...value, player }} onChange={onChange} without={["player"]} />
    </>
  );
}
