// How a request leaves the machine: through which proxy, trusting which certificates.
import type { Agent } from "node:http";
import { fileErrorReason, UserError } from "@codex/protocol";
import { getProxyForUrl } from "proxy-from-env";
import { readRegularFile } from "../files/regular-file.ts";

/** `NODE_EXTRA_CA_CERTS` is last: Node reads it by itself, but not once a request lists its own certificates. */
const CA_VARIABLES = ["CODEX_CA_CERTIFICATE", "SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"];

const SECURE_PROXY_VARIABLES = ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];

const agents = new Map<string, Promise<Agent>>();

function isLoopback({ hostname }: URL): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(\.\d+){3}$/.test(hostname);
}

/** The proxy that the usual variables name for `url`. This machine is always reached directly. */
export function proxyFor(url: URL): string | null {
  const proxy = isLoopback(url) ? "" : getProxyForUrl(url.href);
  // The library gives a bare `host:port` the scheme of the target. For curl and others it means plain HTTP.
  const address = proxy.replace(/^https:\/\//, "");
  const isBare = address !== proxy && SECURE_PROXY_VARIABLES.some((variable) => process.env[variable] === address);
  return isBare ? `http://${address}` : proxy || null;
}

function readCertificates(variable: string): string[] {
  const path = process.env[variable];
  if (!path) return [];
  try {
    const text = readRegularFile(path).toString();
    if (!text.includes("CERTIFICATE-----")) throw new Error("it holds no PEM certificate");
    return [text];
  } catch (error) {
    if (variable === "NODE_EXTRA_CA_CERTS") return []; // Node has already warned about it.
    throw new UserError(`Cannot read ${path}: ${fileErrorReason(error)}. Correct or unset ${variable}.`);
  }
}

/** The certificates to trust, or undefined where Node's defaults are all of them. */
export async function trustedCertificates(): Promise<string[] | undefined> {
  if (!process.env.CODEX_CA_CERTIFICATE && !process.env.SSL_CERT_FILE) return undefined;
  const { rootCertificates } = await import("node:tls");
  return [...rootCertificates, ...CA_VARIABLES.flatMap(readCertificates)];
}

async function createAgent(secure: boolean, proxy: string | null): Promise<Agent> {
  if (proxy === null) {
    const { Agent } = secure ? await import("node:https") : await import("node:http");
    return new Agent({ keepAlive: true });
  }
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) {
    throw new UserError("The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY must be an http:// or https:// address.");
  }
  const options = { keepAlive: true, ca: await trustedCertificates() };
  if (secure) {
    const { HttpsProxyAgent } = await import("https-proxy-agent");
    return new HttpsProxyAgent(proxy, options);
  }
  const { HttpProxyAgent } = await import("http-proxy-agent");
  return new HttpProxyAgent(proxy, options);
}

export interface Route {
  agent: Agent;
  ca: string[] | undefined;
}

/** Request options for an http: or https: URL. Agents keep their sockets open between requests. */
export async function routeTo(url: URL, ownProxy?: string): Promise<Route> {
  const secure = url.protocol === "https:";
  // Such a proxy lasts for one call, so its agent is not kept.
  if (ownProxy) return { agent: await createAgent(secure, ownProxy), ca: await trustedCertificates() };
  const proxy = proxyFor(url);
  const key = `${url.protocol}${proxy}`;
  const agent = agents.get(key) ?? createAgent(secure, proxy);
  agents.set(key, agent);
  // The user may put right a certificate file that could not be read.
  agent.catch(() => agents.delete(key));
  return { agent: await agent, ca: secure ? await trustedCertificates() : undefined };
}
