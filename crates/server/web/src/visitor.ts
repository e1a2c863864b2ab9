// Who the page is for.
import { signal } from "@preact/signals";

/** The pupil whose own address the page was opened with. The server then answers only for that pupil's training. */
export const pupil = signal<number | null>(null);
