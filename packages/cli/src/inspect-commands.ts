// features and debug.
import type { Command } from "commander";
import { collect, filled, refuseCommands, withConfigFlags } from "./flags.ts";
import { launchOptions } from "./launch.ts";
import { runs } from "./runs.ts";

function addFeatures(program: Command): void {
  const features = withConfigFlags(program.command("features").description("list features, and switch them on or off"));
  const list = features.command("list").description("list the features").option("--json", "print one JSON array");
  runs(list, (commands, { client, flags }) => commands.listFeatures(client, flags.json));
  for (const [name, isOn] of [
    ["enable", true],
    ["disable", false],
  ] as const) {
    const command = features
      .command(`${name} <feature>`)
      .description(`switch a feature ${isOn ? "on" : "off"} in config.toml`);
    runs(command, (commands, { client, first }) => commands.switchFeature(client, first, isOn));
  }
}

function addDebug(program: Command): void {
  const debug = withConfigFlags(program.command("debug").description("see what the model would be sent"));
  const promptInput = debug
    .command("prompt-input [prompt]")
    .description("print the items with which a new thread would begin, as JSON")
    .option("-i, --image <file>", "attach an image", collect)
    .option("-m, --model <model>", "for this model", filled)
    .option("-C, --cd <folder>", "in this folder", filled);
  runs(promptInput, (commands, { client, flags, args }) =>
    commands.printPromptInput(client, launchOptions(flags), args[0]),
  );
  refuseCommands(debug, {
    models: "is not supported: use codex models --json",
    "app-server": "is not supported: use codex exec --json",
  });
}

export function addInspectCommands(program: Command): void {
  addFeatures(program);
  addDebug(program);
}
