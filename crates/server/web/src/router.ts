// The part of the address after `#`, which says what is shown.
import { signal } from "@preact/signals";
import type { Start } from "./api/types";

type Part = string | number;
export interface ScreenProps {
  path: string[];
}

function read(): string[] {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export const route = signal(read());
addEventListener("hashchange", () => (route.value = read()));

export const link = (...parts: Part[]) => `#/${parts.map(encodeURIComponent).join("/")}`;

export function go(...parts: Part[]) {
  location.hash = link(...parts);
}

/** Leaves no step for the Back button. */
export function redirect(...parts: Part[]) {
  // The user has gone elsewhere, though the screen that asks has not heard of it yet.
  if (read().join("/") !== route.peek().join("/")) return;
  history.replaceState(null, "", link(...parts));
  route.value = read();
}

export const startParts = ({ variant, fen }: Start) => (fen === null ? [variant] : [variant, fen]);

export const readStart = ([variant, fen]: string[]): Start => ({ variant: variant ?? "chess", fen: fen ?? null });
