import { type Locator, expect } from "@playwright/test";
import { type App, test } from "./app";
import { spoken } from "../src/board/spoken";

/** Goes the way that stays in the page. */
async function tabTo({ page }: App, wanted: Locator) {
  const keyToIt = (control: Element) => {
    const place = document.activeElement?.compareDocumentPosition(control) ?? 0;
    return place === 0 ? null : place & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
  };
  for (let presses = 0; presses < 200; presses++) {
    const key = await wanted.evaluate(keyToIt);
    if (!key) return;
    await page.keyboard.press(key);
  }
  throw new Error(`Tab does not reach ${wanted.toString()}`);
}

async function pressByKeys(app: App, name: string | RegExp) {
  await tabTo(app, app.page.getByRole("button", { name }));
  await app.page.keyboard.press("Enter");
}

async function enter({ page }: App, text: string) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

const hears = ({ page }: App, words: string | RegExp) =>
  expect(page.getByRole("status").filter({ hasText: words }).first()).toBeAttached();

test("moves are spelled out", () => {
  expect(spoken("1. e4 Nbd7 2. exd8=Q+ R1xa3 3. O-O O-O-O# is a bad idea", "chess")).toBe(
    "1. e4 knight b d7 2. e takes d8 promotes to queen, check rook 1 takes a3 3. castles kingside " +
      "castles queenside, checkmate is a bad idea",
  );
  expect(spoken("Bh3", "shatranj")).toBe("elephant h3");
});

test("a whole game against the computer is played by keyboard, and each move is announced", async ({ app, page }) => {
  await app.open("play/new");
  await pressByKeys(app, "Start the game");
  await app.heading("Your move");
  await page.keyboard.press("/");
  const id = Number(page.url().split("/").at(-1));
  const over = page.getByRole("button", { name: "Review" });
  // The hints are the engine's best, so the game soon ends.
  for (let moves = 1; !(await over.isVisible()); moves += 2) {
    await enter(app, (await app.call<{ san: string }>("play/hint", id)).san);
    await expect(app.moves.nth(moves).or(over).first()).toBeVisible();
    await hears(app, /^(White|Black) played (castles|king|queen|rook|bishop|knight|[a-h][1-8 ])/);
  }
  await hears(app, "You win!");
  await pressByKeys(app, "Review");
  await app.heading("Analyse");
});

test("a puzzle is solved by keyboard, and the defence is announced", async ({ app, page }) => {
  await app.open("train");
  await pressByKeys(app, "New profile");
  await expect(page.getByLabel("Name", { exact: true })).toBeFocused();
  await enter(app, "Ada");
  await expect(page.getByRole("navigation", { name: "Profiles" })).toContainText("Ada");
  const fen = "1r4k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1";
  await app.call("puzzles/add", { start: { variant: "chess", fen }, task: "Mate in 2", set: "Monday" });
  await page.reload();
  const sets = page.getByLabel("Set", { exact: true });
  await expect(sets).toContainText("Monday");
  await tabTo(app, sets);
  await page.keyboard.type("Monday");
  await pressByKeys(app, /^In order/);
  await hears(app, "White to play and mate in 2");
  await expect(app.board).toHaveAccessibleName(/White: rook e2, rook e1, king g1/);
  await page.keyboard.press("/");
  await enter(app, "Re8");
  await hears(app, "rook e8, check rook takes e8");
  await expect(page.getByRole("button", { name: "Hint" })).toBeEnabled();
  await enter(app, "Rxe8");
  await hears(app, "Solved!");
});

test("the screens that start empty can be read", async ({ app }) => {
  const prepare = ["prepare/player", "prepare/opponent", "prepare/repertoire"];
  for (const screen of ["library", "lab", "diagrams", "settings", "train", "train/sets", "train/classes", ...prepare]) {
    await app.open(screen);
    await expect(app.page.locator("main :is(button, input)").first()).toBeAttached();
    await app.audit();
  }
});
