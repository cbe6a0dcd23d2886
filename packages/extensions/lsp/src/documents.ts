import { clockMs } from "@codex/protocol";
import { languageId } from "./catalog.ts";
import type { Connection } from "./connection.ts";
import { type Diagnostic, Published } from "./replies.ts";
import { pathOf, uriOf } from "./text.ts";

const MAX_OPEN = 50;

export interface OpenDocument {
  text: string;
  version: number;
  /** What the server has published for this text. Null until it has. */
  published: Diagnostic[] | null;
}

/** The files whose text a server has from us, and not from the disk. */
export class Documents {
  /** When a document last changed, or diagnostics last came. */
  activeAt = 0;
  /** By real path, from the least to the most recently used. */
  readonly #open = new Map<string, OpenDocument>();
  readonly #connection: Connection;
  #version = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
    connection.onNotification("textDocument/publishDiagnostics", (params) => {
      const { data } = Published().safeParse(params);
      const document = data && this.#open.get(pathOf(data.uri) ?? "");
      if (!document || (data.version ?? document.version) < document.version) return;
      document.published = data.diagnostics;
      this.activeAt = clockMs();
    });
  }

  get paths(): string[] {
    return [...this.#open.keys()];
  }

  get(path: string): OpenDocument | undefined {
    return this.#open.get(path);
  }

  /** Opens or changes the document. Null closes it. */
  set(path: string, text: string | null): void {
    const uri = uriOf(path);
    const old = this.#open.get(path);
    this.#open.delete(path);
    if (old?.text === text) return void this.#open.set(path, old);
    this.activeAt = clockMs();
    if (text === null) {
      if (old) this.#connection.notify("textDocument/didClose", { textDocument: { uri } });
      return;
    }
    const version = ++this.#version;
    this.#open.set(path, { text, version, published: null });
    if (old) {
      this.#connection.notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text }] });
      this.#connection.notify("textDocument/didSave", { textDocument: { uri } });
    } else {
      const textDocument = { uri, version, text, languageId: languageId(path) };
      this.#connection.notify("textDocument/didOpen", { textDocument });
    }
    for (const oldest of this.paths.slice(0, -MAX_OPEN)) this.set(oldest, null);
  }
}
