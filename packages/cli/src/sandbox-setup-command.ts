import { IS_WINDOWS } from "@codex/host";
import { UserError } from "@codex/protocol";
import { plainText } from "@codex/ui-model/terminal";
import { type Command, Option } from "commander";

interface SetupFlags {
  allowLoopback?: boolean;
  hideTools?: boolean;
  remove?: boolean;
}

const ACCOUNT =
  "This adds the account srt-sandbox and a network filter for it. Windows will ask for an administrator's consent.";
const TOOLS =
  "Sandboxed commands of any user of this computer can then read the tools in your home folder and their settings, such as .npmrc. Granting that can take minutes.";

const tell = (text: string): void => void process.stderr.write(`${plainText(text)}\n`);

async function setUp({ allowLoopback = false, hideTools = false, remove = false }: SetupFlags): Promise<void> {
  if (!IS_WINDOWS) throw new UserError("Only Windows needs this. codex doctor checks the sandbox here.");
  const { setUpWindowsSandbox } = await import("@codex/sandboxing");
  if (!remove) tell(hideTools ? ACCOUNT : `${ACCOUNT}\n${TOOLS}`);
  const notes = await setUpWindowsSandbox(remove ? null : { opensLoopback: allowLoopback, sharesTools: !hideTools });
  for (const note of notes) tell(`warning: ${note}`);
  tell(remove ? "The sandbox is removed." : "The sandbox is set up. codex doctor tries it.");
}

export function addSandboxSetupCommand(program: Command): void {
  program
    .command("sandbox-setup")
    .description("set up the sandbox on Windows, once")
    .option("--allow-loopback", "let commands connect to their own servers, and to all others on this machine")
    .option("--hide-tools", "keep commands from reading the tools in your home folder")
    .addOption(
      new Option("--remove", "remove the sandbox and all that it was granted").conflicts([
        "allowLoopback",
        "hideTools",
      ]),
    )
    .action(setUp);
}
