import { chmodSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { clipboardImage } from "../../src/terminal/programs.ts";

/** Makes this a Mac whose `osascript` runs `script`. */
function macWith(script) {
  const folder = tempFolder({ osascript: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, "osascript"), 0o755);
  vi.stubEnv("PATH", folder);
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  onTestFinished(() => {
    platform.mockRestore();
    vi.unstubAllEnvs();
  });
}

test("on macOS, an image is read with the system's own osascript", async () => {
  macWith("echo '«data PNGf89504E470D0A1A0A»'");
  expect(await clipboardImage()).toBe("data:image/png;base64,iVBORw0KGgo=");
});

test("on macOS, a clipboard with no image asks for nothing to be installed", async () => {
  macWith("exit 1");
  await expect(clipboardImage()).rejects.toThrow("Found no image on the clipboard. Pasting a file's path works too.");
});
