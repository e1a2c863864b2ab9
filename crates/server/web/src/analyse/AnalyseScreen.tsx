import { useEffect } from "preact/hooks";
import type { Source } from "../api/types";
import { type ScreenProps, link, redirect } from "../router";
import { Empty } from "../ui/blocks";
import { Analysis, type Wishes } from "./Analysis";
import { readSource, sourceParts } from "./sources";
import { lastStudied, useStudy } from "./useStudy";

export function AnalyseScreen({ path }: ScreenProps) {
  const isNamed = path.length > 0;
  useEffect(() => {
    const last = lastStudied();
    if (!isNamed) redirect("analyse", ...(last ? sourceParts(last) : ["new"]));
  }, [isNamed]);
  if (!isNamed) return null;
  const side = path.includes("black") ? "black" : "white";
  const [wantsReview, wantsExplorer] = [path.includes("review"), path.includes("explorer")];
  const ply = path[1] === "ply" ? Number(path[2]) : undefined;
  return <Opened source={readSource(path)} {...{ wantsReview, wantsExplorer, side, ply }} />;
}

function Opened({ source, ...wishes }: { source: Source } & Wishes) {
  const { desk, error } = useStudy(source);
  if (desk) return <Analysis key={desk.opening} desk={desk} {...wishes} />;
  return (
    <Empty text={error}>
      <a href={link("analyse", "new")}>Open an empty board</a>
    </Empty>
  );
}
