import type { Choice } from "../ui/fields";

const VARIANTS: Record<string, [title: string, summary: string]> = {
  chess: ["Chess", ""],
  chess960: ["Chess960", "The pieces start in an order drawn by lot."],
  kinglet: ["Kinglet", "Take all the pawns to win. There is no check."],
  selftake: ["Selftake", "You may take your own pieces: drag onto one, or right-click it."],
  shatranj: [
    "Shatranj",
    "Elephants jump two squares and generals step one, diagonally. A bare king or stalemate loses.",
  ],
  "shatranj-rival": [
    "Shatranj (Rival)",
    "Elephants jump two squares and generals step one, diagonally. It ends as chess does.",
  ],
};

export const VARIANT_CHOICES = Object.entries(VARIANTS).map(([name, [title]]): Choice<string> => [name, title]);
export const variantTitle = (name: string) => VARIANTS[name]?.[0] ?? name;
export const variantSummary = (name: string) => VARIANTS[name]?.[1];
