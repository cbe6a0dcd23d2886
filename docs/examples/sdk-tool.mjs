// Gives the agent a tool of the program's own, and prints its answer.
import { startCodex } from "codex-agent";

const stock = { apples: 12, pears: 0 };

const codex = await startCodex({ sandbox: "read-only" });
const thread = await codex.startThread({
  tools: [
    {
      name: "count_stock",
      description: "How many of a product are in stock.",
      parameters: { type: "object", properties: { product: { type: "string" } }, required: ["product"] },
      run: ({ product }) => stock[product] ?? "No such product.",
    },
  ],
});
const { text, error } = await thread.run("How many apples do we have?");
console.log(error ?? text);
await codex.close();
