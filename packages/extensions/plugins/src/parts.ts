// The parts of a plugin that are read here. A broken entry is named in `problems`, and the others are kept.
import { basename } from "node:path";
import { faultOfUnset, isInside, pathInside, pathsIn, readJsonFile, withVariables } from "@codex/config";
import type { Contribution } from "@codex/extension";
import { explainIssues, errorMessage, type Infer, isRecord, lazy } from "@codex/protocol";
import * as z from "zod";
import type { Plugin } from "./manifest.ts";

const Texts = lazy(() => z.record(z.string(), z.string()));
const Server = lazy(() =>
  z
    .looseObject({
      command: z.string().optional(),
      args: z.array(z.string()).optional(),
      cwd: z.string().optional(),
      env: Texts().optional(),
      url: z.string().optional(),
      headers: Texts().optional(),
    })
    .refine(({ command, url }) => Boolean(command) !== Boolean(url), "expected either a command or a url"),
);
export type Server = Infer<typeof Server>;

const ToolEntry = lazy(() =>
  z.object({
    name: z.string().regex(/^[\w-]{1,40}$/, 'expected up to 40 letters, digits, "-" and "_"'),
    description: z.string(),
    command: z.string().min(1),
    parameters: z.record(z.string(), z.unknown()).default({}),
    timeout: z.coerce.number().positive().default(60),
  }),
);
export type ToolEntry = Infer<typeof ToolEntry> & { variables: Record<string, string> };

function attempt(what: string, problems: string[], read: () => void): void {
  try {
    read();
  } catch (error) {
    problems.push(`${what} is not used: ${error instanceof z.ZodError ? explainIssues(error) : errorMessage(error)}`);
  }
}

/** The entries stand under `key`, or else at the top. */
function contentOf({ path, inline }: Contribution, key: string): unknown {
  const document = inline ?? readJsonFile(path, z.unknown());
  return isRecord(document) && key in document ? document[key] : document;
}

function inConfigShape(written: Server, { root, path, variables }: Contribution, usersEnv?: NodeJS.ProcessEnv): Server {
  const unset = new Set<string>();
  const { type: _type, headers, ...filled } = withVariables(written, { ...usersEnv, ...variables }, unset);
  const server = { ...filled, ...faultOfUnset(unset, written.env) };
  // The servers of the Agent Plugins format run in their plugin's folder.
  const { command, args = [], cwd = basename(path) === "mcp.json" ? "." : undefined, env = {} } = server;
  if (command === undefined) return { ...server, ...(headers && { http_headers: headers }) };
  return {
    ...server,
    command: /^\.\.?\//.test(command) ? pathInside(root, command) : command,
    args,
    env: { ...variables, ...env },
    ...(cwd !== undefined && { cwd: pathInside(root, cwd) }),
  };
}

/** By name, as `[mcp_servers]` would have them. Without `env`, the user's variables stay as `${VAR}`, and can be shown. */
export function serversOf({ parts }: Plugin, problems: string[], env?: NodeJS.ProcessEnv): Record<string, Server> {
  const servers = new Map<string, Server>();
  for (const part of parts.mcp) {
    attempt(part.path, problems, () => {
      for (const [name, entry] of Object.entries(
        z.record(z.string(), z.unknown()).parse(contentOf(part, "mcpServers")),
      )) {
        attempt(`Its MCP server ${name}`, problems, () =>
          servers.set(name, inConfigShape(Server().parse(entry), part, env)),
        );
      }
    });
  }
  return Object.fromEntries(servers);
}

export function toolsOf({ parts }: Plugin, problems: string[]): ToolEntry[] {
  const tools: ToolEntry[] = [];
  for (const part of parts.tools) {
    attempt(part.path, problems, () => {
      for (const [index, entry] of [contentOf(part, "tools")].flat().entries()) {
        const name = isRecord(entry) && typeof entry.name === "string" ? entry.name : index + 1;
        attempt(`Its tool ${name}`, problems, () =>
          tools.push({ ...ToolEntry().parse(entry), variables: part.variables }),
        );
      }
    });
  }
  return tools;
}

export function agentFilesOf({ parts, root }: Plugin): string[] {
  return parts.agents
    .flatMap(({ path }) => pathsIn(path))
    .filter((path) => /\.md$/i.test(path) && isInside(root, path));
}
