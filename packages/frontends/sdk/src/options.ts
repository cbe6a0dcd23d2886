import { UserError } from "@codex/protocol";
import type { RunOptions, ThreadOptions } from "./api.ts";

export const THREAD_OPTIONS = [
  "workspace",
  "model",
  "sandbox",
  "approvalPolicy",
  "instructions",
  "config",
  "ephemeral",
  "tools",
  "onToolCall",
  "onApproval",
] satisfies (keyof ThreadOptions)[];

export const RUN_OPTIONS = [
  "attachments",
  "outputSchema",
  "signal",
  "maxSteps",
  "maxCostUsd",
  "timeoutMs",
] satisfies (keyof RunOptions)[];

/** Plain JavaScript has no compiler to catch a misspelt sandbox or limit. */
export function refuseUnknown(options: object, known: string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`There is no option "${unknown}". Use one of: ${known.join(", ")}.`);
}
