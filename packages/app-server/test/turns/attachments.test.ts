import { generateKeyPairSync } from "node:crypto";
import { symlinkSync, writeFileSync } from "node:fs";
import { say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

async function send(text, files, prepare = (_project) => {}, attachFiles = true) {
  const app = await startApp({ replies: [say("Done.")], files });
  prepare(app.project);
  const threadId = await app.startThread();
  await app.runTurn(threadId, text, { attachFiles });
  const attached = [...app.model.requests[0].body.input]
    .flatMap((item) => item.content?.[0]?.text ?? [])
    .filter((each) => each.startsWith("<attached_file"))
    .map((each) => each.split("\n").slice(1, -1).join("\n"));
  return { app, threadId, attached, warnings: app.seen("warning").map(({ message }) => message) };
}

test("files and ranges are attached once each, as people save and name them", async () => {
  const files = { "a.txt": "\ufeffone\r\ntwo\r\nthree\r\n", "my dir/b c.md": "x\ny\nz" };
  const text = 'See @a.txt, (@a.txt:2-99) and @"my dir/b c.md":2. Also @my\\ dir/b\\ c.md:3-1 and @./a.txt?';
  const { app, threadId, attached, warnings } = await send(text, files);
  expect(attached).toEqual(["one\ntwo\nthree", "two\nthree", "y", "x\ny\nz"]);
  expect(warnings).toEqual([]);
  const { notices } = await (await app.restart()).request("thread/resume", { threadId });
  expect(notices?.[0]?.message).toContain("a.txt (lines 2-3 of 3), my dir/b c.md (line 2 of 3)");
});

test("people, packages, addresses, folders and code blocks attach nothing, and nor does a plain client", async () => {
  const files = { "a.txt": "one", "src/b": "" };
  const { attached, warnings } = await send("@alice me@a.txt @types/node @src `@a.txt`\n```\n@a.txt\n```", files);
  expect([attached, warnings]).toEqual([[], []]);
  expect((await send("@a.txt", files, undefined, false)).attached).toEqual([]);
});

test("a hidden file is never attached, by any name, and a secret is masked", async () => {
  const files = {
    ".codexignore": "private.txt\n",
    "private.txt": "PLOVER",
    ".env": "API_TOKEN=Zq8xW3vK9mB2nR7tY5uL\n",
  };
  const link = (project) => symlinkSync("private.txt", project.path("link"));
  const { app, attached, warnings } = await send("@link @private.txt:1 @/proc/self/environ @.env", files, link);
  expect(warnings.filter((each) => each.includes("hidden from the model"))).toHaveLength(3);
  expect(attached).toEqual([expect.stringMatching(/^API_TOKEN=\[masked:/)]);
  expect(app.model.requests[0].text).not.toMatch(/PLOVER|Zq8xW3/);
});

test("what cannot be attached is named with its reason, and the message still goes", async () => {
  const files = { "a.txt": "one\n", "long.txt": `${"x".repeat(99)}\n`.repeat(3000) };
  const binary = (project) => writeFileSync(project.path("a.bin"), Buffer.from([1, 0, 2]));
  const { attached, warnings } = await send("@a.bin @a.txt:5-6 @gone.txt:1 @long.txt", files, binary);
  expect(warnings).toEqual([
    "a.bin was not attached: it is not text.",
    "a.txt was not attached: it ends at line 1.",
    expect.stringMatching(/^gone.txt was not attached: /),
    expect.stringMatching(/^long.txt was cut after line 1000: a message attaches at most 100000 characters/),
  ]);
  expect(attached.map((each) => each.length)).toEqual([99_999]);
});

test("a range inside a private key does not get around its mask", async () => {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const pem = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
  const { app, attached } = await send('@"my app/.env":3-5', { "my app/.env": `PRIVATE_KEY="${pem}"\n` });
  expect(attached).toEqual([expect.stringContaining("[masked:PRIVATE_KEY")]);
  expect(app.model.requests[0].text).not.toContain(pem.split("\n")[3]);
});
