import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

export const AccountName = lazy(() => z.object({ provider: z.string(), name: z.string() }));

export const StoredAccount = lazy(() =>
  AccountName().extend({
    active: z.boolean().describe("Whether it is the one that its provider uses."),
    type: z.enum(["apiKey", "signIn", "chatgpt"]),
    store: z.enum(["file", "keyring"]),
    email: z.string().nullable(),
  }),
);
export type StoredAccount = Infer<typeof StoredAccount>;

export const PLAN_TYPES = [
  "free",
  "go",
  "plus",
  "pro",
  "prolite",
  "promax",
  "team",
  "self_serve_business_prolite",
  "self_serve_business_usage_based",
  "business",
  "ent26",
  "hc_consumption",
  "law",
  "finserv",
  "enterprise_cbp_automation",
  "enterprise_cbp_usage_based",
  "enterprise",
  "edu",
  "edu_plus",
  "edu_pro",
  "sci",
  "sci_plus",
  "unknown",
] as const;
