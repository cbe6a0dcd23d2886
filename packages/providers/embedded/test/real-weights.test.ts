// Runs SmolLM2-135M from the home folder that scripts/lib/fetch-test-model.mjs fills, and changes nothing there.
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { needs, result, tempFolder, tool, user } from "@codex/testkit";
import { expect, test } from "vitest";
import * as z from "zod";
import { fakeHub, ggufHeader, openEmbedded } from "./fixtures.ts";

const filledHome = process.env.EMBEDDED_TEST_HOME;

const parameters = z.toJSONSchema(z.object({ path: z.string(), limit: z.int().optional() }));
const Answer = z.strictObject({
  city: z.string().max(20),
  size: z.enum(["small", 'very "big"']),
  ranks: z.array(z.int().min(1)).min(1).max(2),
  river: z.object({ exists: z.boolean() }).nullable(),
  note: z.literal("é\n").optional(),
});

test("real weights answer, call a tool, follow a schema and stop", { timeout: 120_000 }, async (context) => {
  needs(context, Boolean(filledHome), "EMBEDDED_TEST_HOME, a folder filled by scripts/lib/fetch-test-model.mjs");
  const codexHome = tempFolder({ "broken.gguf": ggufHeader() });
  mkdirSync(join(codexHome, "embedded"));
  for (const name of ["runtime", "models"]) {
    symlinkSync(resolve(filledHome, "embedded", name), join(codexHome, "embedded", name));
  }
  const { env } = await fakeHub({});
  const ask = openEmbedded({ codexHome, env, contextWindow: 1024 });
  const question = { model: "auto", instructions: "", input: [user("What is the capital of France?")] };

  const plain = await ask(question);
  expect(plain.streamed).toContain("Paris");
  expect(plain.notices.at(-1)).toContain("135 million parameters, too few for real work");

  const task = { model: "auto", tools: [tool("read_file", { parameters })], input: [user("What does notes.txt say?")] };
  const looked = await ask(task);
  expect(looked.calls).toMatchObject([{ name: "read_file", arguments: '{"path": "notes.txt"}' }]);
  const input = [...task.input, ...looked.items, result(looked.calls[0], "1\tThe password hint is walrus.")];
  const answered = await ask({ ...task, input });
  expect(answered.streamed).toContain("walrus");
  expect(answered.last.usage.cachedInputTokens).toBeGreaterThanOrEqual(looked.last.usage.inputTokens - 1);

  const structured = await ask({ ...question, outputSchema: z.toJSONSchema(Answer) });
  expect(Answer.safeParse(JSON.parse(structured.messages[0])).error).toBeUndefined();

  const turn = new AbortController();
  expect((await ask(question, turn.signal, () => turn.abort())).last.type).toBe("aborted");

  const tooLong = await ask({ ...question, input: [user("word ".repeat(2000))] });
  expect(tooLong.error.details.info).toBe("contextWindowExceeded");

  const broken = await ask({ model: join(codexHome, "broken.gguf") });
  expect(broken.error.message).toContain("Cannot load the model");
});
