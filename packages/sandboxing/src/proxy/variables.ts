import type { HostGate } from "./host-gate.ts";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "::1"];

/** What a command gets on top of `_env`, so that its programs use the proxy at `port`. */
export function proxyVariables(port: number, gate: HostGate, _env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const url = `http://127.0.0.1:${port}`;
  // Loopback means the sandbox's own, unless the list names the machine's.
  const direct = LOOPBACK_NAMES.filter((name) => !gate.list.names(name)).join(",");
  const lowerCase = { http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: direct };
  const upperCase = Object.entries(lowerCase).map(([name, value]) => [name.toUpperCase(), value] as const);
  return { ...lowerCase, ...Object.fromEntries(upperCase), NODE_USE_ENV_PROXY: "1" };
}
