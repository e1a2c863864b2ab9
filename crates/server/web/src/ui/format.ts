// Numbers and names in words.
import type { Side, Timing } from "../api/types";

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Leaves alone a message that starts with a file's name. */
export const sentence = (text: string) => (/^\S+\.\w+[: ]/.test(text) ? text : capital(text));

export const count = (number: number, thing: string) =>
  `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;

export const compact = (number: number) => number.toLocaleString("en", { notation: "compact" });

export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");

export const other = (side: Side): Side => (side === "white" ? "black" : "white");

export const pick = <T>(side: Side, pair: [T, T]) => pair[side === "white" ? 0 : 1];

export const resultText = (result: string) => result.replaceAll("1/2", "½").replace("-", "–");

/** Such as 3:05 or 1:30:00. */
export function clockText(seconds: number) {
  const whole = Math.floor(seconds);
  const two = (part: number) => String(part).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

export function timingText(timing: Timing) {
  switch (timing.kind) {
    case "depth":
      return `Depth ${timing.plies}`;
    case "move_time":
      return "No clock";
    case "repeating":
      return `${count(timing.moves, "move")} in ${timing.minutes} min`;
    case "increment":
      return `${timing.minutes} min + ${timing.increment} s`;
    case "until_stopped":
      return "Until stopped";
    case "armageddon":
      return "Armageddon";
  }
}

/** From 2025-01-31 to Friday 31 January. */
export const dayText = (day: string) =>
  new Date(`${day}T12:00`).toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long" });

export function dueText({ due, days_left }: { due: string; days_left: number }) {
  return `${days_left < 0 ? "was due" : "due"} ${["today", "tomorrow"][days_left] ?? `on ${dayText(due)}`}`;
}
