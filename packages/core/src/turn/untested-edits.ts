import { isWithin, realPath } from "@codex/host";
import type { ToolUse } from "@codex/extension";
import type { FileEdit } from "@codex/tools";

const NOT_CODE = /(\.(mdx?|rst|txt|adoc|png|jpe?g|svg)|\/(LICENSE|NOTICE|README|CHANGELOG|AUTHORS|\.gitignore))$/i;

/** The code that a turn has edited since it last ran anything. */
export class UntestedEdits {
  readonly #paths = new Set<string>();
  wasReminded = false;

  /** A command counts even if the user then declines it: the model has tried. */
  noteCall({ name, access }: ToolUse): void {
    if (access.kind === "command" || name === "write_stdin") this.#paths.clear();
  }

  noteEdits(edits: FileEdit[]): void {
    for (const { path } of edits) if (!NOT_CODE.test(path)) this.#paths.add(path);
  }

  get hasAny(): boolean {
    return this.#paths.size > 0;
  }

  hasAnyIn(folder: string): boolean {
    return [...this.#paths].some((path) => isWithin(realPath(folder), path));
  }
}
