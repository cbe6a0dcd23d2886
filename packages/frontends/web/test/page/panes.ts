import { runCommand, say, stall, usage } from "@codex/testkit";
import { expect, test } from "vitest";
import { FULL_ACCESS, startWorkbench } from "../workbench.ts";

export function paneTests() {
  test("a goal's rounds, the timeline, memories and charts", async (context) => {
    const { open, model } = await startWorkbench(context, {
      config: `${FULL_ACCESS}models."gpt-5.5".price = { input = 10, output = 10 }`,
      replies: [
        [say('Done? <memory scope="workspace" key="k">Proofs are files</memory>'), usage({ input: 10_000 })],
        [runCommand("touch proof; echo touched"), usage({ input: 20_000 })],
        [say("Done."), usage({ input: 30_000 })],
        [say("Again."), usage({ input: 40_000 })],
      ],
    });
    const tab = await open();
    await tab.send("/goal Prove it");
    await tab.fill({ "Commands that must pass": "test -f proof" });
    await tab.confirm("Start");
    await tab.follow("Goals");
    await tab.shows("completed", tab.region("Goals").last());
    expect(await tab.page.locator(".rounds").textContent()).toMatch(/Round 1Done\?Failed.*Round 2Done\.Passed/);
    await tab.expectAccessible();

    await tab.follow("Timeline");
    await tab.click(/^exec_command touch proof/);
    await tab.shows(/\ntouched/, tab.region("Timeline"));
    await tab.expectAccessible();

    await tab.follow("Memory waits for you");
    await tab.click("Accept");
    await tab.shows("Proofs are files", tab.region("Remembered"));
    await tab.click("Add a memory");
    await tab.fill({ Fact: "Tabs, never spaces" });
    await tab.confirm("Remember");
    await tab.expectAccessible();
    await tab.send("more");
    expect((await model.request(3)).text).toContain("Tabs, never spaces");
    await tab.click("Forget");
    await tab.confirm("Forget it");
    await tab.region("Remembered").getByText("Tabs, never").waitFor({ state: "detached" });

    await tab.follow("Usage");
    await tab.page.getByRole("img", { name: "Cost. Turn 1: $0.60, Turn 2: $0.40" }).waitFor();
    await tab.page.getByRole("img", { name: "Context. Turn 1: 30K, Turn 2: 40K" }).waitFor();
    await tab.shows("$1.00");
    await tab.shows("Tool definitions");
    await tab.expectAccessible();
  });

  test("a team's graph opens a worker, cancels its task and tries it again", async (context) => {
    const tasks = [
      { title: "Slow", description: "job-slow" },
      { title: "Next", description: "x", dependencies: ["Slow"] },
    ];
    const { open, model } = await startWorkbench(context, {
      replies: [say("Hello."), say(JSON.stringify({ tasks })), stall(), stall()],
    });
    const tab = await open();
    await tab.send("hi");
    await tab.settles("Hello.");
    await tab.follow("Team");
    await tab.click("Start a team");
    await tab.fill({ Goal: "Do both" });
    await tab.confirm("Start");
    await tab.button("Slow working").waitFor();
    await model.request(2);
    expect(await tab.page.locator(".graph path").count()).toBe(1);
    await tab.expectAccessible();
    await tab.click("Show the worker");
    await tab.shows("job-slow", tab.page.getByRole("dialog"));
    await tab.confirm("Close");
    await tab.click("Cancel the task");
    await tab.button("Next blocked").waitFor();
    await tab.button("Stop").waitFor({ state: "detached" });
    await tab.click("Try it again");
    await tab.button(/^Slow working/).waitFor();
  });

  test("a goal is paused, resumed and given up", async (context) => {
    const { open, model } = await startWorkbench(context, { config: FULL_ACCESS, replies: [stall(), stall()] });
    const tab = await open();
    await tab.send("/goal Prove it");
    await tab.confirm("Cancel");
    expect(await tab.composer.inputValue()).toBe("/goal Prove it");
    await tab.page.getByLabel("Permissions").selectOption("Read only");
    await tab.page.reload();
    expect(await tab.page.getByLabel("Permissions").inputValue()).toBe(":read-only");
    await tab.composer.press("Enter");
    await tab.fill({ "Commands that must pass": "false" });
    await tab.confirm("Start");
    await tab.follow("Goals");
    await model.request(0);
    await tab.shows(/^Goal: Prove it$/, tab.page.getByRole("navigation", { name: "Threads", exact: true }));
    await tab.click("Pause");
    await tab.settles("Goal 1 is paused");
    await tab.click("Resume");
    await model.request(1);
    await tab.click("Give up");
    await tab.confirm("Give it up");
    await tab.settles("Goal 1 was cancelled");
    await tab.button("Give up").waitFor({ state: "detached" });
  });
}
