// A user who is faster than the server, has only a keyboard, or has a narrow window.
import { gate, runCommand, say, TINY_PNG } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { startWorkbench } from "./workbench.ts";

vi.setConfig({ testTimeout: 90_000 });

/** Call before a tab opens. The result holds back the requests that match, until its gate is opened. */
async function slowServer({ profile }) {
  const holds: { pattern: RegExp; opened: Promise<unknown> }[] = [];
  await profile.routeWebSocket(/rpc/, (socket) => {
    const upstream = socket.connectToServer();
    socket.onMessage(async (message) => {
      await holds.find(({ pattern }) => pattern.test(String(message)))?.opened;
      upstream.send(message);
    });
  });
  return (pattern: RegExp) => {
    const held = gate();
    holds.push({ pattern, opened: held.opened });
    return held;
  };
}

test("what is typed while a thread starts is its next message, and a user who has left is not brought back", async (context) => {
  const bench = await startWorkbench(context, { replies: () => say("Noted.") });
  const hold = await slowServer(bench);
  const [starting, opening] = [hold(/"thread\/start"/), hold(/"thread\/resume"/)];
  const tab = await bench.open();
  const { keyboard } = tab.page;
  await tab.composer.pressSequentially("one\nand th");
  starting.open();
  await tab.composer.waitFor({ state: "detached" });
  await keyboard.type("en tw");
  opening.open();
  await tab.settles("Noted.");
  await keyboard.type("o");
  expect(await tab.composer.inputValue()).toBe("and then two");

  await tab.follow("New thread");
  await tab.shows("What shall we work on?");
  expect(await tab.composer.inputValue()).toBe("");
  const sending = hold(/"turn\/start"/);
  await tab.composer.pressSequentially("Another\n");
  await tab.follow("Settings");
  sending.open();
  await tab.shows("Another", tab.page.getByRole("navigation", { name: "Threads", exact: true }));
  await expect.poll(() => tab.page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Another");
  expect(tab.page.url()).toContain("#/settings");
});

test("a quick Enter takes no suggestion that was for fewer letters", async (context) => {
  const bench = await startWorkbench(context, { files: { "a.md": "", "b.md": "" }, replies: () => say("Noted.") });
  const hold = await slowServer(bench);
  const app = await bench.connect();
  for (const name of ["Pelican", "Penguin"]) await app.ask(name);
  const tab = await bench.open();
  const options = () => tab.page.getByRole("listbox").getByRole("option").allTextContents();
  await tab.composer.pressSequentially("@");
  await expect.poll(options).toEqual(["a.md", "b.md"]);
  hold(/"fuzzyFileSearch"/);
  await tab.composer.pressSequentially("b\n");
  expect(await tab.composer.inputValue()).toBe("@b.md ");

  await tab.page.keyboard.press("Control+k");
  await tab.page.keyboard.type("pe");
  await expect.poll(options).toEqual(expect.arrayContaining([expect.stringContaining("Penguin")]));
  hold(/"thread\/search"/);
  await tab.page.keyboard.type("lican\n");
  await tab.shows("Pelican", tab.region("Transcript"));
});

test("an image that is dropped anywhere goes with a message that is sent at once", async (context) => {
  const { open, model } = await startWorkbench(context, { replies: [say("Seen.")] });
  const tab = await open();
  await tab.composer.fill("Look");
  await tab.composer.evaluate(
    (composer, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "dot.png"));
      document.querySelector("h1")!.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      composer.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    },
    [...TINY_PNG],
  );
  expect(JSON.stringify((await model.request(0)).body)).toContain("data:image/png");
});

test("on a phone's width the answers fit, and the keyboard alone gets back to the composer", async (context) => {
  const command = runCommand(`touch ${"long ".repeat(60)}`, {
    sandbox_permissions: "require_escalated",
    justification: "It has to",
  });
  const { open } = await startWorkbench(
    context,
    { config: 'sandbox_mode = "read-only"', replies: [command, say("Left alone.")] },
    { viewport: { width: 375, height: 667 } },
  );
  const tab = await open();
  const { keyboard } = tab.page;
  await tab.send("go");
  await tab.button(/^Always allow .* with no sandbox$/).click({ trial: true });
  expect(await tab.page.locator(".question").evaluate((card) => card.scrollWidth - card.clientWidth)).toBe(0);
  const isCommandInView = await tab.page.locator(".question .subject").evaluate((subject) => {
    const { left, top } = subject.getBoundingClientRect();
    return subject.contains(document.elementFromPoint(left + 20, top + 60));
  });
  expect(isCommandInView).toBe(true);
  await tab.button("Decline").press("Enter");
  await tab.settles("Left alone.");
  await keyboard.type("a b");

  await keyboard.press("Alt+Shift+Digit2");
  await tab.shows("No changes yet");
  await keyboard.press("Alt+Shift+KeyM");
  await keyboard.type("c");
  expect(await tab.composer.inputValue()).toBe("a bc");

  await tab.button("Threads").press("Enter");
  await tab.button("Theme: system").press("Tab");
  await tab.page.locator(".scrim").waitFor({ state: "detached" });
  await tab.page.evaluate(() => void (location.hash = "#/settings/models"));
  await tab.region("Default model").waitFor();
  await tab.shows("project", tab.page.locator(".top-bar"));
});
