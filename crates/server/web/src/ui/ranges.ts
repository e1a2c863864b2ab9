// What the number fields of several forms allow.
export const INCREMENT = { label: "Increment, seconds", min: 0, max: 600, step: "any" } as const;
export const SECONDS = { min: 1, max: 86_400 };
export const RATING = { min: 800, max: 2800 };
