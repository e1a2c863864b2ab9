// Fetching a player's games from Lichess or chess.com.
import { CloudDownload, Plus } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useCall, useFeed } from "../api/hooks";
import type { Fetch, FetchOutcome } from "../api/types";
import { changeSettings } from "../settings/store";
import { Button } from "../ui/Button";
import { Dialog, openDialog } from "../ui/Dialog";
import { Working, resultOf } from "../ui/Working";
import { Card } from "../ui/blocks";
import { Options, TextField, useForm } from "../ui/fields";
import { count, sentence } from "../ui/format";
import { NextSteps } from "./NextSteps";

const SITES = [
  ["lichess", "Lichess"],
  ["chesscom", "chess.com"],
] as const;
const siteName = (site: string) => SITES.find(([name]) => name === site)?.[1] ?? site;

export function Accounts({ onFetched }: { onFetched: () => void }) {
  const accounts = useCall("accounts/list", null).value ?? [];
  const begin = (request: Fetch) => openDialog(<Fetching {...{ request, onFetched }} />);
  return (
    <Card
      title="Online games"
      actions={
        <Button
          look="icon"
          icon={Plus}
          label="Fetch a player's games"
          onClick={() => openDialog(<AccountDialog onChosen={begin} />)}
        />
      }
    >
      {accounts.length === 0 && <small>Fetch a player's games from Lichess or chess.com.</small>}
      {accounts.map((account) => (
        <div key={account.site + account.name} class="item">
          <span class="name">
            {account.name} <small>{siteName(account.site)}</small>
          </span>
          <Button
            look="icon"
            icon={CloudDownload}
            label={`Fetch new games of ${account.name} from ${siteName(account.site)}`}
            onClick={() => begin({ account, since: null })}
          />
        </div>
      ))}
    </Card>
  );
}

function AccountDialog({ onChosen }: { onChosen: (request: Fetch) => void }) {
  const [{ since, ...account }, part] = useForm({ site: "lichess", name: "", since: "" });
  return (
    <Dialog title="Fetch a player's games" action="Fetch" onSubmit={() => onChosen({ account, since })}>
      <Options label="Site" choices={SITES} {...part("site")} />
      <TextField label="Account" required {...part("name")} />
      <TextField label="Since" hint="Such as 2025 or 2025-06. Leave it empty for all games." {...part("since")} />
    </Dialog>
  );
}

function outcomeText({ added, other_variants, collection, failure }: FetchOutcome) {
  const leftOut = other_variants > 0 ? ` Left out ${count(other_variants, "game")} of other variants.` : "";
  if (added > 0) return `Added ${count(added, "game")}.${leftOut}${failure ? " Fetch again for the rest." : ""}`;
  return failure ? "" : `This account has no ${collection === null ? "" : "new "}games.${leftOut}`;
}

/** Closing it stops the fetch, and keeps the games that have come. */
function Fetching({ request, onFetched }: { request: Fetch; onFetched: () => void }) {
  const work = useFeed("games/fetch", request);
  const [outcome, { name, site }] = [resultOf(work), request.account];
  useEffect(() => {
    if (!outcome?.added) return;
    onFetched();
    void changeSettings(({ player }) => ({ player: player || name }));
  }, [outcome]);
  return (
    <Dialog title={`${name} at ${siteName(site)}`}>
      {outcome ? <p role="status">{outcomeText(outcome)}</p> : <Working work={work} />}
      {outcome?.failure && (
        <p class="problem" role="alert">
          {outcome.failure.startsWith("chess.com") ? outcome.failure : sentence(outcome.failure)}.
        </p>
      )}
      {outcome && outcome.added > 0 && <NextSteps filter={{ player: name, collection: outcome.collection }} />}
    </Dialog>
  );
}
