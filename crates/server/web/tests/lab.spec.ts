import { expect } from "@playwright/test";
import { type App, test } from "./app";

const report = ({ page }: App) => page.frameLocator("iframe").locator("body");

async function begin(
  app: App,
  experiment: RegExp,
  fields: Record<string, string>,
  file?: [name: string, text: string],
) {
  await app.open("lab");
  await app.press(experiment);
  for (const [label, text] of Object.entries(fields)) await app.fill(label, text);
  if (file) {
    await app.page
      .locator("dialog [type=file]")
      .setInputFiles({ name: file[0], mimeType: "text/plain", buffer: Buffer.from(file[1]) });
  }
  await app.press("Start");
}

test("a match shows its boards, and ends in a report and saved games", async ({ app }) => {
  await begin(app, /^Engine match/, { "Seconds a game": "3600" });
  await expect(app.board.first()).toBeVisible();
  await app.press("Cancel");
  await app.sees("The run was cancelled");
  await begin(app, /^Engine match/, { "Pairs of games": "1", "Seconds a game": "1", "Increment, seconds": "0" });
  await expect(report(app)).toContainText("Score in 2 games");
  await app.open("library");
  await app.sees("of 2 games");
});

test("a long run shows progress and can be cancelled, and a suite then runs", async ({ app }) => {
  const epd = '6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#; id "back rank";\n4k3/pp6/8/8/8/8/PP6/4K3 w - - bm Kf1;\n';
  await begin(app, /^Test suite/, { "Seconds a position": "600" }, ["slow.epd", epd]);
  await app.sees(/^\d of 2$/);
  await app.press("Cancel");
  await app.sees("The run was cancelled");
  await begin(app, /^Test suite/, { "Seconds a position": "0.2" }, ["--two.epd", epd]);
  await app.sees("of 2 positions are solved");
  await expect(report(app)).toContainText("back ranksolvedRa8#");
});

test("a format is tested", async ({ app }) => {
  await app.open("lab");
  await app.press(/^Format test/);
  await app.pick("The world's best");
  await app.fill("White's clock", "20000n");
  await app.fill("Black's clock", "10000n");
  await app.pick("By playing games");
  await app.fill("Games", "10");
  await app.press("Start");
  await app.sees(/: White wins \d+% \(95% interval: \d+% to \d+%\)/);
  await expect(report(app)).toContainText("10 games");
});

test("a fair-play report is made, and a wrong name is explained", async ({ app }) => {
  const pgn =
    '[White "Ada"] [Black "Bo"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Na5 *';
  await begin(app, /^Fair play/, { Player: "Adda" }, ["event.pgn", pgn]);
  await expect(app.page.getByRole("alert")).toContainText("Ada");
  await begin(app, /^Fair play/, { Player: "Ada" }, ["event.pgn", pgn]);
  await app.sees("Figures for 1 player");
  await expect(report(app)).toContainText("Ada");
});

for (const signal of ["SIGINT", "SIGKILL"] as const) {
  test(`a match goes on after ${signal}, and has each of its games once`, async ({ app }) => {
    await begin(app, /^Engine match/, { "Pairs of games": "4", "Seconds a game": "1", "Increment, seconds": "0" });
    await app.sees(/^[1-6] of 8$/);
    await app.kill(signal);
    await app.start();
    await app.open("lab");
    await expect(report(app)).toContainText("Score in 8 games");
    await app.open("library");
    await app.sees("of 8 games");
  });
}
