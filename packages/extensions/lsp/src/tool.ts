import type { ThreadPort } from "@codex/extension";
import { type Infer, lazy } from "@codex/protocol";
import {
  defineTool,
  checkVisible,
  resolvePath,
  shownAction,
  statRegularFile,
  type Tool,
  ToolError,
} from "@codex/tools";
import * as z from "zod";
import { languageServerCatalog } from "./catalog.ts";
import type { ServerPool } from "./pool.ts";

const AT_A_PLACE = ["definition", "references", "hover", "completion"] as const;

const LspInput = lazy(() =>
  z.strictObject({
    operation: z.enum([...AT_A_PLACE, "symbols", "workspace_symbols", "diagnostics"]),
    path: z.string().min(1).describe("A source file. For workspace_symbols, any file in the language."),
    line: z.number().int().positive().optional().describe("From 1."),
    column: z.number().int().positive().optional().describe("In characters, from 1."),
    query: z.string().optional().describe("Part of a name, for workspace_symbols and completion."),
  }),
);
export type LspInput = Infer<typeof LspInput>;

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
      const path = resolvePath(cwd, input.path);
      checkVisible(context, [path]);
      if (AT_A_PLACE.some((operation) => operation === input.operation) && !(input.line && input.column))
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
