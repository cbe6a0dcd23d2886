import { randomBytes } from "node:crypto";
import { callTool, httpError, pngOf, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const imagesIn = ({ body }) =>
  [...JSON.stringify(body).matchAll(/base64,([^"]+)|"data":"([^"]+)/g)].map(([, a, b]) => a ?? b);
const view = (path) => callTool("view_image", { path });
const FILES = { "a.png": pngOf(1, 1), "b.png": pngOf(2, 2), "c.png": pngOf(3, 3) };
const [A, B, C] = Object.values(FILES).map((bytes) => bytes.toString("base64"));

test("an image that is too large is scaled, from a tool or from the user, and the model is told both sizes", async () => {
  const noise = randomBytes(1 << 22);
  const files = { "wide.png": pngOf(9000, 30), "heavy.png": pngOf(1990, 1990, (offset) => noise[offset]) };
  const app = await startApp({ builtIn: "anthropic", files, replies: [view("wide.png"), say("Done.")] });
  const turn = await app.runTurn(await app.startThread(), "", { input: [{ type: "localImage", path: "heavy.png" }] });

  expect(turn.reply).toBe("Done.");
  expect(app.model.requests[1].toolResults[0]).toContain("[The image was scaled from 9000x30 to 2000x7 pixels.]");
  expect(imagesIn(app.model.requests[1]).map((data) => data.length < 5_000_000)).toEqual([true, true]);
});

test("a large image with damaged data is left out with a note", async () => {
  const app = await startApp({
    files: { "cut.png": pngOf(3000, 3000).subarray(0, 200) },
    replies: [view("cut.png"), say("Done.")],
  });
  await app.ask("go");
  expect(app.model.requests[1].toolResults[0]).toContain("3000x3000 pixels was left out, since its data is damaged");
});

test.each([
  [
    "names its place",
    ({ body }) =>
      `Invalid image at input[${body.input.findIndex((item) => JSON.stringify(item).includes(C))}].output[1]`,
    1,
  ],
  ["names none", () => "Could not process image", 2],
])("a refusal that %s drops only the image at fault", async (_, wording, refusals) => {
  const script = [view("a.png"), [view("b.png"), view("c.png")], say("One."), say("Two.")];
  const replies = (request) => (imagesIn(request).includes(C) ? httpError(400, wording(request)) : script.shift());
  const app = await startApp({ files: FILES, replies });
  const threadId = await app.startThread();
  expect((await app.runTurn(threadId, "one")).reply).toBe("One.");
  await app.runTurn(threadId, "two");

  expect(imagesIn(app.model.requests.at(-1))).toEqual([A, B]);
  expect(app.model.requests).toHaveLength(4 + refusals);
  expect(app.seen("warning").map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Going on without one image\./),
  ]);
});

test("a provider that takes only so many images loses the oldest", async () => {
  const script = [view("a.png"), view("b.png"), view("c.png"), say("Done.")];
  const replies = (request) =>
    imagesIn(request).length > 2 ? httpError(400, "Too many images provided.") : script.shift();
  const app = await startApp({ files: FILES, replies });
  await app.ask("go");
  expect(imagesIn(app.model.requests.at(-1))).toEqual([B, C]);
});

test.each(["messages[3].content must be a string", "messages.content.type is invalid, allowed values: ['text']"])(
  "a text model that says %j goes on without the images",
  async (words) => {
    const script = [[view("a.png"), view("b.png")], say("Done.")];
    const replies = (request) => (imagesIn(request).length > 0 ? httpError(400, words) : script.shift());
    const app = await startApp({ wire: "chat", model: "unlisted", files: FILES, replies });
    expect((await app.ask("go")).reply).toBe("Done.");
    expect(app.model.requests).toHaveLength(3);
  },
);

test("no image is lost to a refusal that has another cause", async () => {
  const script = [
    view("a.png"),
    ...Array(2).fill(httpError(400, "The image service is off for this key.")),
    say("Done."),
  ];
  const app = await startApp({ files: FILES, replies: script });
  const threadId = await app.startThread();
  expect((await app.runTurn(threadId, "one")).status).toBe("failed");
  await app.runTurn(threadId, "two");
  expect(imagesIn(app.model.requests.at(-1))).toEqual([A]);
});

test("images gather up to twenty, and then all but five go at once", async () => {
  const app = await startApp({
    files: FILES,
    config: "repeat_limit = 0",
    replies: [...Array(22).fill(view("a.png")), say("Done.")],
  });
  await app.ask("go");
  expect(app.model.requests.slice(19).map((request) => imagesIn(request).length)).toEqual([19, 20, 5, 6]);
});
