// The code that carries results back to the coach. `train/code.rs` reads it, and has the layout.
import type { Handout } from "../api/types";

const LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const [HANDOUT_BITS, TRY_BITS, CHECK_LETTERS] = [20, 14, 4];

/** A number is the bits of the first wrong move. */
export type Result = "solved" | "helped" | number | null;

const binary = (number: number, bits: number) => number.toString(2).padStart(bits, "0");

function bitsOf(result: Result) {
  if (typeof result === "number") return `11${binary(result, TRY_BITS)}`;
  return result === null ? "00" : { solved: "01", helped: "10" }[result];
}

const inFives = (bits: string) => (bits.match(/.{1,5}/g) ?? []).map((five) => parseInt(five.padEnd(5, "0"), 2));

export function codeOf({ id, salt }: Handout, results: Result[]) {
  const body = inFives(binary(id, HANDOUT_BITS) + results.map(bitsOf).join(""));
  const hash = [...body, 0, 0].reduce((sum, value) => Math.imul(sum ^ value, 16_777_619), salt);
  const check = inFives(binary(hash >>> (32 - 5 * CHECK_LETTERS), 5 * CHECK_LETTERS));
  const letters = [...body, ...check].map((value) => LETTERS.charAt(value)).join("");
  return letters.replace(/.{4}(?=.)/g, "$&-");
}
