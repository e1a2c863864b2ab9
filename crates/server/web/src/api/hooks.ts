// Calls and feeds as a component's state.
import { useEffect, useRef, useState } from "preact/hooks";
import { Feed, call, messageOf } from "./client";
import type { Calls, Feeds } from "./types";

export interface Remote<Value> {
  /** The latest, which stays until the next comes. */
  value?: Value;
  error?: string;
  /** The value answers the present input. */
  isCurrent: boolean;
}

type Heard<Value> = Omit<Remote<Value>, "isCurrent"> & { request?: string };

/** Calls again whenever the input or `cause` changes, or on `reload`. */
export function useCall<Name extends keyof Calls>(name: Name, input: Calls[Name]["input"], cause?: unknown) {
  const [heard, setHeard] = useState<Heard<Calls[Name]["output"]>>({});
  const [round, setRound] = useState(0);
  const request = JSON.stringify(input);
  useEffect(() => {
    let isWanted = true;
    call(name, input).then(
      (value) => isWanted && setHeard({ value, request }),
      (error: unknown) => isWanted && setHeard({ error: messageOf(error), request }),
    );
    return () => (isWanted = false);
  }, [name, request, round, cause]);
  return { ...heard, isCurrent: heard.request === request, reload: () => setRound((old) => old + 1) };
}

/** With no input the feed is closed, which ends its work. */
export function useFeed<Name extends keyof Feeds>(
  name: Name,
  input: Feeds[Name]["input"] | undefined,
): Remote<Feeds[Name]["output"]> {
  const [heard, setHeard] = useState<Heard<Feeds[Name]["output"]>>({});
  const request = input === undefined ? undefined : JSON.stringify(input);
  const open = useRef<{ feed: Feed<Name>; request?: string }>();
  useEffect(() => {
    if (request === undefined) return undefined;
    const feed = new Feed(name, (answer) => setHeard({ ...answer, request: open.current?.request }));
    open.current = { feed };
    return () => {
      feed.close();
      setHeard({});
    };
  }, [name, request === undefined]);
  useEffect(() => {
    if (request === undefined || !open.current) return;
    open.current.request = request;
    open.current.feed.ask(request);
  }, [name, request]);
  return { ...heard, isCurrent: request !== undefined && heard.request === request };
}
