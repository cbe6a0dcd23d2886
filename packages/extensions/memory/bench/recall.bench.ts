import { join } from "node:path";
import { openDatabase } from "@codex/host";
import { medianMs, tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { recall } from "../src/recall.ts";
import { MemoryStore } from "../src/store.ts";

test("recall from 100,000 memories", async () => {
  const home = tempFolder();
  const store = new MemoryStore(home);
  const place = { threadId: "thread", project: "/project" };
  store.add({ scope: "workspace", text: "We deploy with Kestrel" }, place, "accepted");
  // Twelve words each from 5,000, the low numbers far more often, as in real text.
  const word = (n: number): string => `word${Math.floor(5000 ** ((n * 0.618_033_988_7) % 1))}`;
  const database = openDatabase(join(home, "agent_memories.sqlite"));
  const insert = database.prepare("INSERT INTO memories VALUES (NULL, 'workspace', '/project', ?, ?, 'accepted', 0)");
  database.transaction(() => {
    for (let n = 0; n < 100_000; n++)
      insert.run(`key${n}`, Array.from({ length: 12 }, (_, k) => word(n * 12 + k)).join(" "));
  })();
  for (const prompt of ["how do we deploy word900 and word40?", "deploy word1 word2 word3 word10"])
    console.log(`"${prompt}": ${await medianMs(9, () => recall(store, prompt, place, 4000))} ms`);
  expect(recall(store, "how do we deploy?", place, 4000).memories[0]?.text).toContain("Kestrel");
});
