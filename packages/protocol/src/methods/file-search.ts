import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { Empty, type MessageSpec, type MethodSpec } from "./spec.ts";

export const FuzzyFileSearchResult = lazy(() =>
  z.object({
    root: z.string(),
    path: z.string().describe("Relative to `root`."),
    match_type: z.enum(["file", "directory"]),
    file_name: z.string(),
    score: z.number().int().nonnegative(),
    indices: z.array(z.number().int()).describe("The characters of `path` that match, counted in code points."),
  }),
);
export type FuzzyFileSearchResult = Infer<typeof FuzzyFileSearchResult>;

const Query = lazy(() => z.string().max(4096));
const Roots = lazy(() => z.array(z.string()).max(256));
const Session = lazy(() => z.object({ sessionId: z.string().min(1) }));

export const fileSearchMethods = {
  fuzzyFileSearch: {
    summary: "Gives the 50 files and folders whose paths best match scattered letters. Ignored files are left out.",
    params: lazy(() =>
      z.object({
        query: Query(),
        roots: Roots(),
        cancellationToken: z.string().nullish().describe("A waiting search with the same token ends with no files."),
        listsTopLevel: z.boolean().nullish().describe("Ours. An empty query then gives what is directly in `roots`."),
      }),
    ),
    result: lazy(() => z.object({ files: z.array(FuzzyFileSearchResult()) })),
  },
  "fuzzyFileSearch/sessionStart": {
    summary: "Begins to list the files of `roots`, for the queries to come.",
    experimental: true,
    params: lazy(() => Session().extend({ roots: Roots() })),
    result: Empty,
  },
  "fuzzyFileSearch/sessionUpdate": {
    summary: "Sets a session's query. The matches come as a notification.",
    experimental: true,
    params: lazy(() => Session().extend({ query: Query() })),
    result: Empty,
  },
  "fuzzyFileSearch/sessionStop": { summary: "Ends a session.", experimental: true, params: Session, result: Empty },
} satisfies Record<string, MethodSpec>;

export const fileSearchNotifications = {
  "fuzzyFileSearch/sessionUpdated": {
    summary: "The matches for a session's query.",
    experimental: true,
    params: lazy(() => Session().extend({ query: z.string(), files: z.array(FuzzyFileSearchResult()) })),
  },
  "fuzzyFileSearch/sessionCompleted": {
    summary: "No more matches will come for that query.",
    experimental: true,
    params: Session,
  },
} satisfies Record<string, MessageSpec>;
