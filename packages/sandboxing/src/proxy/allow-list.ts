import { BlockList, isIP } from "node:net";
import { lazy, UserError } from "@codex/protocol";

/** Ranges that lead to this machine or its own networks, or that can wrap an address which does. */
const LOCAL_RANGES = [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.168.0.0/16",
  "198.18.0.0/15",
  "224.0.0.0/3",
  "::/96",
  "64:ff9b::/32",
  "2001::/32",
  "2002::/16",
  "fc00::/7",
  "fe80::/9",
  "ff00::/8",
];
const LOOPBACK = ["127.0.0.1", "::1"];

const localRanges = lazy(() => {
  const ranges = new BlockList();
  for (const range of LOCAL_RANGES) {
    const [address = "", prefix] = range.split("/");
    ranges.addSubnet(address, Number(prefix), familyOf(address));
  }
  return ranges;
});

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}

export function isLocalAddress(address: string): boolean {
  return localRanges().check(address, familyOf(address));
}

/** One spelling for each host: lower case, ASCII, no final dot, and addresses in their usual form. Null if it is none. */
export function normalHost(host: string): string | null {
  const bare = host.replace(/^\[(.*)\]$/, "$1");
  const isV6 = isIP(bare) === 6;
  if (!isV6 && /[\s/\\:@?#*%]/.test(bare)) return null;
  const url = `http://${isV6 ? `[${bare}]` : bare}`;
  if (!URL.canParse(url)) return null;
  const { hostname } = new URL(url);
  if (isV6) return hostname.slice(1, -1);
  return /^[\w-]+(\.[\w-]+)*\.?$/.test(hostname) ? hostname.replace(/\.$/, "") : null;
}

/** The hosts that commands may reach: `example.com`, `*.example.com` (below it), `**.example.com` (both) or `*`.
 * A leading `!` takes hosts out again. */
export class AllowList {
  readonly #hosts = new Set<string>();
  readonly #suffixes: string[] = [];
  readonly #denied: AllowList | null;

  constructor(patterns: string[]) {
    const denied = patterns.filter((pattern) => pattern.startsWith("!"));
    this.#denied = denied.length > 0 ? new AllowList(denied.map((pattern) => pattern.slice(1))) : null;
    for (const pattern of patterns) if (!denied.includes(pattern)) this.#add(pattern.trim());
  }

  /** Takes a normal host. */
  allowsHost(host: string): boolean {
    if (this.#denied?.allowsHost(host)) return false;
    return this.#hosts.has(host) || this.#suffixes.some((suffix) => host.endsWith(suffix));
  }

  /** Whoever owns a name can point it anywhere, so a local address must itself be listed. */
  allowsAddress(host: string, address: string): boolean {
    if (!isLocalAddress(address) || this.names(normalHost(address) ?? address)) return true;
    return host === "localhost" && this.names(host) && LOOPBACK.includes(address);
  }

  /** True if `host` is listed as itself, not by a wildcard. */
  names(host: string): boolean {
    return this.#hosts.has(host);
  }

  #add(pattern: string): void {
    if (pattern === "*") {
      this.#suffixes.push("");
      return;
    }
    const wildcard = /^\*{1,2}\./.exec(pattern)?.[0] ?? "";
    const host = normalHost(pattern.slice(wildcard.length));
    if (host === null || (wildcard && isIP(host))) {
      throw new UserError(
        `${JSON.stringify(pattern)} in the allowed domains is not a host. Write one such as example.com or *.example.com, with no scheme, port or path.`,
      );
    }
    if (wildcard) this.#suffixes.push(`.${host}`);
    if (wildcard !== "*.") this.#hosts.add(host);
  }
}
