import { IS_WINDOWS } from "@codex/host";
import { UserError } from "@codex/protocol";
import type { WindowsGap } from "@codex/sandboxing";
import { plainText } from "@codex/ui-model/terminal";
import { type Command, Option } from "commander";

interface SetupFlags {
  accept?: string[];
  allowLoopback?: boolean;
  hideTools?: boolean;
  remove?: boolean;
}

const GAPS =
  'The sandbox on Windows has gaps, and runs no command until you accept each. In WSL2, which "wsl --install" sets up, codex has a full sandbox.';
const ACCOUNT =
  "This adds the account srt-sandbox and a network filter for it. Windows will ask for an administrator's consent.";
const TOOLS =
  "Sandboxed commands of any user of this computer can then read the tools in your home folder and their settings, such as .npmrc. Granting that can take minutes.";

const tell = (text: string): void => void process.stderr.write(`${plainText(text)}\n`);

/** Shows each gap, and asks about those that `--accept` has not named. */
async function acceptGaps(gaps: WindowsGap[], named: string[], texts: Record<WindowsGap, string>): Promise<void> {
  const { confirm } = await import("@codex/commands");
  const unnamed = gaps.filter((gap) => !named.includes(gap));
  if (gaps.length > 0) tell(`${GAPS}\n`);
  for (const gap of gaps) {
    tell(`${gap}: ${texts[gap]}`);
    if (process.stdin.isTTY && unnamed.includes(gap) && !(await confirm(`Accept ${gap}?`)))
      throw new UserError(`You did not accept ${gap}, so nothing was changed.`);
    tell("");
  }
  if (!process.stdin.isTTY && unnamed.length > 0)
    throw new UserError(
      `Nothing was changed. To accept the gaps, run this in a terminal, or add --accept ${unnamed.join(",")}.`,
    );
}

async function setUp({ accept = [], allowLoopback = false, hideTools = false, remove }: SetupFlags): Promise<void> {
  if (!IS_WINDOWS) throw new UserError("Only Windows needs this. codex doctor checks the sandbox here.");
  const { removeWindowsSandbox, setUpWindowsSandbox, WINDOWS_GAPS } = await import("@codex/sandboxing");
  const codexHome = (await import("@codex/config")).findCodexHome(process.env);
  if (remove) {
    await removeWindowsSandbox(codexHome);
    return tell("The sandbox is removed.");
  }
  const unknown = accept.find((name) => !Object.hasOwn(WINDOWS_GAPS, name));
  if (unknown) throw new UserError(`No gap is named ${unknown}. The gaps are ${Object.keys(WINDOWS_GAPS).join(", ")}.`);
  const options = { opensLoopback: allowLoopback, sharesTools: !hideTools };
  const notes = await setUpWindowsSandbox(options, codexHome, async (gaps) => {
    await acceptGaps(gaps, accept, WINDOWS_GAPS);
    tell(hideTools ? ACCOUNT : `${ACCOUNT}\n${TOOLS}`);
  });
  for (const note of notes) tell(`warning: ${note}`);
  tell("The sandbox is set up. codex doctor tries it.");
}

export function addSandboxSetupCommand(program: Command): void {
  program
    .command("sandbox-setup")
    .description("set up the sandbox on Windows, once")
    // PowerShell can turn the commas of an unquoted list into spaces.
    .option(
      "--accept <gaps>",
      "accept these gaps of the sandbox without being asked, separated by commas",
      (text, earlier: string[] | undefined) => [...(earlier ?? []), ...(text.toLowerCase().match(/[^\s,]+/g) ?? [])],
    )
    .option("--allow-loopback", "let commands connect to their own servers, and to all others on this machine")
    .option("--hide-tools", "keep commands from reading the tools in your home folder")
    .addOption(
      new Option("--remove", "remove the sandbox and all that it was granted").conflicts([
        "accept",
        "allowLoopback",
        "hideTools",
      ]),
    )
    .action(setUp);
}
