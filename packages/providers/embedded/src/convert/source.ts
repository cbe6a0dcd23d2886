// A folder of weights as their publisher saved them.
import { join } from "node:path";
import { adviceOn, UserError } from "@codex/protocol";
import type * as z from "zod";
import { readOptionalJson } from "../files.ts";

/** The small files that describe a model. */
export const DESCRIPTION_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"];

export interface Source {
  folder: string;
  /** What the user called it. */
  name: string;
}

export function isWeightsFile(name: string): boolean {
  return /^model(-\d+-of-\d+)?\.safetensors$/.test(name);
}

export function cannotConvert(source: Source, reason: string): UserError {
  return new UserError(`Cannot convert ${source.name}: ${reason}. ${adviceOn("ggufBuild")}`);
}

export async function readDescription<T>(source: Source, file: string, schema: z.ZodType<T>): Promise<T> {
  const value = await readOptionalJson(join(source.folder, file), schema, "Use a GGUF build of this model instead.");
  if (value === undefined) throw cannotConvert(source, `it has no ${file}`);
  return value;
}
