import { say, TINY_PNG } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { startWorkbench } from "./workbench.ts";

vi.setConfig({ testTimeout: 90_000 });

const file = (name: string, content: string | Buffer) => ({ name, mimeType: "", buffer: Buffer.from(content) });

test("an image is known by its content, and a text file stays a chip", async (context) => {
  const { open, model } = await startWorkbench(context, { files: { "own.md": "UNASKED" }, replies: [say("Read.")] });
  const tab = await open();
  await tab.page
    .locator("input[type=file]")
    .setInputFiles([
      file("fake.png", "plain text"),
      file("cut.png", TINY_PNG.subarray(0, 20)),
      file("misnamed.jpg", TINY_PNG),
      file("notes.txt", "NOTES name @own.md"),
    ]);
  await tab.shows("fake.png is not a PNG");
  await tab.shows("cut.png is a damaged image");
  await tab.shows("misnamed.jpg");
  await tab.shows("notes.txt");
  await tab.click("Send");
  await tab.settles("Read.");
  const sent = JSON.stringify(model.requests[0]?.body);
  expect(sent.match(/data:image\/\w+/g)).toEqual(["data:image/png"]);
  expect([sent.includes("NOTES"), sent.includes("UNASKED")]).toEqual([true, false]);

  await tab.page.reload();
  await tab.button("notes.txt").waitFor();
  expect(await tab.page.locator("body").textContent()).not.toContain("<file");
  await tab.click("notes.txt");
  await tab.shows("NOTES name", tab.page.getByRole("dialog"));
  await tab.expectAccessible();
  await tab.confirm("Close");

  await tab.click("Go back to before this message");
  await tab.page.getByLabel("Only the conversation").check();
  await tab.confirm("Go back");
  await tab.button("Remove notes.txt").waitFor();
  expect(await tab.composer.inputValue()).toBe("");
});

test("a message that a hook refuses comes back with its file as a chip", async (context) => {
  const guard = { type: "command", command: "if grep -q NOTES; then echo refused >&2; exit 2; fi" };
  const { open } = await startWorkbench(context, {
    homeFiles: { "hooks.json": JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [guard] }] } }) },
    replies: [say("Hello.")],
  });
  const tab = await open("#/settings/hooks");
  await tab.click("Trust it");
  await tab.button("Take trust back").waitFor();
  await tab.follow("New thread");
  await tab.send("hi");
  await tab.settles("Hello.");
  await tab.page.locator("input[type=file]").setInputFiles(file("notes.txt", "NOTES"));
  await tab.shows("notes.txt");
  await tab.composer.fill("read it");
  await tab.click("Send");
  await tab.settles("was not sent");
  await tab.button("Remove notes.txt").waitFor();
  expect(await tab.composer.inputValue()).toBe("read it");
});

test("a bare @ lists the folder, and /plan TASK plans with the file that it names", async (context) => {
  const { open, model, connect, project } = await startWorkbench(context, {
    files: { "my notes.md": "THE-NOTES", "src/deep.ts": "" },
    replies: [say("Planned.")],
  });
  const tab = await open();
  await tab.composer.pressSequentially("/plan Follow @");
  const options = tab.page.getByRole("listbox").getByRole("option");
  await expect.poll(() => options.allTextContents()).toEqual(["my notes.md", "src"]);
  // Held, it picks and does not send.
  await tab.page.keyboard.down("Enter");
  await tab.page.keyboard.down("Enter");
  await tab.page.keyboard.up("Enter");
  expect(await tab.composer.inputValue()).toBe('/plan Follow @"my notes.md" ');
  await tab.page.keyboard.type("closely");
  await tab.composer.press("Enter");
  await tab.settles("Planned.");
  expect(model.requests[0]?.text).toMatch(/proposed_plan[^]*THE-NOTES[^]*closely/);
  const isPlanning = () => tab.button("Plan").getAttribute("aria-pressed");
  expect(await isPlanning()).toBe("true");

  await tab.composer.pressSequentially("/arch");
  await tab.composer.press("Tab");
  expect(await tab.composer.inputValue()).toBe("/archive ");
  await tab.send("/plan");
  await expect.poll(isPlanning).toBe("false");
  expect(await (await connect()).request("fuzzyFileSearch", { query: "", roots: [project.cwd] })).toEqual({
    files: [],
  });
});
