// Turns our drawings into style rules. The classic set is chessground's.
import type { Color, Role } from "@lichess-org/chessground/types";
import { BOLD, type Drawing, SHATRANJ } from "./drawings";

export const LETTERS: Record<Role, string> = { king: "K", queen: "Q", rook: "R", bishop: "B", knight: "N", pawn: "P" };
export const ROLES = Object.keys(LETTERS) as Role[];

export const isShatranj = (variant: string) => variant.startsWith("shatranj");

export function roleName(role: Role, variant: string) {
  const names: Partial<Record<Role, string>> = isShatranj(variant) ? { bishop: "elephant", queen: "general" } : {};
  return names[role] ?? role;
}

type Inks = Record<Color, { fill: string; edge: string; detail: string }>;
const CLASSIC: Inks = {
  white: { fill: "#fff", edge: "#000", detail: "#000" },
  black: { fill: "#000", edge: "#000", detail: "#ececec" },
};
const SOFT: Inks = {
  white: { fill: "#fffaf0", edge: "#2b2622", detail: "#2b2622" },
  black: { fill: "#3d3835", edge: "#14110f", detail: "#e8dfd2" },
};

function drawn({ shapes, lines = "" }: Drawing, { fill, edge, detail }: Inks[Color]) {
  // Where the edge is the fill's own colour, it would not part one shape from the next.
  const parting = fill === edge ? detail : edge;
  const paths = shapes.map(
    (shape, index) =>
      `<path d="${shape}" stroke="${index > 0 ? parting : edge}" stroke-width="${index > 0 && fill === edge ? 0.9 : 1.6}"/>`,
  );
  return `<g fill="${fill}" stroke-linejoin="round" stroke-linecap="round">${paths.join("")}
    <path d="${lines}" fill="none" stroke="${detail}" stroke-width="1.8"/></g>`;
}

function lettered(letter: string, { fill, edge, detail }: Inks[Color]) {
  const isPawn = letter === "P";
  return `<circle cx="22.5" cy="22.5" r="${isPawn ? 11 : 17}" fill="${fill}" stroke="${edge}" stroke-width="1.6"/>
    <text x="22.5" y="30" text-anchor="middle" font-family="Arial, sans-serif" font-size="21" font-weight="bold"
    fill="${detail}">${isPawn ? "" : letter}</text>`;
}

export function installPieces() {
  const rules: string[] = [];
  for (const color of ["white", "black"] as const) {
    const add = (scope: string, role: Role, body: string) => {
      const svg = encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 45 45">${body}</svg>`);
      rules.push(`${scope} .cg-wrap piece.${role}.${color} { background-image: url("data:image/svg+xml,${svg}") }`);
    };
    for (const role of ROLES) {
      add(".set-bold", role, drawn(BOLD[role], SOFT[color]));
      add(".set-letters", role, lettered(LETTERS[role], SOFT[color]));
    }
    for (const role of ["bishop", "queen"] as const) {
      add(".shatranj.set-classic", role, drawn(SHATRANJ[role], CLASSIC[color]));
      add(".shatranj.set-bold", role, drawn(SHATRANJ[role], SOFT[color]));
      add(".shatranj.set-letters", role, lettered(role === "bishop" ? "E" : "G", SOFT[color]));
    }
  }
  document.head.append(Object.assign(document.createElement("style"), { textContent: rules.join("\n") }));
}
