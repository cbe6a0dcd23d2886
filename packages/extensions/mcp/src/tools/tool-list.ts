import type { Tool } from "@codex/tools";
import type { McpServer } from "../server.ts";
import { functionName } from "./names.ts";
import { offeredTools, serverTool } from "./server-tool.ts";
import { resourceTools, waitTool } from "./shared-tools.ts";

export interface ToolListHost {
  servers: () => McpServer[];
  reportProgress: (callId: string, message: string) => void;
}

/** All MCP tools of a thread. They are built again only when a server's offer or health changes. */
export class ToolList {
  readonly #host: ToolListHost;
  #built: { from: unknown[]; tools: Tool[] } = { from: [], tools: [] };
  /** A model that was offered the tool may call it just after the server became ready. */
  #wait: Tool | null = null;

  constructor(host: ToolListHost) {
    this.#host = host;
  }

  current(): Tool[] {
    const servers = this.#host.servers();
    const from = servers.flatMap((server) => [server, server.listing, server.hasFailed]);
    const isSame =
      from.length === this.#built.from.length && from.every((each, index) => each === this.#built.from[index]);
    if (!isSame) this.#built = { from, tools: this.#build(servers) };
    return this.#built.tools;
  }

  /** Call between turns. */
  dropWaitTool(): void {
    if (this.#wait) this.#built = { from: [], tools: [] };
    this.#wait = null;
  }

  #build(servers: McpServer[]): Tool[] {
    const tools: Tool[] = [];
    const taken = new Set<string>();
    for (const server of servers) {
      for (const tool of offeredTools(server)) {
        const name = functionName(server.name, tool.name, taken);
        taken.add(name);
        tools.push(serverTool(server, tool, name, this.#host.reportProgress));
      }
    }
    if (servers.some(({ listing, hasFailed }) => listing?.hasResources && !hasFailed))
      tools.push(...resourceTools(this.#host.servers));
    const unknown = servers.filter(({ listing, isPending }) => isPending && !listing).map(({ name }) => name);
    if (unknown.length > 0) this.#wait ??= waitTool(unknown, this.#host.servers);
    return this.#wait ? [...tools, this.#wait] : tools;
  }
}
