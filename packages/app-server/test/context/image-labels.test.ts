import { textInput } from "@codex/protocol";
import { say, startApp, TINY_PNG } from "@codex/testkit";
import { expect, test } from "vitest";

test("an image file is labelled with its path and its number in the message", async () => {
  const app = await startApp({ replies: () => say("ok"), files: { "a.png": TINY_PNG, "b.png": TINY_PNG } });
  const threadId = await app.startThread();
  const file = (path: string) => ({ type: "localImage", path }) as const;
  const data = { type: "image", url: `data:image/png;base64,${TINY_PNG.toString("base64")}` } as const;
  await app.runTurn(threadId, "", { input: [file("a.png"), textInput("compare"), data, file("b.png")] });
  await app.runTurn(threadId, "", { input: [file("b.png")] });

  const sent = app.model.requests.map(({ body }) => body.input.at(-1).content.map((part) => part.text ?? part.type));
  const labelled = (number: number, name: string) => [
    `<image name=[Image #${number}] path="${app.project.path(name)}">`,
    "input_image",
    "</image>",
  ];
  expect(sent).toEqual([
    [...labelled(1, "a.png"), "compare", "input_image", ...labelled(3, "b.png")],
    labelled(1, "b.png"),
  ]);
});
