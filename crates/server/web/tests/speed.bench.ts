// How quickly a move is shown, and how quick a large library is. It prints figures, and judges none of them.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Page, expect } from "@playwright/test";
import { test } from "./app";

const GAMES = 100_000;
const MOVES = `e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8 h2h3 c6b8 d2d4 b8d7
  b1d2 c8b7 b3c2 f8e8 d2f1 e7f8 f1g3 g7g6 a2a4 c7c5 d4d5 c5c4 c1g5 h7h6 g5e3 d7c5 d1d2 h6h5 e3g5 f8e7`.split(/\s+/);
const SEARCHES = ["c", "ca", "carlsen", "carlsen 2017", "tal", "tal botv", "world blitz", "2", "titled", "nobody"];

function print(what: string, milliseconds: number[]) {
  const sorted = milliseconds.sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0) ?? "";
  console.log(`${what}: median ${at(0.5)} ms, 90% within ${at(0.9)}, slowest ${at(1)}, of ${sorted.length}`);
}

/** From the user's `event`, which `act` causes, to the end of the first frame in which the element has changed. */
async function time(page: Page, event: string, selector: string, act: () => Promise<unknown>) {
  const stopwatch = await page.evaluateHandle(
    ({ event, selector }) => ({
      reading: new Promise<number>((done) => {
        const state = () => document.querySelector(selector)?.textContent ?? "";
        const places = () => [...document.querySelectorAll<HTMLElement>(selector)].map((it) => it.style.cssText).join();
        const before = state() + places();
        const watch = ({ timeStamp }: Event) => {
          const look = () => {
            if (state() + places() === before) requestAnimationFrame(look);
            else setTimeout(() => done(performance.now() - timeStamp));
          };
          requestAnimationFrame(look);
        };
        addEventListener(event, watch, { once: true, capture: true });
      }),
    }),
    { event, selector },
  );
  await act();
  return stopwatch.evaluate(({ reading }) => reading);
}

test("moves while the engine thinks", async ({ app, page }) => {
  await app.open("analyse/new");
  const times = [];
  for (const [ply, move] of MOVES.entries()) {
    await expect(app.moves).toHaveCount(ply);
    await expect(page.locator("button.line:enabled").first()).toBeVisible();
    await app.click(move.slice(0, 2));
    // As a hand does, the mouse reaches the square before it presses.
    await page.mouse.move(...(await app.centre(move.slice(2))));
    await page.waitForTimeout(200);
    times.push(await time(page, "pointerdown", "cg-board piece", () => page.mouse.down()));
    await page.mouse.up();
  }
  print("From the click to the piece on its new square", times);
});

test("a large library", async ({ app, page }) => {
  test.skip(!process.env.ZEITNOT_CORPUS, "it needs ZEITNOT_CORPUS");
  const [folder, file] = [join(process.env.ZEITNOT_CORPUS ?? "", "games"), join(app.folder, "many.pgn")];
  const games = readdirSync(folder).flatMap((name) => readFileSync(join(folder, name), "utf8").split(/^(?=\[Event )/m));
  // Each has a time of its own, or it would be left out as a repeat.
  const game = (index: number) => `[GameStartTime "${index}"]\n${games[index % games.length] ?? ""}`;
  writeFileSync(file, Array.from({ length: GAMES }, (_, index) => game(index)).join("\n"));
  await app.open("library");
  const started = performance.now();
  await page.locator("[type=file]").first().setInputFiles(file);
  const added = page.getByText(/^Added/);
  await added.waitFor({ timeout: 0 });
  console.log(`${await added.innerText()} in ${((performance.now() - started) / 1000).toFixed(0)} s`);
  await page.reload();
  const [list, search] = [".page > .card", page.getByRole("searchbox")];
  const [pages, searches] = [[] as number[], [] as number[]];
  for (let turn = 0; turn < 10; turn += 1) {
    await app.sees(`${50 * turn + 1}–`);
    pages.push(await time(page, "click", ".games", () => app.press("Older")));
  }
  for (const text of [...SEARCHES, ...SEARCHES])
    searches.push(await time(page, "input", list, () => search.fill(text)));
  print("The next page", pages);
  print("A search", searches);
});
