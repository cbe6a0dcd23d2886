import { runCommand, say, stall } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { testInBoth } from "./browsers.ts";
import { FULL_ACCESS, startWorkbench } from "./workbench.ts";

vi.setConfig({ testTimeout: 90_000 });

const ASKS = `${FULL_ACCESS}approval_policy = "always"`;

testInBoth("a double click, two hurried clicks and a held key each answer one approval", async (context) => {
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
    await expect.poll(made).toBe(count);
    await allow.click({ trial: true });
    expect(made()).toBe(count);
  };
  await tab.send("go");

  await allow.dblclick({ delay: 50 });
  await expectMade(1);
  // The second half of a slow double click, when the next question is ready. Firefox counts its clicks itself.
  if (!tab.isFirefox) {
    await mouse.down({ clickCount: 2 });
    await mouse.up({ clickCount: 2 });
  }
  await keyboard.press("Enter");
  await expectMade(1);

  // The page presses the next question's button as soon as there is one.
  await allow.evaluate(async (button: HTMLElement) => {
    const next = () => document.querySelector<HTMLElement>(".question .primary");
    // On a busy machine, the next frame can come after the question has settled.
    const nextChange = () =>
      new Promise((resolve) =>
        new MutationObserver(resolve).observe(document.body, { childList: true, subtree: true }),
      );
    button.click();
    while (!next() || next() === button) await nextChange();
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

testInBoth("Shift+Tab goes to a question and to none of its answers, which stay in view", async (context) => {
  const { open, project } = await startWorkbench(context, {
    config: ASKS,
    replies: [runCommand(`${"echo line\n".repeat(200)}touch a`), say("Done.")],
  });
  const tab = await open();
  await tab.send("go");
  await tab.follow("New thread");
  await expect.poll(() => tab.page.title()).toBe("● Needs you · New thread · codex");
  await tab.follow(/needs you/);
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

test("a double click sends a plan, forks, accepts a memory and opens a dialog once", async (context) => {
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

  await tab.button("Rename").dblclick({ delay: 100 });
  expect(await tab.page.locator(":focus").getAttribute("name")).toBe("name");
  await tab.confirm("Cancel");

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

test("a second click neither stops a turn nor pauses a goal, and a new goal names the one that it gives up", async (context) => {
  const { open, model, connect } = await startWorkbench(context, {
    config: FULL_ACCESS,
    replies: [say("Hello."), stall(), stall(), stall(), stall()],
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
  await tab.settles("Goal 1 is paused");
  await tab.button("Resume").dblclick({ delay: 150 });
  await model.request(3);
  await tab.button("Pause").click({ trial: true });
  await tab.shows("active", tab.region("Goals").last());

  // What a second tab would send, from before the goal was set or resumed.
  const app = await connect();
  const stale = { threadId: new URL(tab.page.url()).hash.split("/")[2], goal: "x", verify: ["true"], replacesId: null };
  await expect(app.request("goal/resume", { id: 1 })).rejects.toThrow("running already");
  await tab.click("Pause");
  await tab.settles("Goal 1 is paused");
  await expect(app.request("goal/start", stale)).rejects.toThrow("Goal 1 was set meanwhile");

  await tab.click("Set a goal");
  await tab.shows('gives up the paused one for good: "Prove it"');
  await tab.fill({ Goal: "Another", "Commands that must pass": "false" });
  await tab.confirm("Give it up and start");
  await tab.shows("Goal 1 was cancelled");
});

test("archiving asks before it stops a turn, and can be undone", async (context) => {
  const { open, model } = await startWorkbench(context, { replies: [stall()] });
  const tab = await open();
  await tab.send("Take long");
  await model.request(0);
  await expect.poll(() => tab.page.title()).toBe("Working · Take long · codex");
  await tab.button("Archive").press("Enter");
  await tab.shows("That stops the running turn.");
  await tab.page.keyboard.press("Enter");
  await tab.page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await tab.button("Stop").count()).toBe(1);
  await tab.click("Archive");
  await tab.confirm("Stop and archive");
  await tab.shows("What shall we work on?");
  await tab.click("Undo");
  await tab.shows("Take long", tab.region("Transcript"));
});
