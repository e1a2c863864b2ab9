// One game under analysis: its changes go to the server's draft one after another, and can be undone and redone.
import { call } from "../api/client";
import type { Edit, Study } from "../api/types";
import { attempt } from "../ui/toast";
import { keep, readKept } from "../ui/useKept";
import { follow, gameSoFar } from "./paths";
import { sourceKey, sourceOf } from "./sources";
import { type Unsent, amendUnsent, moveUnsent, noteTyped, unsentAt, unsentOf } from "./unsent";

const TYPING_PAUSE_MS = 500;

/** A comment without its spacing, which PGN does not keep. */
const words = (comment: string) => comment.trim().replace(/\s+/g, " ");

type Version = Pick<Study, "pgn" | "at">;

/** The steps of each game that outlast its screen. They are of no use once another tab has changed it. */
interface Steps {
  revision: number;
  earlier: Version[];
  later: Version[];
}
const KEPT_STEPS = 50;
const stepsKey = (study: Study) => `steps ${sourceKey(sourceOf(study))}`;

/** `study`, shown at the move at which `old` is. */
const atPlaceOf = (study: Study, old: Study) => ({ ...study, at: follow(study, gameSoFar(old, old.at).moves).at });

export class Editing {
  earlier: Version[] = [];
  later: Version[] = [];
  private queue = Promise.resolve(true);
  private pause: ReturnType<typeof setTimeout> | undefined;
  /** The moves to the comment that was changed last, if that was the last change. Typing on is no new step. */
  private lastTyped: string | undefined;
  /** The last comment as it was typed, and as PGN has it. */
  private echo = { moves: "", text: "", stored: "" };

  constructor(
    public study: Study,
    private readonly onChange: (old: Study) => void,
  ) {
    const steps = readKept<Steps | null>(stepsKey(study), null);
    if (steps?.revision === study.revision) ({ earlier: this.earlier, later: this.later } = steps);
  }

  amend(change: Partial<Study>) {
    this.show({ ...this.study, ...change });
  }

  edit(edit: Edit, at?: number) {
    return this.inTurn(async () => this.step(await this.send(edit, at ?? this.study.at)));
  }

  /** The text for a comment's box. What has just been typed stays as it is, or the caret would jump. */
  commentAt(at: number) {
    const stored = this.study.nodes[at]?.comment ?? "";
    const isEcho = stored === this.echo.stored && gameSoFar(this.study, at).moves.join() === this.echo.moves;
    return unsentAt(this.study, at)?.text ?? (isEcho ? this.echo.text : stored);
  }

  type(at: number, text: string) {
    noteTyped(this.study, at, text);
    this.onChange(this.study);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => void this.sendTyped(), TYPING_PAUSE_MS);
  }

  sendTyped() {
    clearTimeout(this.pause);
    return this.inTurn(() => Promise.resolve());
  }

  undo() {
    return this.inTurn(() => this.travel(this.earlier, this.later));
  }

  redo() {
    return this.inTurn(() => this.travel(this.later, this.earlier));
  }

  save() {
    return this.inTurn(async () => this.show(atPlaceOf(await call("drafts/save", this.seen()), this.study)));
  }

  discard() {
    return this.inTurn(async () => this.step(atPlaceOf(await call("drafts/discard", this.seen()), this.study)));
  }

  /** After all earlier work, and all that has been typed. Says whether it succeeded; if not, the user has been told. */
  private inTurn(work: () => Promise<void>) {
    const run = async () => {
      const sendAll = async () => {
        for (const comment of unsentOf(this.study)) await this.sendComment(comment);
      };
      // A comment can be fitted into what another tab has made of the game.
      await sendAll().catch((cause: unknown) => this.catchUp(cause).then(sendAll));
      await work().catch(async (cause: unknown) => {
        await this.catchUp(cause);
        throw cause;
      });
    };
    return (this.queue = this.queue.then(() => attempt(run())));
  }

  /** Takes the game as another tab has left it. If it has not changed, `cause` is thrown again. */
  private async catchUp(cause: unknown) {
    const current = await call("drafts/open", sourceOf(this.study));
    if (current.revision === this.study.revision) throw cause;
    [this.earlier, this.later, this.lastTyped] = [[], [], undefined];
    this.show(atPlaceOf(current, this.study));
  }

  private async sendComment({ moves, replaces, text }: Unsent) {
    const { at: last, missing } = follow(this.study, moves);
    if (missing.length > 0) this.step(await this.send({ kind: "moves", moves: missing }, last));
    const { at } = follow(this.study, moves);
    const present = this.study.nodes[at]?.comment ?? "";
    // What another tab wrote there meanwhile stays.
    const others = [...replaces, text].some((it) => words(it) === words(present)) ? "" : `${present}\n`;
    amendUnsent(this.study, moves, (it) => ({ ...it, replaces: [...it.replaces, others + text] }));
    const study = await this.send({ kind: "comment", text: others + text }, at);
    const stored = study.nodes[study.at]?.comment ?? "";
    amendUnsent(this.study, moves, (it) =>
      it.text === text ? undefined : { moves, replaces: [stored], text: others + it.text },
    );
    this.echo = { moves: moves.join(), text: others + text, stored };
    this.step(atPlaceOf(study, this.study), moves.join());
  }

  private async travel(from: Version[], to: Version[]) {
    const [version, { pgn, at }] = [from.at(-1), this.study];
    if (!version) return;
    const study = await this.send({ kind: "restore", pgn: version.pgn }, version.at);
    from.pop();
    to.push({ pgn, at });
    this.lastTyped = undefined;
    this.show(study);
  }

  private seen() {
    return { source: sourceOf(this.study), revision: this.study.revision };
  }

  private send(edit: Edit, at: number) {
    return call("drafts/edit", { ...this.seen(), at, edit });
  }

  /** Shows the game after a change that can be undone. */
  private step(study: Study, typed?: string) {
    const { pgn, at } = this.study;
    if (study.pgn !== pgn) {
      if (typed === undefined || typed !== this.lastTyped) this.earlier.push({ pgn, at });
      [this.later, this.lastTyped] = [[], typed];
    }
    this.show(study);
  }

  private show(study: Study) {
    const old = this.study;
    moveUnsent(old, study);
    if (study.revision !== old.revision || stepsKey(study) !== stepsKey(old)) {
      const [earlier, later] = [this.earlier.slice(-KEPT_STEPS), this.later.slice(-KEPT_STEPS)];
      keep(stepsKey(old), undefined);
      keep(stepsKey(study), { revision: study.revision, earlier, later } satisfies Steps);
    }
    this.study = study;
    this.onChange(old);
  }
}
