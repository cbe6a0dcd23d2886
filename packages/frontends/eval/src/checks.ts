// Each function gives the ways in which a run fell short.
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type AppServerClient, matchesInTime } from "@codex/app-server-client";
import { decodeText, errorMessage, newId } from "@codex/protocol";
import type { Observation } from "./agent.ts";
import { isSameType, type Scenario } from "./scenario.ts";
import { writeFiles } from "./workspace.ts";

type Expected = Scenario["expected"];

const COMMAND_TIMEOUT_MS = 300_000;
const MAX_FILE_BYTES = 64 * 1024 * 1024;

function textFaults(what: string, text: string, wanted: string[], unwanted: string[] = []): string[] {
  return [
    ...wanted.filter((part) => !text.includes(part)).map((part) => `${what} lacks ${JSON.stringify(part)}.`),
    ...unwanted.filter((part) => text.includes(part)).map((part) => `${what} has ${JSON.stringify(part)}.`),
  ];
}

function replyFaults({ assistant_matches_regex: regex, ...expected }: Expected, { reply }: Observation): string[] {
  const faults = textFaults("The reply", reply, expected.assistant_contains, expected.assistant_not_contains);
  try {
    const isMatch = regex === undefined || matchesInTime(new RegExp(regex), reply);
    return isMatch ? faults : [...faults, `The reply does not match /${regex}/.`];
  } catch (error) {
    return [...faults, errorMessage(error)];
  }
}

function eventFaults(
  { event_types: wanted, forbidden_event_types: forbidden }: Expected,
  { itemTypes }: Observation,
): string[] {
  if (!itemTypes) return wanted.length + forbidden.length > 0 ? ["This agent reports no events to check."] : [];
  const happened = (type: string): boolean => itemTypes.some((each) => isSameType(each, type));
  return [
    ...wanted.filter((type) => !happened(type)).map((type) => `There was no ${type}.`),
    ...forbidden.filter(happened).map((type) => `There was a ${type}.`),
  ];
}

function limitFaults(expected: Expected, { toolCalls, maxInputTokens }: Observation, elapsedMs: number): string[] {
  const measured = {
    min_tool_invocations: toolCalls?.made,
    max_tool_failures: toolCalls?.failed,
    max_elapsed_ms: elapsedMs,
    max_context_input_tokens: maxInputTokens,
  };
  return Object.entries(measured).flatMap(([key, value]) => {
    const limit = expected[key as keyof typeof measured];
    if (limit === undefined) return [];
    if (value == null) return [`This agent reports nothing to check ${key} against.`];
    return (key.startsWith("min") ? value < limit : value > limit)
      ? [`${key} is ${limit}, and the run had ${value}.`]
      : [];
  });
}

function orderFaults({ trajectory_actions: wanted }: Expected, { actions }: Observation): string[] {
  if (wanted.every((action, index) => actions?.[index] === action)) return [];
  return [
    actions
      ? `The calls began with [${actions.slice(0, wanted.length).join(", ")}], not [${wanted.join(", ")}].`
      : "This agent reports no calls to check.",
  ];
}

function fileFaults({ workspace_files: files }: Expected, cwd: string): string[] {
  return files.flatMap(({ path, contains, not_contains: unwanted }) => {
    const stats = lstatSync(join(cwd, path), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES)
      return [`There is no file ${path}${stats ? " that can be read" : ""}.`];
    return textFaults(path, decodeText(readFileSync(join(cwd, path))), contains, unwanted);
  });
}

async function commandFaults(
  { expected, sandbox }: Scenario,
  cwd: string,
  client: AppServerClient,
  stop: AbortSignal,
): Promise<string[]> {
  // They come only now, so that the agent can neither read nor edit them.
  writeFiles(cwd, expected.judge_files);
  const permissionProfile = sandbox === "danger-full-access" ? ":danger-full-access" : ":workspace";
  const faults: string[] = [];
  for (const { command, exit_code: wanted, stdout_contains: parts } of expected.post_run_commands) {
    stop.throwIfAborted();
    const processId = newId();
    // It fails only if the command has just ended by itself.
    const terminate = (): void => void client.request("command/exec/terminate", { processId }).catch(() => {});
    stop.addEventListener("abort", terminate);
    const params = { command: ["sh", "-c", command], processId, cwd, permissionProfile, timeoutMs: COMMAND_TIMEOUT_MS };
    const { exitCode, stdout, stderr } = await client
      .request("command/exec", params)
      .finally(() => stop.removeEventListener("abort", terminate));
    stop.throwIfAborted();
    if (exitCode !== wanted)
      faults.push(
        `${command} exited with ${exitCode}, not ${wanted}.\n${(stdout + stderr).trim().slice(-1500)}`.trim(),
      );
    faults.push(...textFaults(`The output of ${command}`, stdout, parts));
  }
  return faults;
}

export interface FinishedRun {
  scenario: Scenario;
  cwd: string;
  seen: Observation;
  elapsedMs: number;
}

/** Throws if `stop` cuts the commands off, since the run has then not been judged. */
export async function failuresOf(
  { scenario, cwd, seen, elapsedMs }: FinishedRun,
  client: AppServerClient,
  stop: AbortSignal,
): Promise<string[]> {
  const { expected } = scenario;
  return [
    ...(seen.error === null ? [] : [`The agent failed. ${seen.error}`.trim()]),
    ...replyFaults(expected, seen),
    ...eventFaults(expected, seen),
    ...limitFaults(expected, seen, elapsedMs),
    ...orderFaults(expected, seen),
    ...fileFaults(expected, cwd),
    ...(await commandFaults(scenario, cwd, client, stop)),
  ];
}
