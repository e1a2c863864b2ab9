import { useEffect } from "preact/hooks";
import type { Source } from "../api/types";
import { type ScreenProps, link, readStart, redirect } from "../router";
import { Empty } from "../ui/blocks";
import { Analysis, type Wishes } from "./Analysis";
import { lastStudied, useStudy } from "./useStudy";

export function AnalyseScreen({ path: [first, ...rest] }: ScreenProps) {
  useEffect(() => {
    if (first === undefined) redirect("analyse", lastStudied() ?? "new");
  }, [first]);
  if (first === undefined) return null;
  const source: Source =
    first === "new" ? { kind: "fresh", start: readStart(rest) } : { kind: "saved", id: Number(first) };
  return (
    <Opened source={source} wantsReview={rest.includes("review")} side={rest.includes("black") ? "black" : "white"} />
  );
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
