// What a player's games lead on to, once they are in the library.
import { useCall, useFeed } from "../api/hooks";
import type { Filter, RepertoireRow } from "../api/types";
import { link } from "../router";
import { resultOf } from "../ui/Working";
import { writeFilter } from "./filters";

/** The filter names the player. */
export function NextSteps({ filter }: { filter: Filter }) {
  const repertoires = useCall("repertoires/list", null).value ?? [];
  return (
    <>
      {repertoires.map((repertoire) => (
        <Departures key={repertoire.id} {...{ repertoire, filter }} />
      ))}
      <a href={link("prepare", "player", writeFilter(filter))}>{`See what ${filter.player ?? ""} should work on`}</a>
    </>
  );
}

function Departures({ repertoire: { id, name }, filter }: { repertoire: RepertoireRow; filter: Filter }) {
  const games = resultOf(useFeed("repertoires/check", { id, filter }))?.find((it) => it.places[0]?.kind === "game");
  if (!games) return null;
  return (
    <p>
      <a href={link("prepare", "repertoire", id, writeFilter(filter))}>{name}</a>: {games.guide}
    </p>
  );
}
