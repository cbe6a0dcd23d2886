import { resolve } from "node:path";
import type { AppServerClient } from "@codex/app-server-client";
import { heldFileFacts } from "@codex/ui-model";
import { UserError } from "@codex/protocol";
import { print, printJson, tell } from "./output.ts";

/** Lists the files that wait for agreement, or agrees to those that are named. */
export async function trustFiles(
  client: AppServerClient,
  names: string[],
  { all = false, json = false }: { all?: boolean; json?: boolean },
): Promise<void> {
  if (all && names.length > 0) throw new UserError("Give either --all or files, not both.");
  const cwd = process.cwd();
  const { data } = await client.request("workspace/held/list", { cwd });
  const named = names.map((name) => {
    const file = data.find(({ path }) => path === resolve(name));
    if (!file) throw new UserError(`${name} does not need your agreement here. codex trust lists the files that do.`);
    return file;
  });
  const agrees = all || named.length > 0;
  const files = named.length > 0 ? named : data;
  if (agrees) await client.request("workspace/held/agree", { cwd, files });
  if (json) printJson(files);
  else if (files.length === 0) tell("No file waits for your agreement in this folder.");
  else for (const file of files) print(agrees ? `Agreed to ${file.path}` : `${heldFileFacts(file)}\n`);
  if (!json && !agrees && files.length > 0) tell("To agree: codex trust FILE, or codex trust --all.");
}
