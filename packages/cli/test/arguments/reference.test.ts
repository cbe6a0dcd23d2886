import { expect, test } from "vitest";
import { buildProgram } from "../../src/program.ts";

const cell = (text) => text.replaceAll("|", "\\|");
const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name());
const visible = (command) =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => each.name() !== "help");
const everyCommand = (command) => [command, ...visible(command).flatMap(everyCommand)];

function flagRows(command) {
  const help = command.createHelp();
  const options = help.visibleOptions(command).filter(({ long }) => long !== "--help");
  return options.map((option) => `| \`${cell(option.flags)}\` | ${cell(help.optionDescription(option))} |`);
}

const table = (rows) => (rows.length > 0 ? `\n\n| Flag | Meaning |\n|---|---|\n${rows.join("\n")}` : "");

test("the list of commands is current (scripts/test -u rewrites it)", async () => {
  const program = buildProgram();
  const shared = flagRows(program);
  const sections = everyCommand(program).map((command) => {
    const usage = `${pathOf(command)} ${command.usage().replace("[options]", "")}`.replaceAll(/ +/g, " ").trim();
    const rows = flagRows(command).filter((row) => command === program || !shared.includes(row));
    const summary = command.description().replace(/^./, (first) => first.toUpperCase());
    return `### \`${usage}\`\n\n${summary.replace(/\.?$/, ".")}${table(rows)}`;
  });
  const intro =
    "This page is generated from the program. A command also takes those flags of `codex` itself that have a meaning\nfor it, which its `--help` lists.";
  await expect(`# Commands\n\n${intro}\n\n${sections.join("\n\n")}\n`).toMatchFileSnapshot(
    "../../../../docs/reference/commands.md",
  );
});
