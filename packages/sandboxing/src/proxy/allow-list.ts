import { isIP } from "node:net";
import { UserError } from "@codex/protocol";
import { normalHost, withPort } from "./addresses.ts";

/** `example.com`, `example.com:8080`, `*.example.com` (below it), `**.example.com` (both) or `*`. */
class Patterns {
  readonly #exact = new Set<string>();
  readonly #hosts = new Set<string>();
  readonly #suffixes: string[] = [];

  add(pattern: string): void {
    if (pattern === "*") return void this.#suffixes.push("");
    const [, wildcard = "", rest = ""] = /^(\*{1,2}\.)?(.*)$/s.exec(pattern) ?? [];
    const [, name = rest, port] = /^([^:]+|\[.+\]):(\d{1,5})$/.exec(rest) ?? [];
    const host = normalHost(name);
    if (host === null || Number(port) > 65_535 || (wildcard && (isIP(host) || port))) {
      throw new UserError(
        `${JSON.stringify(pattern)} is not a host. Write one such as example.com, *.example.com or localhost:8080, with no scheme or path.`,
      );
    }
    if (wildcard) this.#suffixes.push(`.${host}`);
    if (wildcard === "*.") return;
    this.#hosts.add(host);
    this.#exact.add(port ? withPort(host, Number(port)) : host);
  }

  /** True if `host` stands here as itself, not under a wildcard. With no port given, any counts. */
  names(host: string, port?: number): boolean {
    if (port === undefined) return this.#hosts.has(host);
    return this.#exact.has(host) || this.#exact.has(withPort(host, port));
  }

  matches(host: string, port: number): boolean {
    return this.names(host, port) || this.#suffixes.some((suffix) => host.endsWith(suffix));
  }
}

/**
 * A confinement's `allowedDomains`. A mark before an entry says more: `!` denies the host, `?` has the user asked
 * though another entry allows it, and `+` lets the name lead into a private network.
 */
export class AllowList {
  readonly allowed = new Patterns();
  readonly denied = new Patterns();
  readonly asked = new Patterns();
  readonly mayBePrivate = new Patterns();

  /** Throws a `UserError` for an entry that is no host. */
  constructor(entries: string[]) {
    for (const entry of entries.map((each) => each.trim())) {
      const pattern = entry.replace(/^[!?+]/, "");
      if (entry.startsWith("!")) this.denied.add(pattern);
      else if (entry.startsWith("?")) this.asked.add(pattern);
      else this.allowed.add(pattern);
      if (entry.startsWith("+")) this.mayBePrivate.add(pattern);
    }
  }
}

/** The patterns among `entries` that allow something, without their marks. */
export function allowingEntries(entries: string[] = []): string[] {
  return entries.filter((entry) => !/^[!?]/.test(entry)).map((entry) => entry.replace(/^\+/, ""));
}

/** Throws a `UserError` for an entry that is no host. */
export function checkHostEntries(entries: string[]): void {
  const patterns = new Patterns();
  for (const entry of entries) patterns.add(entry.trim().replace(/^[!?+]/, ""));
}
