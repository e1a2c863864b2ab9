// Stands in for the server at home: it looks each move up in the verdicts that the file holds.
import type { ScriptedMove, AttemptView, Handout, Step, Turn } from "../api/types";
import type { Moment, Tutor } from "../train/Sitting";
import { type Result, codeOf } from "./code";

const plain = (move: string) => move.replace(/[\sx+#=!?-]/g, "").replaceAll("0", "O");

interface Work {
  results: Result[];
  /** The puzzles whose free try is used up. */
  guessed: number[];
  /** The codes of those who used the file before, the latest first. */
  earlier: string[];
}

export class HomeTutor implements Tutor {
  private work: Work;
  private index = -1;
  private turn: Turn | undefined;
  private view: AttemptView | null = null;

  constructor(private readonly handout: Handout) {
    this.work = this.fresh([]);
    this.remember(() => Object.assign(this.work, JSON.parse(localStorage.getItem(this.key) ?? "{}") as Partial<Work>));
  }

  get results() {
    return this.work.results;
  }

  get earlier() {
    return this.work.earlier;
  }

  /** Starts again, for a brother or sister on the same computer. */
  passOn() {
    this.work = this.fresh([codeOf(this.handout, this.results), ...this.earlier]);
    this.save();
  }

  private fresh(earlier: string[]): Work {
    return { results: this.handout.puzzles.map(() => null), guessed: [], earlier };
  }

  get left() {
    return this.handout.puzzles.filter((turns, index) => turns[0] && this.results[index] === null).length;
  }

  start() {
    this.index = -1;
    return this.take({ kind: "next" });
  }

  take(step: Step) {
    return new Promise<Moment>((resolve) => {
      if (step.kind === "next") this.next();
      else if (this.turn) this.answer(this.turn, step);
      this.save();
      resolve(this.moment());
    });
  }

  private next() {
    const { puzzles } = this.handout;
    this.index = puzzles.findIndex((turns, index) => index > this.index && turns[0] && this.results[index] === null);
    this.turn = puzzles[this.index]?.[0];
    this.view = this.turn?.view ?? null;
  }

  private answer(turn: Turn, step: Exclude<Step, { kind: "next" }>) {
    if (step.kind !== "move") this.record("helped");
    const answer = step.kind === "move" ? find(turn.answers, step.text) : step.kind === "show" && turn.answers[0];
    const resting = { ...turn.view, feedback: "none", aside: null } as const;
    this.view = answer ? answer.view : { ...resting, hint: turn.hint };
    if (!answer) return;
    const { feedback, is_missed } = answer.view;
    const isNeither = feedback === "good" || feedback === "unclear";
    if (is_missed || (isNeither && this.work.guessed.includes(this.index))) this.record(answer.bits);
    if (feedback === "solved") this.record("solved");
    if (isNeither) this.work.guessed.push(this.index);
    if (feedback === "solved") this.turn = undefined;
    else if (answer.next !== null) this.turn = this.handout.puzzles[this.index]?.[answer.next];
  }

  /** Only the first result counts. */
  private record(result: Result) {
    this.results[this.index] ??= result;
  }

  private save() {
    this.remember(() => localStorage.setItem(this.key, JSON.stringify(this.work)));
  }

  private moment(): Moment {
    const { handout, results, view, index } = this;
    const solved = results.filter((result) => result === "solved").length;
    const missed = results.filter((result) => result !== null).length - solved;
    return {
      name: handout.title,
      standing: `Puzzle ${index + 1} of ${results.length}.`,
      score: { solved, missed },
      milliseconds_left: null,
      attempt: view && { ...view, is_missed: results[index] !== null && results[index] !== "solved" },
    };
  }

  private get key() {
    return `zeitnot handout ${this.handout.id} ${this.handout.salt}`;
  }

  private remember(work: () => unknown) {
    try {
      work();
    } catch {
      // Some browsers give a file no storage. The results then last as long as the page.
    }
  }
}

/** As it is written comes first, since `bxc3` is a pawn's move. */
function find(answers: ScriptedMove[], text: string) {
  const named = (fold: (name: string) => string) =>
    answers.find(({ names }) => names.some((name) => fold(plain(name)) === fold(plain(text))));
  const answer = named((name) => name) ?? named((name) => name.toLowerCase());
  if (!answer) throw new Error(`"${text}" cannot be played here`);
  return answer;
}
