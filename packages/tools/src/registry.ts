import type { Tool } from "./tool.ts";

/** The tools that a thread can call, by name. */
export class ToolRegistry {
  readonly #tools = new Map<string, Tool>();

  constructor(tools: Tool[]) {
    for (const tool of tools) {
      if (this.#tools.has(tool.name)) throw new Error(`Two tools are named ${tool.name}.`);
      this.#tools.set(tool.name, tool);
    }
  }

  get(name: string): Tool | undefined {
    return this.#tools.get(name);
  }

  /** In the order in which the tools were given. */
  names(): string[] {
    return [...this.#tools.keys()];
  }
}
