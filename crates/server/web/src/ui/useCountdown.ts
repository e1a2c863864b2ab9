import { useEffect, useMemo, useState } from "preact/hooks";
import { isOffline } from "../api/client";

const TICK_MS = 100;

/** Milliseconds left now, from the server's figure. `source` is the view that carried it. */
export function useCountdown(left: number, isRunning: boolean, source: object) {
  const heard = useMemo(() => ({ at: performance.now(), until: Infinity }), [source]);
  // The server's clock stands while it is gone, so this one does until it has said what is left.
  if (isOffline.value) heard.until = Math.min(heard.until, performance.now());
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setTick(performance.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  return Math.max(0, left - (isRunning ? Math.min(performance.now(), heard.until) - heard.at : 0));
}
