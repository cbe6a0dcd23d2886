import { relative } from "node:path";
import { isWithin, readTextOrEmpty, realPath } from "@codex/host";
import { type CallContext, isVisible, resolveToolPath, ToolError, truncateMiddle } from "@codex/tools";
import { Evaluated, type Frame, Scopes, Stack, Variables } from "./replies.ts";
import type { DebugSession } from "./session.ts";

const MAX_FRAMES = 50;
const MAX_VARIABLES = { atAStop: 20, onRequest: 200 };
const MAX_VALUE_BYTES = 300;
const MAX_SOURCE_BYTES = 2 * 1024 * 1024;

function sourceLine(path: string, line: number): string {
  // Libraries name the sources that they were built from, which may not be here.
  const lines = readTextOrEmpty(path, MAX_SOURCE_BYTES).split("\n");
  return truncateMiddle(lines[line - 1]?.trim() ?? "", MAX_VALUE_BYTES);
}

function withReference(value: string, reference: number | null | undefined): string {
  return reference ? `${value} [reference ${reference}]` : value;
}

/** Puts the state of a stopped program into words, for one call. */
export class Inspector {
  readonly #session: DebugSession;
  readonly #context: CallContext;

  constructor(session: DebugSession, context: CallContext) {
    this.#session = session;
    this.#context = context;
  }

  async whereStopped(): Promise<string> {
    const { reason, text, description } = this.#session.stop ?? {};
    const why = [...new Set([reason, text, description])].filter(Boolean).join(": ");
    const [top] = await this.#frames();
    if (!top) return `Stopped (${why}).`;
    const heading = `Stopped (${why}) in ${this.#describe(top)}`;
    if (this.#isHidden(top)) return heading;
    return `${heading}\n${await this.#locals(top, MAX_VARIABLES.atAStop)}`;
  }

  async stack(): Promise<string> {
    const frames = await this.#frames();
    const rows = frames.slice(0, MAX_FRAMES).map((frame, index) => `#${index} ${this.#describe(frame)}`);
    return [...rows, ...(frames.length > MAX_FRAMES ? ["[more frames]"] : [])].join("\n");
  }

  async variables(frame: number, reference: number | undefined): Promise<string> {
    if (reference !== undefined) return this.#members(reference, MAX_VARIABLES.onRequest);
    return this.#locals(await this.#frame(frame), MAX_VARIABLES.onRequest);
  }

  async evaluate(expression: string, frame: number): Promise<string> {
    // In the "repl" context, some adapters take the text for a command of their own.
    const args = { expression, frameId: (await this.#frame(frame)).id, context: "watch" };
    const reply = await this.#session.client.request("evaluate", args, Evaluated, this.#context.signal);
    return withReference(reply.result, reply.variablesReference);
  }

  async #frames(): Promise<Frame[]> {
    const { signal } = this.#context;
    const args = { threadId: await this.#session.threadId(signal), startFrame: 0, levels: MAX_FRAMES + 1 };
    return (await this.#session.client.request("stackTrace", args, Stack, signal)).stackFrames;
  }

  async #frame(index: number): Promise<Frame> {
    const frame = (await this.#frames())[index];
    if (!frame) throw new ToolError(`There is no frame ${index}. The stack action lists them.`);
    if (this.#isHidden(frame)) throw new ToolError(`Frame ${index} is in a hidden file. Choose another.`);
    return frame;
  }

  async #locals({ id }: Frame, limit: number): Promise<string> {
    const { scopes } = await this.#session.client.request("scopes", { frameId: id }, Scopes, this.#context.signal);
    const parts: string[] = [];
    for (const [index, { name, variablesReference }] of scopes.entries()) {
      const isNear = index === 0 || /^(locals|arguments)/i.test(name);
      if (isNear) parts.push(`${name}:\n${await this.#members(variablesReference, limit)}`);
      else if (limit === MAX_VARIABLES.onRequest) parts.push(withReference(name, variablesReference));
    }
    return parts.join("\n");
  }

  async #members(variablesReference: number, limit: number): Promise<string> {
    const { client } = this.#session;
    const { variables } = await client.request("variables", { variablesReference }, Variables, this.#context.signal);
    const rows = variables.slice(0, limit).map(({ name, value, variablesReference: reference }) => {
      return `  ${name} = ${withReference(truncateMiddle(value, MAX_VALUE_BYTES), reference)}`;
    });
    if (variables.length > limit) rows.push(`  [${variables.length - limit} more]`);
    return rows.join("\n") || "  none";
  }

  #pathOf({ source }: Frame): string | null {
    return source?.path ? resolveToolPath(this.#context.cwd, source.path) : null;
  }

  #isHidden(frame: Frame): boolean {
    const path = this.#pathOf(frame);
    return path !== null && !isVisible(this.#context, path);
  }

  #describe(frame: Frame): string {
    const path = this.#pathOf(frame);
    if (path === null) return frame.name;
    if (this.#isHidden(frame)) return "a hidden file";
    const root = realPath(this.#context.cwd);
    const shown = isWithin(root, path) ? relative(root, path) : path;
    return `${frame.name} at ${shown}:${frame.line}  ${sourceLine(path, frame.line)}`.trimEnd();
  }
}
