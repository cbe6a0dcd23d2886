import { findPrograms, realPath } from "@codex/host";
import type { HostGate } from "./host-gate.ts";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "::1", "0.0.0.0"];
/** Where a user may have named their own proxy, perhaps with its login. */
const PROXY_VARIABLE = /^((\w+_)?(https?|all|ftp|grpc|socks)_proxy|(npm_config|pip|yarn)_proxy)$/i;
const JAVA_VARIABLES = ["JAVA_OPTS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"];
const JAVA_PROXY_OPTION = /(^|\s)-D(https?\.(proxy\w+|nonProxyHosts)|socksProxy\w+)=("[^"]*"|'[^']*'|\S)*/g;

/** Checks for a newer version would have the user asked about a host that no work needs. */
const NO_UPDATE_CHECKS = { npm_config_update_notifier: "false", PIP_DISABLE_PIP_VERSION_CHECK: "1" };
/** pnpm takes a refusal for a passing fault, and would wait 70 s between its attempts. */
const SHORT_WAITS = Object.fromEntries(
  ["npm", "pnpm"].flatMap((tool) =>
    ["min", "max"].map((bound) => [`${tool}_config_fetch_retry_${bound}timeout`, "500"]),
  ),
);
/** These tools retry too. Where a user can be asked, their retries keep a command alive until the answer comes. */
const FEW_RETRIES = { PIP_RETRIES: "1", CARGO_NET_RETRY: "0", UV_HTTP_RETRIES: "0" };

/** The JVM ignores the usual variables. `JAVA_TOOL_OPTIONS` would reach every JVM, but each would print a line about it. */
function javaVariables(port: number, direct: string[], env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const own = (name: string): string => env[name]?.replaceAll(JAVA_PROXY_OPTION, "") ?? "";
  const options = [
    ...["http", "https"].map((scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`),
    // Left alone, the JVM keeps loopback from the proxy.
    ...(direct.length < LOOPBACK_NAMES.length ? ["-Dhttp.nonProxyHosts="] : []),
  ].join(" ");
  const resolver =
    "-Daether.connector.http.useSystemProperties=true -Daether.transport.apache.useSystemProperties=true";
  return {
    ...Object.fromEntries(JAVA_VARIABLES.filter((name) => env[name]).map((name) => [name, own(name)])),
    MAVEN_OPTS: `${own("MAVEN_OPTS")} ${options} ${resolver}`.trim(),
    GRADLE_OPTS: `${own("GRADLE_OPTS")} ${options}`.trim(),
    SBT_OPTS: `${own("SBT_OPTS")} ${options}`.trim(),
  };
}

/** Node 22 warns of `NODE_USE_ENV_PROXY` at each start. Before 20.11 the option against that is an error. */
function nodeVariables({ PATH = "", NODE_OPTIONS = "" }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const [node] = process.versions.node.startsWith("22.") ? findPrograms("node", PATH) : [];
  if (!node || realPath(node) !== process.execPath) return { NODE_USE_ENV_PROXY: "1" };
  return { NODE_USE_ENV_PROXY: "1", NODE_OPTIONS: `${NODE_OPTIONS} --disable-warning=UNDICI-EHPA`.trim() };
}

/** What a command gets on top of `env`, so that its programs use the proxy at `port`. */
export function proxyVariables(port: number, gate: HostGate, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const url = `http://127.0.0.1:${port}`;
  // Loopback means the sandbox's own, unless the policy names the machine's.
  const direct = LOOPBACK_NAMES.filter((name) => !gate.names(name));
  const lowerCase = { http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: direct.join(",") };
  const upperCase = Object.entries(lowerCase).map(([name, value]) => [name.toUpperCase(), value] as const);
  const defaults = Object.entries({ ...NO_UPDATE_CHECKS, ...SHORT_WAITS, ...(!gate.approver?.mayAsk && FEW_RETRIES) });
  const inherited = Object.keys(env).filter((name) => PROXY_VARIABLE.test(name));
  return {
    ...Object.fromEntries(defaults.filter(([name]) => env[name] === undefined)),
    ...Object.fromEntries(inherited.map((name) => [name, url])),
    ...lowerCase,
    ...Object.fromEntries(upperCase),
    // These go before a proxy in the tool's own config, which is out of reach. Yarn 2 and later read no others.
    npm_config_proxy: url,
    npm_config_https_proxy: url,
    YARN_HTTP_PROXY: url,
    YARN_HTTPS_PROXY: url,
    CARGO_HTTP_PROXY: url,
    ...javaVariables(port, direct, env),
    ...nodeVariables(env),
  };
}
