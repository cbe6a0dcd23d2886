import { applyPatch, gate, patchOf, runCommand, say, usage, waitFor } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { FULL_ACCESS, startWorkbench } from "./workbench.ts";

vi.setConfig({ testTimeout: 90_000 });

const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");

test("a large file has its diff, and the totals name what they leave out", async (context) => {
  const { open, project } = await startWorkbench(context, {
    config: FULL_ACCESS,
    files: { large: lines(200_000) },
    replies: [runCommand("echo one more >> large; yes | head -c 9000000 > huge"), say("Done.")],
  });
  project.commitAll();
  const tab = await open();
  await tab.send("go");
  await tab.settles("Done.");
  await tab.follow("Changes");
  for (const view of ["Turn", "Git"]) {
    await tab.click(view);
    await tab.shows("one more", tab.region("Diff"));
    await tab.shows("too large to compare", tab.region("Diff"));
    expect(await tab.page.locator(".diff-summary").textContent()).toMatch(/^2 files\+1 not counting 1 file/);
  }
});

test("a running turn's diff says that it lacks the commands' changes, until it has them", async (context) => {
  const held = gate();
  const { open } = await startWorkbench(context, {
    config: FULL_ACCESS,
    replies: [
      runCommand("echo by-command > b"),
      applyPatch(patchOf("*** Add File: a", "+by-tool")),
      [waitFor(held.opened), say("Done.")],
    ],
  });
  const tab = await open();
  await tab.send("go");
  await tab.follow("Changes");
  await tab.shows(/without changes by commands/i, tab.region("Changes"));
  held.open();
  await tab.shows("by-command", tab.region("Diff"));
  expect(await tab.region("Changes").textContent()).not.toContain("without changes by commands");
});

test("comments follow a moved line and a rename, and none is sent unseen", async (context) => {
  const { open, project, model } = await startWorkbench(context, {
    config: FULL_ACCESS,
    files: { "old.txt": lines(9) },
    replies: [
      applyPatch(patchOf("*** Update File: old.txt", "@@", " line 9", "+moves", "+goes")),
      say("Done."),
      say("Noted."),
    ],
  });
  project.commitAll();
  const tab = await open();
  await tab.send("go");
  await tab.settles("Done.");
  await tab.follow("Changes");
  for (const line of [10, 11]) {
    await tab.click(`Comment on line ${line}`);
    await tab.page.keyboard.type(`About ${line}`);
  }
  project.git("mv", "old.txt", "new.txt");
  project.write({ "new.txt": `first\n${lines(9)}moves\n` });
  await tab.click("Git");
  await tab.shows("old.txt → new.txt");
  expect(await tab.region("Diff").getByLabel("Comment on new.txt:11").inputValue()).toBe("About 10");
  expect(await tab.region("Comments on other lines").getByLabel("Comment on old.txt:11").inputValue()).toBe("About 11");
  await tab.expectAccessible();
  for (const discard of ["Discard", "Delete the comment"]) {
    await tab.click(discard);
    await tab.page.locator(".toast").getByRole("button", { name: "Undo" }).click();
    await tab.button("Send 2 comments").waitFor();
  }
  await tab.click("Send 2 comments");
  await tab.settles("Noted.");
  expect(model.requests[2]?.text).toContain("old.txt:11\n> goes\nAbout 11\n\nnew.txt:11\n> moves\nAbout 10");
});

test("Undo takes back the chosen turn, and lists only the files that it will change", async (context) => {
  const { open, project } = await startWorkbench(context, {
    config: FULL_ACCESS,
    replies: [runCommand("echo 1 > first; echo 1 > edited"), say("One."), runCommand("echo 2 > second"), say("Two.")],
  });
  const tab = await open();
  for (const word of ["One", "Two"]) {
    await tab.send(word);
    await tab.settles(`${word}.`);
  }
  project.write({ edited: "mine\n" });
  await tab.follow("Changes");
  await tab.page.getByLabel("Turn", { exact: true }).selectOption({ label: "Turn 1: One (2 files)" });
  await tab.click("Undo");
  await tab.shows("Edited since: edited");
  const listed = () => tab.page.getByRole("dialog").locator(".file-head code").allTextContents();
  expect(await listed()).toEqual(["first"]);
  await tab.page.getByLabel("Overwrite or remove them").click();
  await expect.poll(listed).toEqual(["edited", "first"]);
  await tab.page.getByLabel("Keep those files as they are").click();
  await expect.poll(listed).toEqual(["first"]);
  await tab.confirm("Undo the changes");
  expect(["first", "edited", "second"].map((name) => project.read(name))).toEqual([null, "mine\n", "2\n"]);
  await tab.shows("undone");
  expect(await tab.button("Undo").isDisabled()).toBe(true);
});

test("search takes a phrase and opens at it, a copy is marked and named, and Usage is exact", async (context) => {
  const filler = Array.from({ length: 60 }, (_, index) => say(`Line ${index}.`));
  const match = say(`${"Some words.\n\n".repeat(80)}At last the **brown** pelican flew.`);
  const { open, connect } = await startWorkbench(context, {
    replies: [say("A pelican is brown."), [...filler, match, ...filler, usage({ input: 12_345 })]],
  });
  const app = await connect();
  await app.ask("Apart");
  await app.ask("Together");
  const tab = await open();
  const list = tab.page.getByRole("navigation", { name: "Threads", exact: true });
  const titles = () => list.locator(".thread-title").allTextContents();
  await tab.fill({ "Search threads": "flew pelican" });
  await expect.poll(() => list.locator("mark").allTextContents()).toEqual(["pelican", "flew"]);
  await tab.fill({ "Search threads": '"is pelican"' });
  await tab.shows("No thread matches.");
  await tab.fill({ "Search threads": '"Pelican flew"' });
  await expect.poll(titles).toEqual(["Together"]);
  await tab.follow("Together");
  const marked = () =>
    tab.page.evaluate(() =>
      [...(CSS.highlights.get("search") ?? [])].map((range) => {
        const { top } = (range as Range).getBoundingClientRect();
        return [(range as Range).toString(), top > 100 && top < innerHeight - 100];
      }),
    );
  await expect.poll(marked).toEqual([["pelican flew", true]]);

  await tab.follow("Usage");
  await tab.shows("12,345", tab.page.getByRole("table"));
  await tab.fill({ "Search threads": "" });
  await tab.click("Rename");
  await tab.fill({ Name: "Birds" });
  await tab.confirm("Rename");
  await tab.click("Go on in a copy");
  await expect.poll(titles).toEqual(["Birds", "Birds", "Apart"]);
  expect(await list.locator("[aria-current]").getByRole("img", { name: "Copy of" }).count()).toBe(1);
  await tab.expectAccessible();
  await tab.follow("Open the original");
  await list.locator("[aria-current]:not(:has(svg))").waitFor();
});
