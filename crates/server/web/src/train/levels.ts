/** First guesses at a pupil's rating. */
export const LEVELS = [
  [700, "Beginner"],
  [1100, "Learner"],
  [1600, "Club player"],
] as const;
