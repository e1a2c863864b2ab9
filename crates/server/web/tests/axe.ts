// Has axe look at each screen and dialog that a test comes to, in both themes.
import { type Page, expect } from "@playwright/test";
import axe from "axe-core";

const seen = new Set<string>();

/** Does nothing on a screen that has the address, dialog and headings of an earlier one. */
export async function audit(page: Page) {
  const screen = await page.evaluate(() => {
    const headings = [...document.querySelectorAll("h1, h2, h3")].map((heading) => heading.textContent);
    return [location.hash.split("/").slice(0, 3), headings].join().replace(/\d+/g, "");
  });
  if (seen.has(screen)) return;
  seen.add(screen);
  await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const [{ dataset }, found] = [document.documentElement, [] as string[]];
    const chosen = dataset.theme;
    for (const theme of ["light", "dark"]) {
      dataset.theme = theme;
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] });
      for (const { id, nodes } of violations.filter(({ impact }) => impact === "serious" || impact === "critical"))
        found.push(...nodes.map((node) => `${theme}, ${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
    }
    dataset.theme = chosen;
    return found;
  });
  expect.soft(faults, screen).toEqual([]);
}
