// What the agent tells the helper. It travels in the helper's environment: a file could be changed by another command.
import type { Confinement } from "@codex/protocol";
import type { Command } from "../backend.ts";

export interface Plan {
  command: Command;
  confinement: Confinement;
  /** The version of Landlock to use. */
  abi: number;
  /** A seccomp program, in base64. */
  filter: string;
  /** The process that the command must not outlive. */
  parent: number;
}

/** Linux takes at most 128 KiB in one variable. */
const PART_LENGTH = 100_000;

export function planAsVariables(plan: Plan): NodeJS.ProcessEnv {
  const text = Buffer.from(JSON.stringify(plan)).toString("base64");
  const variables: NodeJS.ProcessEnv = {};
  for (let part = 0; part * PART_LENGTH < text.length; part++) {
    variables[`PLAN_${part}`] = text.slice(part * PART_LENGTH, (part + 1) * PART_LENGTH);
  }
  return variables;
}

export function planFromVariables(variables: NodeJS.ProcessEnv): Plan {
  let text = "";
  for (let part = 0; variables[`PLAN_${part}`] !== undefined; part++) text += variables[`PLAN_${part}`];
  return JSON.parse(Buffer.from(text, "base64").toString()) as Plan;
}

/** The first version of Landlock with each feature. */
export const SINCE_ABI = { refer: 2, truncate: 3, signalScope: 6 };
