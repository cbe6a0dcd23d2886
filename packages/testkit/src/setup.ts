// Runs before each test file, so that code under test never sees the real home folder or the user's keys.
import { afterAll } from "vitest";
import { makeFolder, removeFolder } from "./folders.ts";

const home = makeFolder();
process.env.HOME = home;
if (process.platform === "win32") process.env.USERPROFILE = home;
for (const name of Object.keys(process.env)) {
  if (/^(CODEX_|OPENAI_|OLLAMA_)|_proxy$/i.test(name)) delete process.env[name];
}
afterAll(() => removeFolder(home));
