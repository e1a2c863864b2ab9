import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { PROGRAM, test } from "./app";

test("a game is played to mate by clicking, dragging and typing", async ({ app }) => {
  await app.newGame("Friend");
  await app.click("f2", "f3");
  await app.heading("Black to move");
  await app.drag("e7", "e5");
  await app.heading("White to move");
  await app.drag("b1", "b3");
  await app.sees("The knight cannot get there");
  await app.type("g4");
  await app.heading("Black to move");
  await app.click("d8", "h4");
  await app.heading("Black wins");
  await expect(app.moves).toHaveText(["f3", "e5", "g4", "Qh4#"]);
});

test("a drag, an arrow and a circle count though a busy machine draws no frame meanwhile", async ({ app, page }) => {
  const betweenFrames = async (gesture: () => Promise<void>) => {
    const release = await page.evaluateHandle(() => {
      const [request, held] = [requestAnimationFrame, [] as FrameRequestCallback[]];
      window.requestAnimationFrame = (callback) => held.push(callback);
      return () => {
        window.requestAnimationFrame = request;
        for (const callback of held) request(callback);
      };
    });
    await gesture();
    await release.evaluate((run) => run());
  };
  const draw = async (from: string, to: string) => {
    await page.mouse.move(...(await app.centre(from)));
    await page.mouse.down({ button: "right" });
    await page.mouse.move(...(await app.centre(to)));
    await page.mouse.up({ button: "right" });
  };
  await app.newGame("Friend");
  await app.click("f2", "f3");
  await app.heading("Black to move");

  // A click that slips over the square's edge is still no drag.
  const [[x, upper], [, lower]] = [await app.centre("e7"), await app.centre("e6")];
  await page.mouse.move(x, (upper + lower) / 2 - 1);
  await page.mouse.down();
  await page.mouse.move(x, (upper + lower) / 2 + 1);
  await page.mouse.up();

  await betweenFrames(() => app.drag("d7", "d5"));
  await expect(app.moves).toHaveText(["f3", "d5"]);
  await betweenFrames(() => draw("g1", "h3"));
  await expect(app.board.locator("[cgHash*='g1,h3'] line")).toHaveCount(1);
  await betweenFrames(() => draw("a4", "a4"));
  await expect(app.board.locator("[cgHash*='a4'] circle")).toHaveCount(1);
});

test("the computer defends, and hints lead to its mate", async ({ app }) => {
  await app.newGame("Computer", undefined, "chess", "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1");
  await app.type("Ra7");
  await expect(app.moves).toHaveText(["Ra7", "Kg8"]);
  await app.press("Hint");
  await app.sees("Try Rb8#");
  await app.click("b1", "b8");
  await app.heading("You win!");
});

test("a move on the board beside the form starts the game", async ({ app }) => {
  await app.open("play");
  await app.sees("Make a move to start the game");
  await app.click("d2", "d4");
  await expect(app.moves).toHaveText(["d4", /./]);
});

test("each variant takes a move that only it allows, and the computer replies", async ({ app }) => {
  for (const [variant, fen, from, to, san] of [
    ["chess", "4k3/pp6/8/8/8/8/PP6/4K2R w K - 0 1", "e1", "g1", "O-O"],
    ["chess960", "4k3/pp6/8/8/8/8/PP6/5KR1 w G - 0 1", "f1", "g1", "O-O"],
    ["kinglet", "4k3/pP5p/8/8/8/8/P7/4K3 w - - 0 1", "b7", "b8", "b8=K"],
    ["selftake", undefined, "d1", "d2", "Qxd2"],
    ["shatranj", undefined, "c1", "e3", "Be3"],
    ["shatranj-rival", undefined, "f1", "h3", "Bh3"],
  ] as const) {
    await app.newGame("Computer", undefined, variant, fen);
    await app.drag(from, to);
    await expect(app.moves).toHaveText([san, /./]);
  }
  await expect(app.board).toHaveAccessibleName(/elephant h3/);
});

test("in Selftake a click picks up one's own piece, and a right click takes it", async ({ app, page }) => {
  await app.newGame("Friend", undefined, "selftake");
  await app.click("d1", "e2", "e4");
  await app.heading("Black to move");
  await app.click("d8");
  await page.mouse.click(...(await app.centre("d7")), { button: "right" });
  await expect(app.moves).toHaveText(["e4", "Qxd7"]);
});

test("a pawn promotes to the piece that is chosen", async ({ app }) => {
  await app.newGame("Friend", undefined, "chess", "8/1P5p/8/8/8/8/k7/4K3 w - - 0 1");
  await app.click("b7", "b8");
  await app.press("Knight");
  await expect(app.moves).toHaveText(["b8=N"]);
});

