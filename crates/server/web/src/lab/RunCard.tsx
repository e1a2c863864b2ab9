// One run: its progress and boards while it goes, and its report afterwards.
import { Download, ExternalLink, Trash2, X } from "lucide-preact";
import { call, downloadAddress, save } from "../api/client";
import type { Live, RunView } from "../api/types";
import { Board } from "../board/Board";
import { redirect } from "../router";
import { Button } from "../ui/Button";
import { confirmFirst } from "../ui/Dialog";
import { Card, Meter } from "../ui/blocks";
import { sentence } from "../ui/format";

export const stateOf = ({ live, ending }: RunView) => (live ? "running" : (ending?.kind ?? "interrupted"));

export function RunMeter({ live: { done, total } }: { live: Live }) {
  return (
    <div class="field">
      <Meter label="Progress" share={total > 0 ? done / total : undefined} />
      <small>{total > 0 ? `${done.toLocaleString("en")} of ${total.toLocaleString("en")}` : "Starting…"}</small>
    </div>
  );
}

export function RunCard({ run }: { run: RunView }) {
  const { id, title, live, ending } = run;
  const report = { kind: "report", id } as const;
  const actions = live ? (
    <Button icon={X} onClick={() => call("lab/cancel", id)}>
      Cancel
    </Button>
  ) : (
    <div class="actions">
      {ending?.kind === "done" && (
        <>
          <a class="button quiet" target="_blank" href={downloadAddress(report)}>
            <ExternalLink aria-hidden="true" />
            Open
          </a>
          <Button
            look="quiet"
            icon={Download}
            onClick={() => save(report, `${title.replace(/[^\p{L}\p{N}+]+/gu, " ").trim()} ${id}.html`)}
          >
            Save
          </Button>
        </>
      )}
      <Button
        look="icon"
        icon={Trash2}
        label="Delete the run"
        onClick={() =>
          confirmFirst("Delete this run?", title, "Delete", () => call("lab/delete", id).then(() => redirect("lab")))
        }
      />
    </div>
  );
  return (
    <Card {...{ title, actions }}>
      {live && <Underway live={live} />}
      {ending?.kind === "failed" && (
        <p class="problem" role="alert">
          {sentence(ending.cause)}
        </p>
      )}
      {ending?.kind === "cancelled" && <p>The run was cancelled.</p>}
      {!live && !ending && <p>Zeitnot was closed before the run ended.</p>}
      {ending?.kind === "done" && (
        <>
          <p class="summary" role="status">
            {ending.answer.summary}
          </p>
          {ending.answer.warnings.map((warning) => (
            <small key={warning}>{sentence(warning)}</small>
          ))}
          <iframe key={id} class="report" title="Report" sandbox="" src={downloadAddress(report)} />
        </>
      )}
    </Card>
  );
}

function Underway({ live }: { live: Live }) {
  return (
    <>
      {live.note && <p class="summary">{sentence(live.note)}</p>}
      <RunMeter live={live} />
      <div class="boards">
        {live.boards.map(
          (game, index) =>
            game && (
              <figure key={index}>
                <small class="name">
                  <i class="dot black" /> {game.names[1]}
                </small>
                <Board view={game.board} orientation="white" isSmall />
                <small class="name">
                  <i class="dot white" /> {game.names[0]}
                </small>
              </figure>
            ),
        )}
      </div>
    </>
  );
}
