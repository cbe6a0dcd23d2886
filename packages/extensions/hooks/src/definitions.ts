// From a table of events, as hooks.json and config.toml hold it, to hooks.
import { sha256Hex } from "@codex/host";
import {
  explainIssues,
  errorMessage,
  type HookEventName,
  type HookMetadata,
  type Infer,
  isRecord,
  lazy,
  toSnakeCase,
} from "@codex/protocol";
import * as z from "zod";
import { eventNamed, EVENTS, matcherPattern, titleOf } from "./events.ts";

const TIMEOUT_SECONDS = { usual: 600, parting: 1, mostWhenParting: 3 };
const SETTINGS_BESIDE_EVENTS = ["state", "managed_dir", "windows_managed_dir"];

const Group = lazy(() => z.object({ matcher: z.string().nullish(), hooks: z.array(z.unknown()) }));
const Handler = lazy(() =>
  z.object({
    type: z.literal("command", 'only "command" hooks are run'),
    command: z.string().regex(/\S/, "expected a command"),
    timeout: z.union([z.number(), z.string()]).transform(Number).pipe(z.number().nonnegative()).nullish(),
    async: z.boolean().nullish(),
    statusMessage: z.string().nullish(),
    onFailure: z.enum(["continue", "block"]).nullish(),
    additionalContextLimit: z.number().int().nonnegative().nullish(),
  }),
);

export interface HookSource extends Pick<HookMetadata, "source" | "sourcePath" | "pluginId"> {
  /** How the keys of its hooks begin. */
  keyPrefix: string;
  variables: Record<string, string>;
  events: unknown;
  /** Its hooks get calls in Claude Code's names and fields. */
  isForClaude?: boolean;
  /** The version of the file that counts, where that may not be the one at `sourcePath`. */
  readFrom?: string;
}

export interface HookDefinition extends Omit<HookMetadata, "displayOrder" | "enabled" | "trustStatus"> {
  pattern: RegExp;
  blocksOnFailure: boolean;
  isForClaude: boolean;
  variables: Record<string, string>;
}

function timeoutOf(event: HookEventName, written: number | null | undefined): number {
  if (!EVENTS[event].runsAtExit) return Math.max(written ?? TIMEOUT_SECONDS.usual, 1);
  return Math.min(Math.max(written ?? TIMEOUT_SECONDS.parting, 1), TIMEOUT_SECONDS.mostWhenParting);
}

/** Codex CLI's form, with keys in alphabetical order, so that trust given in either program holds in both. */
function hashOf(event: HookEventName, matcher: string | null, handler: Infer<typeof Handler>): string {
  const hook = {
    additionalContextLimit: handler.additionalContextLimit ?? undefined,
    async: handler.async ?? false,
    command: handler.command,
    onFailure: handler.onFailure ?? undefined,
    statusMessage: handler.statusMessage ?? undefined,
    timeout: timeoutOf(event, handler.timeout),
    type: handler.type,
  };
  const identity = { event_name: toSnakeCase(event), hooks: [hook], matcher: matcher ?? undefined };
  return `sha256:${sha256Hex(JSON.stringify(identity))}`;
}

function unusedKeys(handler: unknown): string[] {
  const known = [...Object.keys(Handler().shape), "commandWindows", "command_windows"];
  return Object.keys(isRecord(handler) ? handler : {}).filter((key) => !known.includes(key));
}

interface Place {
  origin: HookSource;
  eventName: HookEventName;
  key: string;
  matcher: string | null;
}

function define({ origin, eventName, key, matcher }: Place, written: unknown): HookDefinition {
  const handler = Handler().parse(written);
  const { source, sourcePath, pluginId, variables } = origin;
  return {
    key,
    eventName,
    handlerType: "command",
    command: handler.command,
    async: (handler.async ?? false) && !EVENTS[eventName].runsAtExit,
    matcher,
    pattern: matcherPattern(matcher),
    timeoutSec: timeoutOf(eventName, handler.timeout),
    statusMessage: handler.statusMessage ?? null,
    additionalContextLimit: handler.additionalContextLimit ?? null,
    isForClaude: origin.isForClaude ?? false,
    blocksOnFailure: handler.onFailure === "block",
    source,
    sourcePath,
    pluginId,
    variables,
    environmentId: null,
    isManaged: source === "system",
    currentHash: hashOf(eventName, matcher, handler),
  };
}

/** What cannot be used is named in `warnings`, and the rest is kept. */
export function readDefinitions(origin: HookSource, warnings: string[]): HookDefinition[] {
  const hooks: HookDefinition[] = [];
  const attempt = (what: string, read: () => void): void => {
    try {
      read();
    } catch (error) {
      const reason = error instanceof z.ZodError ? explainIssues(error) : errorMessage(error);
      warnings.push(`${what} in ${origin.sourcePath} is not run: ${reason}.`);
    }
  };
  const readGroup = (eventName: HookEventName, written: unknown, index: number): void => {
    const group = Group().parse(written);
    const matcher = EVENTS[eventName].ignoresMatcher ? null : (group.matcher ?? null);
    for (const [position, handler] of group.hooks.entries()) {
      const key = `${origin.keyPrefix}:${toSnakeCase(eventName)}:${index}:${position}`;
      attempt(`Hook ${index + 1}.${position + 1} of ${titleOf(eventName)}`, () => {
        hooks.push(define({ origin, eventName, key, matcher }, handler));
        const unused = unusedKeys(handler).join(", ");
        if (unused)
          warnings.push(
            `These keys of a ${titleOf(eventName)} hook in ${origin.sourcePath} have no effect: ${unused}.`,
          );
      });
    }
  };

  if (!isRecord(origin.events))
    warnings.push(`The hooks in ${origin.sourcePath} are not run: expected a table of events.`);
  for (const [name, groups] of Object.entries(isRecord(origin.events) ? origin.events : {})) {
    if (SETTINGS_BESIDE_EVENTS.includes(name)) continue;
    const event = eventNamed(name);
    if (!event)
      warnings.push(
        `"${name}" in ${origin.sourcePath} is not an event${origin.isForClaude ? " that codex has" : ""}, so its hooks are not run.`,
      );
    else {
      for (const [index, group] of [groups].flat().entries()) {
        attempt(`Entry ${index + 1} of ${titleOf(event)}`, () => readGroup(event, group, index));
      }
    }
  }
  return hooks;
}
