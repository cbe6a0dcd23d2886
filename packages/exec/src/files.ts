// The files that the command line names.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { writeOutputFile } from "@codex/app-server-client";
import { readFileOrPipe } from "@codex/host";
import { decodeText, errorMessage, fileErrorReason, isRecord, UserError } from "@codex/protocol";

const MAX_SCHEMA_BYTES = 1024 * 1024;

function readSchemaText(path: string): string {
  try {
    return decodeText(readFileOrPipe(path, MAX_SCHEMA_BYTES));
  } catch (error) {
    throw new UserError(`Cannot read the output schema ${path}: ${fileErrorReason(error)}.`);
  }
}

export function readOutputSchema(path: string): Record<string, unknown> {
  const text = readSchemaText(path);
  try {
    const schema: unknown = JSON.parse(text);
    if (isRecord(schema)) return schema;
  } catch (error) {
    throw new UserError(`The output schema ${path} is not valid JSON: ${errorMessage(error)}`);
  }
  throw new UserError(`The output schema ${path} must hold a JSON object, such as {"type": "object"}.`);
}

function cannotWrite(path: string, error: unknown): UserError {
  return new UserError(`Cannot write the last message to ${path}: ${fileErrorReason(error)}.`);
}

/** Finds out before the work, not after it. */
export function checkWritable(path: string): void {
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error("it is a folder");
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

export function writeLastMessage(path: string, message: string): void {
  try {
    writeOutputFile(path, message);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}
