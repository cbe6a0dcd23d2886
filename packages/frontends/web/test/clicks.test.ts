import { runCommand, say, stall } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { FULL_ACCESS, startWorkbench } from "./workbench.ts";

vi.setConfig({ testTimeout: 90_000 });

const ASKS = `${FULL_ACCESS}approval_policy = "always"`;

test("a double click, two hurried clicks and a held key each answer one approval", async (context) => {
  const names = ["a", "b", "c", "d"];
  const { open, project } = await startWorkbench(context, {
    config: ASKS,
    replies: [names.map((name) => runCommand(`touch ${name}`)), say("Done.")],
  });
  const tab = await open();
  const { keyboard, mouse } = tab.page;
  const allow = tab.button("Allow");
  const made = () => names.filter((name) => project.read(name) !== null).length;
  /** Waits until the next question takes answers. */
  const expectMade = async (count: number) => {
    await expect.poll(made, { timeout: 10_000 }).toBe(count);
    await allow.click({ trial: true });
    expect(made()).toBe(count);
  };
  await tab.send("go");

  // A slow double click, whose second half comes when the next question is ready.
  await allow.click();
  await expectMade(1);
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
  await keyboard.press("Enter");
  await expectMade(1);

  // The page presses the next question's button as soon as there is one.
  await allow.evaluate(async (button: HTMLElement) => {
    button.click();
    const next = () => document.querySelector<HTMLElement>(".question .primary");
    while (!next() || next() === button) await new Promise(requestAnimationFrame);
    next()!.click();
  });
  await expectMade(2);

  await allow.focus();
  await keyboard.down("Enter");
  await expectMade(3);
  await allow.focus();
  await keyboard.down("Enter");
  await keyboard.up("Enter");
  await tab.click("Decline");
  await tab.settles("Done.");
  expect(made()).toBe(3);
});

test("Shift+Tab goes to a question and to none of its answers, which stay in view", async (context) => {
  const { open, project } = await startWorkbench(context, {
    config: ASKS,
    replies: [runCommand(`${"echo line\n".repeat(200)}touch a`), say("Done.")],
  });
  const tab = await open();
  await tab.send("go");
  const card = tab.region("Run this command?");
  await tab.button("Allow").and(tab.page.locator(":enabled")).waitFor();
  const [outer, allow] = [(await card.boundingBox())!, (await tab.button("Allow").boundingBox())!];
  expect(allow.y + allow.height).toBeLessThan(outer.y + outer.height);
  await tab.expectAccessible();

  await tab.composer.press("Shift+Tab");
  expect(await card.evaluate((each) => each === document.activeElement)).toBe(true);
  await tab.page.keyboard.press("Tab");
  expect(await tab.page.locator(":focus").textContent()).toBe("Allow");
  await tab.page.keyboard.press("Enter");
  await tab.settles("Done.");
  expect(project.read("a")).toBe("");
});

test("a double click sends a plan, forks and accepts a memory once", async (context) => {
  const memories = ["One", "Two"].map((text) => `<memory scope="workspace" key="${text}">${text} holds</memory>`);
  const { open, project, model } = await startWorkbench(context, {
    replies: [say("<proposed_plan>\n1. Do it\n</proposed_plan>"), say(`Built. ${memories.join("")}`)],
  });
  const tab = await open();
  await tab.button("Plan").dblclick();
  await tab.send("Plan it");
  await tab.button("Leave plan mode and do it").dblclick();
  await tab.settles("Built.");

  await tab.follow("Memory waits for you");
  await tab.button("Accept").nth(1).waitFor();
  await tab.button("Accept").first().dblclick({ delay: 100 });
  await tab.shows(/holds/, tab.region("Remembered"));
  expect(await tab.button("Accept").count()).toBe(1);

  const original = tab.page.url();
  await tab.button("Go on in a copy").evaluate(async (button: HTMLElement) => {
    button.click();
    await Promise.resolve();
    button.click();
  });
  await tab.page.waitForURL((url) => url.href !== original);
  await tab.shows("Built.");
  expect([project.rollouts().length, model.requests.length]).toEqual([2, 2]);
});

test("a second click on Send does not stop the turn, nor one on Resume pause the goal", async (context) => {
  const { open, model } = await startWorkbench(context, {
    config: FULL_ACCESS,
    replies: [say("Hello."), stall(), stall(), stall()],
  });
  const tab = await open();
  await tab.send("hi");
  await tab.settles("Hello.");
  await tab.composer.fill("more");
  await tab.button("Send").dblclick({ delay: 150 });
  await model.request(1);
  await tab.click("Stop");
  await tab.settles("Interrupted.");

  await tab.send("/goal Prove it");
  await tab.fill({ "Commands that must pass": "false" });
  await tab.confirm("Start");
  await tab.follow("Goals");
  await model.request(2);
  await tab.click("Pause");
  await tab.button("Resume").dblclick({ delay: 150 });
  await model.request(3);
  await tab.button("Pause").click({ trial: true });
  await tab.shows("active", tab.region("Goals").last());
});
