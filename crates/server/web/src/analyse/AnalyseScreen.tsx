import { useEffect } from "preact/hooks";
import type { Source } from "../api/types";
import { type ScreenProps, link, readStart, redirect } from "../router";
import { Empty } from "../ui/blocks";
import { Analysis } from "./Analysis";
import { lastStudied, useStudy } from "./useStudy";

export function AnalyseScreen({ path: [first, ...rest] }: ScreenProps) {
  useEffect(() => {
    if (first === undefined) redirect("analyse", lastStudied() ?? "new");
  }, [first]);
  if (first === undefined) return null;
  const source: Source =
    first === "new" ? { kind: "fresh", start: readStart(rest) } : { kind: "saved", id: Number(first) };
  return <Opened source={source} wantsReview={rest[0] === "review"} />;
}

function Opened({ source, wantsReview }: { source: Source; wantsReview: boolean }) {
  const { desk, error } = useStudy(source);
  if (desk) return <Analysis key={desk.opening} {...{ desk, wantsReview }} />;
  return (
    <Empty text={error}>
      <a href={link("analyse", "new")}>Open an empty board</a>
    </Empty>
  );
}
