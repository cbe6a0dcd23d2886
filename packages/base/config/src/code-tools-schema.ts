import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { choice, flag, list, text, textTable } from "./fields.ts";

export const LspServerConfig = lazy(() =>
  z
    .object({
      command: text("The program. Under a built-in id, keys that are left out keep their built-in values."),
      args: list("The program's arguments."),
      env: textTable("Variables to set for the program."),
      extensions: list('The endings of the files that it handles, such as `[".ts"]`.'),
      initialization_options: z
        .record(z.string(), z.unknown())
        .describe("Sent with a server's `initialize`, or an adapter's `launch` and `attach`."),
      enabled: flag("False switches the program off. Default true."),
    })
    .partial(),
);

export const DapServerConfig = lazy(() =>
  LspServerConfig().extend({
    transport: choice(
      z.enum(["stdio", "tcp"]),
      "`stdio` (default), or `tcp` for an adapter that listens on the port that replaces `{port}` in `args`.",
    ).optional(),
  }),
);
export type DapServerConfig = Infer<typeof DapServerConfig>;
