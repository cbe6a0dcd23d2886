import { defineConfig, type Plugin } from "vitest/config";
import { projects } from "./vitest.workspace.ts";

/** Prompts are Markdown files that source imports as text, as in the bundle. */
const markdownAsText: Plugin = {
  name: "markdown-as-text",
  transform: (text, path) => (path.endsWith(".md") ? `export default ${JSON.stringify(text)};` : null),
};

export default defineConfig({
  plugins: [markdownAsText],
  test: {
    projects,
    setupFiles: ["packages/testkit/src/setup.ts"],
    testTimeout: 30_000,
    // The default of a second is too short on a busy machine.
    expect: { poll: { timeout: 15_000 } },
    // The tests mostly wait for child processes, so no core needs to be kept free.
    maxWorkers: "100%",
    // Without it, each run and each project transforms the sources again.
    experimental: { fsModuleCache: true },
  },
});
