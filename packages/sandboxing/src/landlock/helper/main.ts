// `dist/bin/codex-landlock`. It starts twice for each command, so it imports as little as it can.
import { writeSync } from "node:fs";
import { planFromVariables } from "../plan.ts";
import { becomeConfined, dropPrivileges, installFilter } from "./confine.ts";
import { landlockVersion, restrictFiles } from "./ruleset.ts";

const SANDBOX_FAILED = 125;
/** One instruction: return "allow". */
const EMPTY_FILTER = Buffer.from("060000000000ff7f", "hex");

/** Takes each step that a command needs, and prints the version of Landlock. */
function probe(): void {
  const abi = landlockVersion();
  dropPrivileges();
  restrictFiles({ writable: [], protected: [], hidden: [], network: false }, abi);
  installFilter(EMPTY_FILTER);
  writeSync(1, String(abi));
}

async function main([script = "", step]: string[]): Promise<void> {
  if (step === "probe") {
    probe();
  } else if (step === "supervise") {
    // Only this step needs `child_process`, which takes a while to load.
    const { supervise } = await import("./supervise.ts");
    await supervise(planFromVariables(process.env), script);
  } else if (step === "confine") {
    process.exit(becomeConfined(planFromVariables(process.env)));
  } else {
    throw new Error('this program is a part of codex. Use "codex sandbox -- COMMAND"');
  }
}

main(process.argv.slice(1)).catch((error: unknown) => {
  writeSync(2, `codex-landlock: ${error instanceof Error ? error.message : String(error)}\n`);
  process.exit(SANDBOX_FAILED);
});
