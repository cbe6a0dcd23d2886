import type { ThreadPort } from "@codex/extension";
import {
  defineTool,
  checkVisible,
  resolveToolPath,
  shownAction,
  statRegularFile,
  type Tool,
  ToolError,
} from "@codex/tools";
import { languageServerCatalog } from "./catalog.ts";
import { LspInput, POSITION_OPERATIONS } from "./input.ts";
import type { ServerPool } from "./pool.ts";

export function lspTool(thread: ThreadPort, pool: () => Promise<ServerPool>): Tool {
  return defineTool({
    name: "lsp",
    description:
      "Ask a language server for a definition, references, a type (hover), completions, symbols or a file's errors (diagnostics).",
    input: LspInput,
    deferred: true,
    readOnly: true,
    prepare(input, context) {
      const { cwd } = context;
      const path = resolveToolPath(cwd, input.path);
      checkVisible(context, [path]);
      if (POSITION_OPERATIONS.some((operation) => operation === input.operation) && !(input.line && input.column))
        throw new ToolError(`${input.operation} needs the line and column of a name.`);
      return shownAction({ tool: "lsp", input, access: { kind: "read", paths: [path] } }, context, async () => {
        statRegularFile(path);
        const { loaded, commands } = thread;
        const catalog = languageServerCatalog(loaded.config);
        const place = { loaded, cwd, env: await commands.variables(true) };
        const helper = catalog.choose(catalog.handling(path), input.path, place);
        const server = await (await pool()).get(helper, cwd, context.confinement);
        const { answer } = await import("./operations.ts");
        return { text: await answer(server, { ...input, path }, context) };
      });
    },
  });
}
