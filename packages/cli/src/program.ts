import { COMPATIBLE_VERSION, VERSION } from "@codex/protocol";
import { Command } from "commander";
import { addExecCommand } from "./exec-command.ts";
import { withThreadFlags } from "./flags.ts";

export function buildProgram(): Command {
  const program = new Command("codex")
    .description("A coding agent for the terminal, for any model.")
    // Scripts read the first version to learn which flags they can use.
    .version(`codex-cli ${COMPATIBLE_VERSION} (codex-agent ${VERSION})`, "-V, --version", "print the version")
    .helpOption("-h, --help", "print help")
    .enablePositionalOptions()
    .exitOverride();
  withThreadFlags(program);
  addExecCommand(program);
  return program;
}
