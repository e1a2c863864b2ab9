// Shows what an answer led to for a moment, before the board goes on or back.
import { useEffect, useState } from "preact/hooks";
import type { AttemptView } from "../api/types";

const [REPLY_MS, MOVE_MS, LAST_MS] = [400, 800, 1600];

export function useReplay(attempt: AttemptView | null | undefined) {
  const [reached, setReached] = useState({ attempt, index: 0 });
  const index = reached.attempt === attempt ? reached.index : 0;
  const frames = attempt?.aside ? [attempt.aside[0], ...attempt.refutation] : [];
  const show = (wanted: number) => setReached({ attempt, index: wanted });
  useEffect(() => {
    if (index >= frames.length) return undefined;
    const pause = attempt?.feedback === "right" ? REPLY_MS : index + 1 < frames.length ? MOVE_MS : LAST_MS;
    const timer = setTimeout(() => show(index + 1), pause);
    return () => clearTimeout(timer);
  }, [attempt, index]);
  // The refuting moves are the defender's, which are every second one.
  const threat = index % 2 === 1 ? frames[index]?.last : undefined;
  return { frame: frames[index], isAnswer: index === 0, threat, again: () => show(0), end: () => show(frames.length) };
}
