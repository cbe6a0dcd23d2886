// On Windows the sandbox's account has one home folder for all projects, and every command can write it. So variables point
// a project's tools to a home folder that only that project's commands can write.
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { realPath, sha256Hex, statsOf } from "@codex/host";
import type { PrivateCaches } from "../caches/private-caches.ts";

/**
 * `project` is any text that tells one project from another. The folder lies in the user's temporary folder and not in the
 * state folder, because programs such as Node look at each folder above a path, and the state folder is closed to them.
 */
export function privateHome(project: string, env: NodeJS.ProcessEnv): PrivateCaches {
  const home = join(realPath(tmpdir()), `codex-home-${sha256Hex(project).slice(0, 16)}`);
  const [data, temporary] = [join(home, "AppData"), join(home, "Temp")];
  const [local, roaming] = [join(data, "Local"), join(data, "Roaming")];
  for (const folder of [home, temporary, data, local, roaming]) {
    // A command may have put a link in the way, which would lead elsewhere.
    if (!statsOf(folder) && statsOf(dirname(folder))?.isDirectory()) mkdirSync(folder, { recursive: true });
  }
  return {
    binds: [],
    folders: [home],
    variables: {
      USERPROFILE: home,
      HOME: home,
      APPDATA: roaming,
      LOCALAPPDATA: local,
      TEMP: temporary,
      TMP: temporary,
      TMPDIR: temporary,
      // Java asks Windows for the home folder, and Maven and Gradle keep their caches there.
      JAVA_TOOL_OPTIONS: `${env.JAVA_TOOL_OPTIONS ?? ""} -Duser.home="${home}"`.trim(),
    },
  };
}
