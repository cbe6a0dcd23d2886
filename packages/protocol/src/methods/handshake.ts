import * as z from "zod";
import { lazy } from "../lazy.ts";
import { Empty, type MethodSpec } from "./spec.ts";

export const handshakeMethods = {
  initialize: {
    summary: "Names the client and its capabilities. It comes first, and once.",
    params: lazy(() =>
      z.object({
        clientInfo: z.object({ name: z.string(), title: z.string().nullish(), version: z.string() }),
        capabilities: z
          .object({
            experimentalApi: z.boolean().nullish(),
            protocolExtensions: z.boolean().nullish(),
            optOutNotificationMethods: z.array(z.string()).nullish(),
          })
          .nullish(),
      }),
    ),
    result: lazy(() =>
      z.object({ userAgent: z.string(), codexHome: z.string(), platformFamily: z.string(), platformOs: z.string() }),
    ),
  },
  "server/read": {
    summary: "Tells the server's process id and version.",
    extension: true,
    params: Empty,
    result: lazy(() => z.object({ pid: z.number().int(), version: z.string() })),
  },
} satisfies Record<string, MethodSpec>;
