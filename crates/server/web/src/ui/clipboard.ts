import { say } from "./toast";

export async function copy(text: string, what: string) {
  // A tablet's connection is not "secure", so its browser offers no clipboard.
  if (!isSecureContext) return void prompt(`Copy the ${what}`, text);
  await navigator.clipboard.writeText(text);
  say(`Copied the ${what}`);
}
