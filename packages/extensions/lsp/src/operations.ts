import type { LazySchema } from "@codex/protocol";
import { type CallContext, isVisible, TimedOut, ToolError, withTimeLimit } from "@codex/tools";
import { diagnosticsOf } from "./diagnostics.ts";
import { LocationFormatter, rows } from "./listing.ts";
import { type CodeSymbol, Completions, Hover, type Location, Locations, Symbols } from "./replies.ts";
import type { LanguageServer } from "./server.ts";
import { linesOf, MAX_FILE_BYTES, pathOf, readText, toPosition, uriOf } from "./text.ts";
import type { LspInput } from "./input.ts";

const WAIT_MS = 45_000;
const MAX_ROWS = 200;
const MAX_COMPLETIONS = 50;
const RUST_CAVEAT = "rust-analyzer misses many errors, such as unknown names and borrows. cargo check finds them all.";
/** In the protocol's order. */
const SYMBOL_KINDS = `file module namespace package class method property field constructor enum interface function
variable constant string number boolean array object key null member struct event operator type-parameter`.split(/\s/);

/** One call of the tool, on a server that is in sync with the disk. */
class LspQuery {
  readonly #server: LanguageServer;
  readonly #input: LspInput;
  readonly #context: CallContext;
  readonly #places: LocationFormatter;

  /** `input.path` is a real path. */
  constructor(server: LanguageServer, input: LspInput, context: CallContext) {
    this.#server = server;
    this.#input = input;
    this.#context = context;
    this.#places = new LocationFormatter(context.cwd);
  }

  async definition(): Promise<string> {
    return this.#quote(await this.#askAt("definition", Locations)) || "No definition was found.";
  }

  async references(): Promise<string> {
    const found = await this.#askAt("references", Locations, { context: { includeDeclaration: true } });
    return this.#quote(found) || "No references were found.";
  }

  async hover(): Promise<string> {
    // A server that has no definitions to give can still describe a name.
    const sources = (await this.#askAt("definition", Locations).catch(() => null)) ?? [];
    if (sources.some((source) => !this.#isVisible(source))) return "That is defined in a hidden file.";
    return (await this.#askAt("hover", Hover))?.contents.trim() || "Nothing is known about that place.";
  }

  async completion(): Promise<string> {
    const wanted = this.#input.query?.toLowerCase() ?? "";
    const items = ((await this.#askAt("completion", Completions)) ?? [])
      .filter(({ label }) => label.toLowerCase().includes(wanted))
      .toSorted((a, b) => (a.sortText ?? a.label).localeCompare(b.sortText ?? b.label));
    return rows(items, MAX_COMPLETIONS, ({ label, detail }) => `${label} ${detail ?? ""}`.trim()) || "No completions.";
  }

  async symbols(): Promise<string> {
    const textDocument = { uri: uriOf(this.#input.path) };
    return this.#outline(await this.#ask("textDocument/documentSymbol", { textDocument }, Symbols));
  }

  async workspace_symbols(): Promise<string> {
    // Some servers know the project only once they have worked on one of its files.
    await this.symbols();
    return this.#outline(await this.#ask("workspace/symbol", { query: this.#input.query ?? "" }, Symbols));
  }

  async diagnostics(): Promise<string> {
    const { path } = this.#input;
    const found = await diagnosticsOf(this.#server, path, this.#context.signal);
    const worstFirst = found.toSorted((a, b) => (a.severity ?? 1) - (b.severity ?? 1));
    const listed =
      rows(worstFirst, MAX_ROWS, (each) => this.#places.diagnostic(path, each)) || "No problems were found.";
    return this.#server.connection.product === "rust-analyzer" ? `${listed}\n${RUST_CAVEAT}` : listed;
  }

  #ask<T>(method: string, params: object, schema: LazySchema<T>): Promise<T> {
    return this.#server.connection.request(method, params, schema, this.#context.signal);
  }

  async #askAt<T>(method: string, schema: LazySchema<T>, more: object = {}): Promise<T> {
    const { path, line = 1, column = 1 } = this.#input;
    const position = toPosition(linesOf(this.#server.documents.get(path)?.text ?? ""), line, column);
    return this.#ask(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, position, ...more }, schema);
  }

  #isVisible({ uri }: Location): boolean {
    const path = pathOf(uri);
    return path === null || isVisible(this.#context, path);
  }

  #write({ uri, range }: Location, form: "name" | "quote"): string {
    const path = pathOf(uri);
    return path === null ? uri : this.#places[form](path, range?.start);
  }

  #quote(locations: Location[] | null): string {
    const visible = (locations ?? []).filter((location) => this.#isVisible(location));
    return rows(visible, MAX_ROWS, (location) => this.#write(location, "quote"));
  }

  #outline(symbols: CodeSymbol[] | null): string {
    const uri = uriOf(this.#input.path);
    const flatten = (level: CodeSymbol[], indent: string): { title: string; location: Location }[] =>
      level.flatMap(({ name, kind, location, selectionRange, children }) => [
        {
          title: `${indent}${SYMBOL_KINDS[kind - 1] ?? "symbol"} ${name}`,
          location: location ?? { uri, range: selectionRange },
        },
        ...flatten(children ?? [], `${indent}  `),
      ]);
    const visible = flatten(symbols ?? [], "").filter(({ location }) => this.#isVisible(location));
    const listed = rows(visible, MAX_ROWS, ({ title, location }) => `${title} ${this.#write(location, "name")}`);
    return listed || "No symbols were found.";
  }
}

/** An answer may be short because the project did not load whole. The model hears each such reason once. */
function withProblem(text: string, server: LanguageServer): string {
  const problem = server.connection.problem?.message;
  if (!problem || problem === server.reportedProblem) return text;
  server.reportedProblem = problem;
  return `${text}\nThe server's answers may be incomplete: ${problem}`;
}

/** A server that does not answer in time is ended, so that the next call gets a fresh one, unless it is loading. */
export async function answer(server: LanguageServer, input: LspInput, context: CallContext): Promise<string> {
  const ask = async (signal: AbortSignal): Promise<string> => {
    await server.catchUp(context.isHidden, signal);
    const text = readText(input.path);
    if (text === null) throw new ToolError(`${input.path} is binary, unreadable or over ${MAX_FILE_BYTES >> 20} MiB.`);
    server.documents.set(input.path, text);
    return new LspQuery(server, input, { ...context, signal })[input.operation]();
  };
  try {
    const limit = { ms: WAIT_MS, signal: context.signal, who: server.connection.name };
    return withProblem(await withTimeLimit(limit, (signal) => server.use(signal, () => ask(signal))), server);
  } catch (error) {
    if (!(error instanceof TimedOut)) throw error;
    if (server.connection.isLoading) throw new ToolError(`${error.message} It is still loading. Ask again later.`);
    await server.stop(error.message);
    throw error;
  }
}
