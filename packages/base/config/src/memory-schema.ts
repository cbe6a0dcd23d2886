import { lazy } from "@codex/protocol";
import * as z from "zod";
import { count, flag, text } from "./fields.ts";

export const MemoryConfig = lazy(() =>
  z
    .object({
      enabled: flag("Save and recall memories. Default true."),
      max_bytes: count("The most that recalled memories add to one message. Default 4000."),
    })
    .partial(),
);

export const KnowledgeBaseConfig = lazy(() =>
  z.object({
    path: text("A folder of documents, or a SQLite file."),
    table: text("The FTS5 table in that file. By default, its first.").optional(),
    description: text("Tells the model what the knowledge base holds.").optional(),
  }),
);
