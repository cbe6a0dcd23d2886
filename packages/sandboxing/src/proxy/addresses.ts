import { BlockList, isIP } from "node:net";
import { lazy } from "@codex/protocol";

/**
 * `special` covers addresses that no package mirror has: link-local and multicast ranges, and clouds' metadata
 * services.
 */
export type AddressKind = "special" | "loopback" | "private" | "public";

/** The first kind that matches counts. Ranges that can wrap another address are special. */
const RANGES: [AddressKind, string[]][] = [
  ["loopback", ["127.0.0.0/8", "::1/128"]],
  ["special", ["0.0.0.0/8", "169.254.0.0/16", "192.0.0.0/24", "224.0.0.0/3", "100.100.100.200/32"]],
  ["special", ["::/96", "64:ff9b::/32", "2001::/32", "2002::/16", "fe80::/9", "ff00::/8", "fd00:ec2::/32"]],
  ["private", ["10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16", "198.18.0.0/15", "fc00::/7"]],
];

const blockLists = lazy(() =>
  RANGES.map(([kind, ranges]) => {
    const list = new BlockList();
    for (const range of ranges) {
      const [address = "", prefix] = range.split("/");
      list.addSubnet(address, Number(prefix), familyOf(address));
    }
    return { kind, list };
  }),
);

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}

export function addressKind(address: string): AddressKind {
  return blockLists().find(({ list }) => list.check(address, familyOf(address)))?.kind ?? "public";
}

/** Judges a normalised host without a DNS look-up. */
export function hostKind(host: string): AddressKind {
  if (isIP(host)) return addressKind(host);
  return host === "localhost" ? "loopback" : "public";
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

export function withPort(host: string, port: number): string {
  return `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
}
