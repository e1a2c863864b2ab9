// Our own pieces, on a square of 45 units.

/** Filled shapes from back to front, and the lines drawn on them. */
export interface Drawing {
  shapes: string[];
  lines?: string;
}

const circle = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const bar = (left: number, top: number, width: number) =>
  `M${left + 2} ${top}h${width - 4}a2 2 0 0 1 2 2v1a2 2 0 0 1-2 2h${4 - width}a2 2 0 0 1-2-2v-1a2 2 0 0 1 2-2z`;
const BASE = bar(9.5, 34.5, 26);

export const BOLD = {
  pawn: { shapes: ["M19.5 19h6c0 7 2 12 5.5 16h-17c3.5-4 5.5-9 5.5-16z", circle(22.5, 15.5, 6), bar(11.5, 34.5, 22)] },
  rook: { shapes: ["M15.5 17h14l2 18h-18z", "M12 8h5v3.5h3V8h5v3.5h3V8h5v7l-3 3H15l-3-3z", BASE] },
  knight: {
    shapes: [
      "M14 35c0-6 6-8 7.5-13.5-2 1.5-4 1.5-6 2.5l-2.5 2.5c-2 .5-5-1.5-5-4l7-10.5.5-6 4.5 3c10 0 14 10 12.5 26z",
      BASE,
    ],
    lines: "M17.5 15v.6M25 13c3.5 3 4.5 9 4.3 15",
  },
  bishop: {
    shapes: [
      "M18.5 27h8l3 8h-14z",
      "M22.5 10c5 4 8.5 8.5 8.5 12.5 0 4-3.5 6-8.5 6S14 26.5 14 22.5c0-4 3.5-8.5 8.5-12.5z",
      circle(22.5, 8, 2.5),
      BASE,
    ],
    lines: "M25.5 16.5l-4 5.5",
  },
  queen: {
    shapes: [
      "M13 35L7.5 14l8 8.5 2-13 5 12 5-12 2 13 8-8.5L32 35z",
      ...[circle(7.5, 13, 2.4), circle(17.5, 8.5, 2.4), circle(27.5, 8.5, 2.4), circle(37.5, 13, 2.4)],
      BASE,
    ],
    lines: "M15.5 30.5h14",
  },
  king: {
    shapes: [
      "M20.7 4h3.6v3.2h3.2v3.6h-3.2V19h-3.6v-8.2h-3.2V7.2h3.2z",
      "M13.5 35c-1-4-6-7.5-6-12.5 0-7 10-9 15-3.5 5-5.5 15-3.5 15 3.5 0 5-5 8.5-6 12.5z",
      BASE,
    ],
    lines: "M22.5 22v5M16 30.5h13",
  },
} satisfies Record<string, Drawing>;

/** Shatranj's elephant and general, which stand in for the bishop and the queen. A shield shows the general's step. */
export const SHATRANJ = {
  bishop: {
    shapes: [
      "M19 35c0-4-.5-7-3-9-1.5-1-3-1.5-4-1 0 3 .5 5-.5 7.5-1 2-5.5 1.5-5-1 1-4-1-8 0-13C8 11 13 8 19 8c10 0 15 10 14.5 27z",
      "M15.5 24.5c-3 3-8 3.5-12 1 3.5 0 7-1.5 9.5-4z",
      "M21 12c4-3.5 11-2.5 12 3.5s-3 12-7 11.5c-3-.5-4.5-4-5-7",
      bar(13, 34.5, 24),
    ],
    lines: "M14.5 16v.6",
  },
  queen: {
    shapes: [
      "M18.5 29h8l2 6h-12z",
      "M22.5 6.5c3.5 2.5 7.5 3.5 12 3.5 0 11-3 18.5-12 23.5-9-5-12-12.5-12-23.5 4.5 0 8.5-1 12-3.5z",
      BASE,
    ],
    lines: "M17.5 14l10 10M27.5 14l-10 10",
  },
} satisfies Record<string, Drawing>;
