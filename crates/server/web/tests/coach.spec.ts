import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { App, PROGRAM, test } from "./app";

const PICTURES = resolve(import.meta.dirname, "../../../zeitnot/tests/fixtures/diagrams");
const PUZZLES = [
  ["6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "Mate in 1"],
  ["r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1", "Win material"],
  ["r5k1/5ppp/8/8/8/8/5PPP/6K1 b - - 0 1", "Mate in 1"],
] as const;

async function addMonday(app: App) {
  for (const [fen, task] of PUZZLES)
    await app.call("puzzles/add", { start: { variant: "chess", fen }, task, set: "Monday" });
}

async function setHomework(app: App) {
  await addMonday(app);
  await app.open("train/classes");
  await app.press("New class");
  await app.fill("Name of the class", "3B");
  await app.fill("New pupils", "Ada\nAda");
  await app.press("Save");
  await app.sees("Ada is taken");
  await app.fill("New pupils", "Ada\nBo <b>\n");
  await app.press("Save");
  await app.press("Set homework");
  await expect(app.page.getByLabel("How many")).toHaveValue("3");
  await app.press("Set it");
  await app.sees("0% done");
}

const cell = ({ page }: App, name: string) => page.getByRole("button", { name });

test("a pupil does homework on a tablet that opens nothing else, and the coach sees how it went", async ({
  app,
  page,
}) => {
  await setHomework(app);
  await app.press("Ada's address");
  const tablet = new App(await page.context().newPage(), app.folder);
  tablet.url = await page.getByRole("dialog").getByText("?token=").innerText();
  const refused: string[] = [];
  tablet.page.on("response", (response) => response.ok() || refused.push(response.url()));
  await tablet.open("library");
  await tablet.heading("Hello, Ada");
  await expect(tablet.page.getByText(/Bo|Library|Delete/)).toHaveCount(0);
  await tablet.press(/^Monday 3 puzzles to do/);
  await tablet.heading("White to play and mate in 1");
  await tablet.type("Ra8");
  await tablet.press("Next puzzle");
  await tablet.heading("White to play and win material");
  await tablet.type("Nf6");
  await tablet.heading("Not that one");
  await tablet.press("Back to training");
  await tablet.sees(/^1 puzzle left/);
  expect(refused).toEqual([]);

  await app.press("Close");
  await page.getByRole("link", { name: /^Monday/ }).click();
  await expect(cell(app, "Ada, puzzle 2: missed")).toContainText("Nf6+");
  await expect(cell(app, "Bo <b>, puzzle 1: not done")).toBeVisible();
  await app.sees("Puzzle 2: missed by 1 of 1");
  expect(readFileSync(await app.saved("Save as CSV"), "utf8")).toMatch(/,Ada,2,missed,[\d-]+,1\. Nf6\+,/);
});

test("a file for home works with no server, and its code brings the results back", async ({
  app,
  page,
  browserName,
}) => {
  test.skip(browserName === "firefox", "Firefox hides from a test the files that a page makes itself");
  await setHomework(app);
  await page.getByRole("link", { name: /^Monday/ }).click();
  const file = await app.saved("Save a file for home");
  await app.kill();

  const home = new App(await page.context().newPage(), app.folder);
  await home.page.goto(pathToFileURL(file).href);
  await home.press("Start");
  await home.heading("White to play and mate in 1");
  await home.drag("a1", "a8");
  await home.press("Next puzzle");
  await home.type("Nc7");
  await expect(home.board).toHaveAccessibleName(/knight c7.*Black: .*king [def][78]/);
  await expect(home.board).not.toHaveAccessibleName(/king e8/);
  await home.type("Kd2");
  await home.heading("Not that one");
  await home.page.reload();
  await home.sees("1 puzzle to do");
  await home.press("Go on");
  await home.press("Show");
  await home.press("Next puzzle");
  await home.sees("You solved 1 of 3 at the first try");
  const code = await home.page.getByLabel("Your code").innerText();
  await home.press("Someone else's turn");
  await home.page.reload();
  await home.sees("3 puzzles to do");
  await home.sees(`the latest first: ${code}`);

  await app.start();
  await app.press("Read a code");
  await app.fill("Code", code.toLowerCase());
  await app.choose("Pupil", "Bo <b>");
  await app.press("Read it");
  await app.sees("Bo <b>, Monday: 1 solved and 2 missed.");
  await app.press("Close");
  await expect(cell(app, "Bo <b>, puzzle 1: solved")).toBeVisible();
  await expect(cell(app, "Bo <b>, puzzle 2: missed")).toContainText("Kd2");
});

test("a set is reordered, edited and cut, and each step is undone", async ({ app, page }) => {
  await addMonday(app);
  await app.open("train/sets");
  const puzzle = (number: number) => page.getByRole("listitem", { name: `Puzzle ${number}` });
  const solutions = page.locator("figcaption small:nth-of-type(1)");
  await puzzle(3).getByRole("button", { name: "Earlier" }).click();
  await expect(solutions).toHaveText(["1. Ra8#", "1… Ra1#", /^1\. Nc7\+/]);
  await puzzle(1).getByRole("button", { name: "Edit" }).click();
  await app.choose("Task", "Mate in 2");
  await app.press("Solve, check and save");
  await app.sees(/^Not saved\. The mate is shorter/);
  await app.choose("Task", "Mate in 1");
  await app.press("Solve, check and save");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await puzzle(3).getByRole("checkbox").check();
  await app.press("Move");
  await app.fill("Set", "Forks");
  await app.press("Move there");
  await expect(page.getByRole("link", { name: "Forks 1" })).toBeVisible();
  await puzzle(1).getByRole("button", { name: "Remove" }).click();
  await expect(solutions).toHaveText(["1… Ra1#"]);
  for (let step = 0; step < 4; step++) {
    await app.press("Undo");
    await expect(page.getByRole("button", { name: "Undo" })).toHaveAttribute("aria-busy", "false");
  }
  await expect(solutions).toHaveText(["1. Ra8#", /^1\. Nc7\+/, "1… Ra1#"]);
});

test("a printed worksheet is read back, page by page", async ({ app, page, browserName }) => {
  const run = (...words: string[]) => execFileSync(PROGRAM, words, { cwd: app.folder, encoding: "utf8" });
  const choice = ["--count", "13", "--white-at-bottom", "--per-page", "12", "--report", "sheet.html", "--json"];
  const { puzzles } = JSON.parse(run("puzzles", "select", ...choice)) as { puzzles: { fen: string }[] };
  const paper = await page.context().newPage();
  await paper.goto(pathToFileURL(join(app.folder, "sheet.html")).href);
  // Firefox takes the inches that Playwright sends for centimetres.
  const [width, height] = [8.5, 11].map((inches) => `${browserName === "firefox" ? 2.54 * inches : inches}in`);
  const pdf = await paper.pdf({ path: join(app.folder, "sheet.pdf"), width, height, preferCSSPageSize: true });
  const read = JSON.parse(run("diagram", "sheet.pdf", "--json")) as { page: number; placement: string }[];
  const printed = puzzles.map(({ fen }, index) => [index < 12 ? 1 : 2, fen.split(" ")[0]]);
  expect(read.map((it) => [it.page, it.placement])).toEqual(printed);
  // The answers have a sheet of their own. Firefox compresses the count.
  if (browserName === "chromium") expect(pdf.toString("latin1")).toContain("/Count 3");
});

test("a pasted picture becomes a puzzle, a doubtful square is mended by a click, and no board is said", async ({
  app,
  page,
}) => {
  /** What is pasted has a second white king, on b4. What is dropped is blank. */
  const give = (kind: "paste" | "drop") =>
    page.evaluate(
      async ([kind, png]) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
        await image.decode();
        const [canvas, side] = [new OffscreenCanvas(image.width, image.height), image.width / 8];
        const pen = canvas.getContext("2d");
        if (kind === "paste") pen?.drawImage(image, 0, 0);
        pen?.drawImage(image, 6 * side, 7 * side, side, side, side, 4 * side, side, side);
        const data = new DataTransfer();
        data.items.add(new File([await canvas.convertToBlob()], `${kind}.png`, { type: "image/png" }));
        // Firefox leaves the data out of a ClipboardEvent that a script makes.
        dispatchEvent(Object.assign(new Event(kind), { [kind === "drop" ? "dataTransfer" : "clipboardData"]: data }));
      },
      [kind, readFileSync(join(PICTURES, "mate.png")).toString("base64")] as const,
    );
  await app.open("library");
  await app.heading("Whole library");
  await give("drop");
  await app.sees("drop.png: no chess board was found");

  await give("paste");
  const mark = page.getByRole("button", { name: "Change b4" });
  await expect(mark).toBeVisible();
  const before = await app.board.getAttribute("aria-label");
  await mark.click();
  await expect(app.board).not.toHaveAttribute("aria-label", before ?? "");
  await page.getByRole("button", { name: "Remove pieces" }).first().click();
  await mark.click();
  await page.getByRole("group", { name: "g1" }).getByRole("button", { name: "white king" }).click();
  await expect(app.board).not.toHaveAccessibleName(/b4/);
  await app.choose("Task", "Mate in 2");
  await app.press("Solve, check and add");
  await app.sees("Added. Sound: mate in 2 by 1. Re8+ Rxe8 2. Rxe8#.");
});
