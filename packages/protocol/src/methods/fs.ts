// Paths are absolute. These act for the client, so no sandbox applies.
import * as z from "zod";
import { lazy } from "../lazy.ts";
import { Empty, type MessageSpec, type MethodSpec } from "./spec.ts";

const PathRef = lazy(() => z.object({ path: z.string() }));
const WatchRef = lazy(() => z.object({ watchId: z.string() }));
const Kind = lazy(() => z.object({ isDirectory: z.boolean(), isFile: z.boolean() }));

export const fsMethods = {
  "fs/readFile": {
    summary: "Reads a file of up to 45 MB.",
    queue: "files",
    params: PathRef,
    result: lazy(() => z.object({ dataBase64: z.string() })),
  },
  "fs/writeFile": {
    summary: "Writes a file in a folder that exists.",
    queue: "files",
    params: lazy(() => PathRef().extend({ dataBase64: z.string() })),
    result: Empty,
  },
  "fs/createDirectory": {
    summary: "Makes a folder, and its parents unless `recursive` is false.",
    queue: "files",
    params: lazy(() => PathRef().extend({ recursive: z.boolean().nullish() })),
    result: Empty,
  },
  "fs/createUniqueDirectory": {
    summary:
      "Makes a new folder, with a suffix if the name is taken. It follows links only in `resolveSymlinksThrough`.",
    experimental: true,
    queue: "files",
    params: lazy(() =>
      PathRef().extend({
        resolveSymlinksThrough: z.string().nullish(),
        subdirectories: z
          .array(z.string().regex(/^(?!\.\.?$)[^/\0]+$/, "expected a plain name"))
          .max(16)
          .nullish(),
      }),
    ),
    result: lazy(() => PathRef().extend({ subdirectoriesCreated: z.boolean() })),
  },
  "fs/getMetadata": {
    summary: "Gives a path's kind, size and times.",
    queue: "files",
    params: PathRef,
    result: lazy(() =>
      Kind().extend({
        isSymlink: z.boolean(),
        createdAtMs: z.number().int(),
        modifiedAtMs: z.number().int(),
        sizeBytes: z.number().int().nullable(),
      }),
    ),
  },
  "fs/readDirectory": {
    summary: "Lists a folder.",
    queue: "files",
    params: PathRef,
    result: lazy(() => z.object({ entries: z.array(Kind().extend({ fileName: z.string() })) })),
  },
  "fs/remove": {
    summary: "Removes a file, link or folder. `recursive` and `force` are true by default.",
    queue: "files",
    params: lazy(() => PathRef().extend({ recursive: z.boolean().nullish(), force: z.boolean().nullish() })),
    result: Empty,
  },
  "fs/copy": {
    summary: "Copies a file or, with `recursive`, a folder. Links stay links.",
    queue: "files",
    params: lazy(() =>
      z.object({ sourcePath: z.string(), destinationPath: z.string(), recursive: z.boolean().nullish() }),
    ),
    result: Empty,
  },
  "fs/watch": {
    summary: "Watches a file, or a folder's own entries, until the connection ends. The path need not exist yet.",
    queue: "files",
    params: lazy(() => WatchRef().extend(PathRef().shape)),
    result: PathRef,
  },
  "fs/unwatch": { summary: "Ends a watch.", queue: "files", params: WatchRef, result: Empty },
} satisfies Record<string, MethodSpec>;

export const fsNotifications = {
  "fs/changed": {
    summary: "Watched paths have changed.",
    params: lazy(() => WatchRef().extend({ changedPaths: z.array(z.string()) })),
  },
} satisfies Record<string, MessageSpec>;