test("a flag falls", async ({ app, page }) => {
  await app.newGame("Friend", async () => {
    await app.choose("Time", "Clock with increment");
    await app.fill("Minutes", "0.03");
    await app.fill("Increment, seconds", "0");
  });
  await app.type("e4");
  await app.heading("White wins");
  await app.sees("Black ran out of time");
  await expect(page.getByRole("timer", { name: "Black's clock" })).toHaveText("0:00.0");
});

test("an outside engine obeys Escape and Enter", async ({ app, page }) => {
  await app.kill();
  await app.start("--engine", PROGRAM);
  await app.newGame("Computer", async () => {
    await page.getByLabel("Engine", { exact: true }).selectOption({ index: 1 });
    await app.choose("Time", "Until stopped");
  });
  await page.getByRole("switch", { name: "Show thinking" }).check();
  await app.type("e4");
  await app.sees(/depth \d+ · .* nodes/);
  await page.keyboard.press("Escape");
  await app.heading("Stopped");
  await expect(app.moves).toHaveCount(1);
  await page.keyboard.press("Enter");
  await app.heading("Thinking");
  await page.keyboard.press("Enter");
  await expect(app.moves).toHaveCount(2);
});

test("two tabs share a game, which outlives a killed server", async ({ app, page }) => {
  await app.newGame("Friend");
  const second = await app.secondTab();
  await app.type("e4");
  await second.heading("Black to move");
  await second.click("c7", "c5");
  await expect(app.moves).toHaveText(["e4", "c5"]);
  await app.kill();
  await app.sees("Zeitnot is not running");
  await app.start();
  await page.reload();
  await app.type("Nf3");
  await expect(second.moves).toHaveText(["e4", "c5", "Nf3"]);
});

for (const signal of ["SIGINT", "SIGTERM"] as const) {
  test(`a clock stands from ${signal} until the game goes on`, async ({ app, page, browserName }) => {
    test.skip(browserName === "firefox", "Firefox does not show a socket's messages to a test");
    await app.newGame("Friend", async () => {
      await app.choose("Time", "Clock with increment");
      await app.fill("Minutes", "10");
      await app.fill("Increment, seconds", "0");
    });
    const played = Date.now();
    await app.type("e4");
    await app.heading("Black to move");
    const seen = Date.now();
    // Well between two of the times at which a running clock is saved anyway.
    await page.waitForTimeout(1700);
    const least = Date.now() - seen;
    await app.kill(signal);
    const most = Date.now() - played;
    await app.sees("Zeitnot is not running");
    const clock = page.getByRole("timer", { name: "Black's clock" });
    const shown = await clock.innerText();
    await page.waitForTimeout(1200);
    expect(await clock.innerText()).toBe(shown);

    await page.goto("about:blank");
    const heard = page.waitForEvent("websocket").then((socket) => socket.waitForEvent("framereceived"));
    await app.start();
    await app.open("play");
    const { value } = JSON.parse(String((await heard).payload)) as { value: { clocks: [number, number] } };
    expect(600_000 - value.clocks[1]).toBeGreaterThanOrEqual(least);
    // The clock runs again from the moment that the page watches.
    expect(600_000 - value.clocks[1]).toBeLessThan(most + 1000);
  });
}

test("a move is drawn without waiting for the server, while the engine thinks", async ({ app, page }) => {
  await app.open("analyse/new");
  await app.sees(/depth \d+/);
  await page.route("**/call/drafts/edit*", () => undefined);
  await app.click("e2", "e4");
  await expect(page.locator("square.last-move:visible")).toHaveCount(2);
  await expect(app.moves).toHaveCount(0);
});

test("one click fills in the fair Armageddon clock that the command gives", async ({ app, page }) => {
  const command = ["armageddon", "--white", "5+0", "--rating", "2400", "--json"];
  const answer = JSON.parse(execFileSync(PROGRAM, command, { encoding: "utf8" })) as { black_seconds: number };
  await app.open("play/new/chess");
  await app.choose("Time", "Armageddon");
  await app.fill("White, seconds", "300");
  await app.fill("Black, seconds", "7");
  await app.fill("Increment", "0");
  await app.fill("Your FIDE rating", "2400");
  await app.press("Find the fair clock");
  await expect(page.getByLabel("Black, seconds")).toHaveValue(String(Math.round(answer.black_seconds)));
});

test("a bid says who won it, and a drawn Armageddon is listed as Black's win", async ({ app, page }) => {
  await app.newGame("Friend", async () => {
    await app.choose("Time", "Armageddon");
    await app.pick("By bid");
    await app.fill("Your bid, in seconds", "200");
  });
  await app.sees(/won the bid, 3:20 against 4:00\. .* has Black and 3:20\. .* has White and 5:00, and must win/);
  for (const move of "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" ")) {
    const before = await app.moves.count();
    await app.type(move);
    await expect(app.moves).toHaveCount(before + 1);
  }
  await app.heading("Black wins");
  await app.open("library");
  await app.sees("Armageddon, won by a draw");
  await expect(page.locator(".outcome")).toHaveText("0–1");
});
