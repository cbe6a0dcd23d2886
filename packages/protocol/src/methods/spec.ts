import * as z from "zod";
import { lazy, type LazySchema } from "../lazy.ts";

export interface MessageSpec {
  /** One line for the generated documentation. */
  summary: string;
  params: LazySchema;
  /** Set on our additions, which only a client with `capabilities.protocolExtensions` sends or gets. */
  extension?: true;
  /** Only a client with `capabilities.experimentalApi` sends or gets it. */
  experimental?: true;
}

export interface MethodSpec extends MessageSpec {
  result: LazySchema;
  /** Requests in one queue run in the order of their arrival, as those about one thread do. `none` is in no queue. */
  queue?: "settings" | "files" | "none";
  /** Parameters that need `capabilities.experimentalApi`. */
  experimentalParams?: string[];
}

export const Empty = lazy(() => z.object({}));
export const ThreadRef = lazy(() => z.object({ threadId: z.string() }));
export const TurnRef = lazy(() => ThreadRef().extend({ turnId: z.string() }));
export const AcceptedTurn = lazy(() =>
  z.object({ turnId: z.string().nullish().describe("Extension. The turn that does the work.") }),
);
export const ItemRef = lazy(() => TurnRef().extend({ itemId: z.string() }));
export const JsonObject = lazy(() => z.record(z.string(), z.unknown()));

export const PageParams = lazy(() =>
  z.object({ cursor: z.string().nullish(), limit: z.number().int().nonnegative().nullish() }),
);

export function page<Entry extends z.ZodType>(
  entry: Entry,
): z.ZodObject<{ data: z.ZodArray<Entry>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ data: z.array(entry), nextCursor: z.string().nullable() });
}

/** `backwardsCursor` names the page's first entry, for a listing in the other direction. */
export function twoWayPage<Entry extends z.ZodType>(
  entry: Entry,
): z.ZodObject<ReturnType<typeof page<Entry>>["shape"] & { backwardsCursor: z.ZodNullable<z.ZodString> }> {
  return page(entry).extend({ backwardsCursor: z.string().nullable() });
}

export const SortDirection = lazy(() => z.enum(["asc", "desc"]));
