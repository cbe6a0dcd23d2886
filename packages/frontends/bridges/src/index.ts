import type { BridgeOptions } from "./bridge.ts";

export type { BridgeOptions };

/** Each loads only its own bridge, and resolves when that has ended. */
export const bridges = {
  proto: async (options: BridgeOptions): Promise<void> => (await import("./proto/run.ts")).runProto(options),
  acp: async (options: BridgeOptions): Promise<void> => (await import("./acp/run.ts")).runAcp(options),
  "mcp-server": async (options: BridgeOptions): Promise<void> => (await import("./mcp/run.ts")).runMcpServer(options),
};
