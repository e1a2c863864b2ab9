import { useEffect } from "preact/hooks";
import { useCall, useFeed } from "../api/hooks";
import { type ScreenProps, link, readStart, redirect } from "../router";
import { Empty } from "../ui/blocks";
import { Game } from "./Game";
import { NewGameScreen } from "./NewGameScreen";

export function PlayScreen({ path: [first, ...rest] }: ScreenProps) {
  if (first === "new") return <NewGameScreen key={rest.join()} start={rest.length > 0 ? readStart(rest) : undefined} />;
  return first ? <Watched key={first} id={Number(first)} /> : <Latest />;
}

function Latest() {
  const { value, error } = useCall("play/latest", null);
  useEffect(() => {
    if (value !== undefined) redirect("play", value ?? "new");
  }, [value]);
  return <Empty text={error} />;
}

function Watched({ id }: { id: number }) {
  const { value, error } = useFeed("play/watch", id);
  if (value) return <Game game={value} />;
  return (
    <Empty text={error}>
      <a href={link("play", "new")}>Start a new game</a>
    </Empty>
  );
}
