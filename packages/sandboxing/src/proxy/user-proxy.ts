// The proxy that the user's own variables name. Its login is added here, so it never enters the sandbox.
import { request } from "node:http";
import type { Socket } from "node:net";
import { unescape } from "node:querystring";
import { proxyFor } from "@codex/host";
import { hostKind, withPort } from "./addresses.ts";
import type { HostRequest } from "./host-gate.ts";
import { Refusal } from "./refusal.ts";

export interface UserProxy {
  host: string;
  port: number;
  isSecure: boolean;
  /** For each request to it. */
  headers: Record<string, string>;
}

/** Null where the host is reached directly. */
export function userProxyFor({ host, port, protocol }: HostRequest): UserProxy | null {
  const address = hostKind(host) === "loopback" ? null : proxyFor(new URL(`${protocol}://${withPort(host, port)}`));
  if (!address) return null;
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new Refusal(
      502,
      "The user's proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY must be an http:// or https:// address.",
    );
  const url = new URL(address);
  const isSecure = url.protocol === "https:";
  const login = Buffer.from(`${unescape(url.username)}:${unescape(url.password)}`).toString("base64");
  return {
    host: url.hostname.replace(/^\[(.*)\]$/, "$1"),
    port: Number(url.port || (isSecure ? 443 : 80)),
    isSecure,
    headers: url.username || url.password ? { "proxy-authorization": `Basic ${login}` } : {},
  };
}

export function proxyRefusal(status: number, host: string): Refusal {
  const advice = "The user can check HTTPS_PROXY and its login, or list the host in NO_PROXY.";
  return new Refusal(status >= 500 ? 502 : 403, `The user's own proxy answered ${status} for ${host}. ${advice}`);
}

/** Turns `socket`, a connection to the proxy, into one to the host. */
export function tunnelThrough(proxy: UserProxy, socket: Socket, { host, port }: HostRequest): Promise<void> {
  const path = withPort(host, port);
  const headers = { ...proxy.headers, host: path, connection: "keep-alive" };
  return new Promise((resolve, reject) => {
    request({ method: "CONNECT", path, headers, createConnection: () => socket })
      .on("connect", ({ statusCode = 502 }, _, head: Buffer) => {
        if (statusCode !== 200) return reject(proxyRefusal(statusCode, host));
        socket.unshift(head);
        resolve();
      })
      .on("error", reject)
      .end();
  });
}
