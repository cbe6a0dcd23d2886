import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { loadExeca } from "@codex/host";
import { errorCode, fileErrorReason, UserError } from "@codex/protocol";
import type { Command } from "commander";
import { filled, type Flags, givenFlags, refuseGiven } from "./flags.ts";

interface GenerateFlags extends Flags {
  out: string;
  experimental?: boolean;
  prettier?: string;
}

function writeFile(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${fileErrorReason(error)}. Give --out another folder.`);
  }
}

async function format(prettier: string, paths: string[]): Promise<void> {
  const { execa } = await loadExeca();
  try {
    await execa(prettier, ["--write", "--log-level", "warn", ...paths], { stdio: ["ignore", "inherit", "inherit"] });
  } catch (error) {
    const reason = errorCode(error) ? fileErrorReason(error) : "it failed";
    throw new UserError(`The files were written, but ${prettier} did not format them: ${reason}.`);
  }
}

async function generate(command: Command, generator: "jsonSchemaFiles" | "typeScriptFiles"): Promise<void> {
  const flags = givenFlags<GenerateFlags>(command);
  refuseGiven(flags, ["config", "enable", "disable", "profile"], "here: the protocol does not depend on the config");
  const generators = await import("@codex/protocol/generate");
  const files = generators[generator]({ experimental: flags.experimental ?? false });
  for (const [name, text] of files) writeFile(resolve(flags.out, name), text);
  if (flags.prettier)
    await format(
      flags.prettier,
      [...files.keys()].map((name) => resolve(flags.out, name)),
    );
}

function withGenerateFlags(command: Command): Command {
  return command
    .requiredOption("-o, --out <dir>", "the folder to write to", filled)
    .option("--experimental", "include what needs capabilities.experimentalApi");
}

export function addGenerateCommands(appServer: Command): void {
  const jsonSchema = withGenerateFlags(appServer.command("generate-json-schema"));
  jsonSchema.description("write the protocol as JSON Schema").action(() => generate(jsonSchema, "jsonSchemaFiles"));
  const typeScript = withGenerateFlags(appServer.command("generate-ts"));
  typeScript
    .description("write the protocol as TypeScript types")
    .option("-p, --prettier <program>", "format the files with this Prettier", filled)
    .action(() => generate(typeScript, "typeScriptFiles"));
}
