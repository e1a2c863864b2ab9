import { useEffect, useMemo, useState } from "preact/hooks";

const TICK_MS = 100;

/** Milliseconds left now, from the server's figure. `source` is the view that carried it. */
export function useCountdown(left: number, isRunning: boolean, source: object) {
  const heardAt = useMemo(() => performance.now(), [source]);
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setTick(performance.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  return Math.max(0, left - (isRunning ? performance.now() - heardAt : 0));
}
