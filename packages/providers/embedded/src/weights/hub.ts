// The Hugging Face hub's HTTP interface: a repository's list of files, and the bytes of one.
import type { IncomingMessage } from "node:http";
import { readBody, sendRequest } from "@codex/host";
import { adviceOn, errorMessage, lazy, Timeout, UserError } from "@codex/protocol";
import * as z from "zod";
import { parseChecked } from "../files.ts";
import { isSafePath } from "./hub-name.ts";

const MAX_REDIRECTS = 8;
const MAX_LISTING_PAGES = 20;
const MAX_LISTING_BYTES = 8 << 20;
const IDLE_TIMEOUT_MS = 120_000;

const Listing = lazy(() =>
  z.array(
    z.object({
      type: z.string(),
      path: z.string(),
      size: z.int().nonnegative().default(0),
      lfs: z.object({ oid: z.string().regex(/^[\da-f]{64}$/) }).nullish(),
    }),
  ),
);

export interface HubFile {
  repo: string;
  path: string;
  size: number;
  /** The hub gives it for large files. */
  sha256: string | undefined;
}

/** This model cannot be had here, though another might. */
export class UnavailableError extends UserError {
  readonly reason: string;

  constructor(name: string, reason: string, remedy: string) {
    super(`Cannot fetch ${name}: ${reason}. ${remedy}`);
    this.reason = reason;
  }
}

/** A fault of the network or the server, which another attempt may get past. */
export class TransferError extends UserError {}

export class Hub {
  readonly #endpoint: URL;
  readonly #token: string | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    const endpoint = `${(env.HF_ENDPOINT?.trim() || "https://huggingface.co").replace(/\/+$/, "")}/`;
    if (!/^https?:\/\//i.test(endpoint) || !URL.canParse(endpoint)) {
      throw new UserError("HF_ENDPOINT must be a URL that starts with http:// or https://. Correct or unset it.");
    }
    this.#endpoint = new URL(endpoint);
    this.#token = env.HF_TOKEN?.trim() || undefined;
  }

  get host(): string {
    return this.#endpoint.host;
  }

  async listFiles(repo: string, signal: AbortSignal): Promise<HubFile[]> {
    const files: HubFile[] = [];
    let url: URL | undefined = new URL(`api/models/${repo}/tree/main?recursive=true`, this.#endpoint);
    for (let page = 0; url && page < MAX_LISTING_PAGES; page++) {
      const response = await this.#get(url, repo, {}, signal);
      const body = await readBody(response, MAX_LISTING_BYTES).catch((error: unknown) => {
        throw this.#unreachable(error);
      });
      const entries = parseChecked(body, Listing(), `The file list from ${this.host}`, "Check HF_ENDPOINT.");
      for (const { type, path, size, lfs } of entries) {
        if (type === "file" && isSafePath(path)) files.push({ repo, path, size, sha256: lfs?.oid });
      }
      const next = /<([^<>]+)>; *rel="next"/.exec(String(response.headers.link))?.[1];
      url = next === undefined ? undefined : new URL(next, url);
    }
    return files;
  }

  /** Asks for the file from `offset` on. A server may send all of it instead, with status 200. */
  openFile({ repo, path }: HubFile, offset: number, signal: AbortSignal): Promise<IncomingMessage> {
    const url = new URL(`${repo}/resolve/main/${path.split("/").map(encodeURIComponent).join("/")}`, this.#endpoint);
    return this.#get(url, repo, offset > 0 ? { range: `bytes=${offset}-` } : {}, signal);
  }

  async #get(start: URL, repo: string, headers: Record<string, string>, signal: AbortSignal): Promise<IncomingMessage> {
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      // Large files are served by other hosts, which must not see the token.
      const isTrusted = this.#token !== undefined && url.origin === this.#endpoint.origin;
      const allHeaders = isTrusted ? { ...headers, authorization: `Bearer ${this.#token}` } : headers;
      const response = await this.#send(url, allHeaders, signal);
      const status = response.statusCode ?? 0;
      if (status === 200 || status === 206) return response;
      response.destroy();
      const { location } = response.headers;
      if (status >= 400 || location === undefined) throw refusal(repo, url.host, status);
      url = new URL(location, url);
    }
    throw new UserError(`Cannot fetch ${repo}: ${this.host} redirects without end. Check HF_ENDPOINT and any proxy.`);
  }

  async #send(url: URL, headers: Record<string, string>, signal: AbortSignal): Promise<IncomingMessage> {
    const silence = new AbortController();
    const timer = new Timeout(() => silence.abort(), IDLE_TIMEOUT_MS);
    try {
      const response = await sendRequest(url, { headers, signal: AbortSignal.any([signal, silence.signal]) });
      return response.setTimeout(IDLE_TIMEOUT_MS, () => response.destroy(new Error("the server went silent")));
    } catch (error) {
      if (error instanceof UserError || signal.aborted) throw error;
      throw this.#unreachable(silence.signal.aborted ? "it did not answer" : error, url.host);
    } finally {
      timer.clear();
    }
  }

  #unreachable(cause: unknown, host = this.host): TransferError {
    return new TransferError(
      `Cannot reach ${host} for the model's weights (${errorMessage(cause) || "the connection failed"}). ` +
        adviceOn("localWeights"),
    );
  }
}

function refusal(repo: string, host: string, status: number): UserError {
  const reason = `${host} answered ${status}`;
  if (status >= 500 || status === 408 || status === 429) {
    return new TransferError(`Cannot fetch ${repo}: ${reason}. Try again later.`);
  }
  return new UnavailableError(repo, reason, "Check the name. A private or gated model needs HF_TOKEN.");
}
