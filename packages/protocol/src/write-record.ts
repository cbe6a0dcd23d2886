import * as z from "zod";
import { lazy } from "./lazy.ts";

/** A write into an existing file that has begun, as the edit journal stores it. Both contents are in Base64. */
export const WriteRecord = lazy(() =>
  z.object({ version: z.literal(1), path: z.string(), before: z.string(), after: z.string() }),
);
