// What a player should work on.
import { Download, Puzzle, Target } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { save } from "../api/client";
import { useFeed } from "../api/hooks";
import type { ExampleView, Filter, FindingView } from "../api/types";
import { Board, arrow } from "../board/Board";
import { type Mistake, Practice } from "../board/Practice";
import { writeFilter } from "../library/filters";
import { go, link } from "../router";
import { changeSettings, settings } from "../settings/store";
import { Button } from "../ui/Button";
import { Working, resultOf } from "../ui/Working";
import { Card } from "../ui/blocks";
import { count } from "../ui/format";
import { PlayerForm } from "./PlayerForm";
import { Sections } from "./Sections";

const DIAGRAMS = 3;

export interface PageProps {
  tabs: ComponentChildren;
  filter: Filter;
}

const mistakeOf = ({ title, board, played: [label, played], better }: ExampleView): Mistake => ({
  ...{ label, board, played, better },
  text: `${title}. The game went ${label}.`,
  game: { start: { variant: board.variant, fen: board.fen }, moves: [] },
});

export function Profile({ tabs, filter }: PageProps) {
  const work = useFeed("player/profile", filter.player ? filter : undefined);
  const [profile, name] = [resultOf(work), filter.player ?? ""];
  const [practised, setPractised] = useState<FindingView>();
  if (practised) {
    const mistakes = practised.examples.map(mistakeOf);
    return <Practice title={practised.title} mistakes={mistakes} onLeave={() => setPractised(undefined)} />;
  }
  const show = (chosen: Filter) => {
    void changeSettings(({ player }) => ({ player: player || (chosen.player ?? "") }));
    go("prepare", "player", writeFilter(chosen));
  };
  const actions = profile && (
    <div class="actions">
      <Button look="quiet" icon={Download} onClick={() => save(new Blob([profile.report]), `${name}.html`)}>
        Save the report
      </Button>
      <Button
        look="quiet"
        icon={Puzzle}
        disabled={!profile.practice}
        onClick={() => save(new Blob([profile.practice]), `${name} - practice.pgn`)}
      >
        Save as puzzles
      </Button>
    </div>
  );
  return (
    <div class="page">
      {tabs}
      <Card title="What to work on" actions={actions}>
        <PlayerForm label="Your name in the games" usual={settings().player} value={filter} onChange={show} />
        {profile ? <p class="summary">{profile.summary}</p> : name && <Working work={work} />}
        {!profile && (
          <small>
            Each move of your latest 300 games in the <a href={link("library")}>library</a> is set beside what players
            of your rating do in the same position. That takes some minutes, but only once for each game.
          </small>
        )}
      </Card>
      {profile?.findings.map((finding) => (
        <Finding key={finding.title} finding={finding} onPractise={() => setPractised(finding)} />
      ))}
      <Sections sections={profile?.sections ?? []} />
    </div>
  );
}

function Finding({ finding: { title, text, examples }, onPractise }: { finding: FindingView; onPractise: () => void }) {
  const actions = examples.length > 0 && (
    <Button look="primary" icon={Target} onClick={onPractise}>
      {`Practise ${count(examples.length, "position")}`}
    </Button>
  );
  return (
    <Card {...{ title, actions }}>
      <p>{text}</p>
      <div class="boards">
        {examples.slice(0, DIAGRAMS).map(({ game, ply, title, text, board, played, better }) => (
          <figure key={board.fen}>
            <Board view={board} orientation={board.turn} shapes={[arrow(played[1], "red"), arrow(better[1])]} isSmall />
            <a class="name" href={link("analyse", game, "ply", ply, board.turn)}>
              {title}
            </a>
            <small>{text}</small>
          </figure>
        ))}
      </div>
    </Card>
  );
}
