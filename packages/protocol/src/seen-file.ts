import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

/** The version of a file that a thread's model last read or wrote in full. `path` is a real path. */
export const SeenFile = lazy(() => z.object({ path: z.string(), digest: z.string() }));
export type SeenFile = Infer<typeof SeenFile>;
