// The parts of servers' messages that we use.
import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";

const Range = lazy(() => z.object({ start: z.object({ line: z.number(), character: z.number() }) }));

export const Diagnostic = lazy(() => z.object({ range: Range(), message: z.string(), severity: z.number().nullish() }));
export type Diagnostic = Infer<typeof Diagnostic>;

export const Published = lazy(() =>
  z.object({ uri: z.string(), version: z.number().nullish(), diagnostics: z.array(Diagnostic()) }),
);
export const Pulled = lazy(() => z.object({ items: z.array(Diagnostic()) }));

export const TsserverDiagnostics = lazy(() => {
  const start = z.object({ line: z.number(), offset: z.number() });
  return z.object({ body: z.array(z.object({ start, text: z.string(), category: z.string() })) });
});

export const Initialized = lazy(() =>
  z.object({
    capabilities: z.looseObject({ executeCommandProvider: z.object({ commands: z.array(z.string()) }).nullish() }),
    serverInfo: z.object({ name: z.string() }).nullish().catch(null),
  }),
);
export const ServerStatus = lazy(() =>
  z.object({ health: z.string(), quiescent: z.boolean(), message: z.string().nullish() }),
);
export const Registrations = lazy(() => z.object({ registrations: z.array(z.object({ method: z.string() })) }));
export const ConfigurationRequest = lazy(() => z.object({ items: z.array(z.unknown()) }));

const Location = lazy(() => z.object({ uri: z.string(), range: Range().optional() }));
export type Location = Infer<typeof Location>;

export const Locations = lazy(() => {
  const link = z
    .object({ targetUri: z.string(), targetSelectionRange: Range() })
    .transform(({ targetUri, targetSelectionRange }): Location => ({ uri: targetUri, range: targetSelectionRange }));
  const one = z.union([Location(), link]);
  return z.union([z.array(one), one.transform((location) => [location])]).nullable();
});

export const Hover = lazy(() => {
  const part = z.union([z.string(), z.object({ value: z.string() }).transform(({ value }) => value)]);
  return z.object({ contents: z.union([part, z.array(part).transform((parts) => parts.join("\n"))]) }).nullable();
});

export const Completions = lazy(() => {
  const items = z.array(z.object({ label: z.string(), detail: z.string().nullish(), sortText: z.string().nullish() }));
  return z.union([items, z.object({ items }).transform((list) => list.items)]).nullable();
});

export interface CodeSymbol {
  name: string;
  kind: number;
  location?: Location | undefined;
  selectionRange?: Infer<typeof Range> | undefined;
  children?: CodeSymbol[] | null | undefined;
}

export const Symbols = lazy(() => {
  const symbol: z.ZodType<CodeSymbol> = z.object({
    name: z.string(),
    kind: z.number(),
    location: Location().optional(),
    selectionRange: Range().optional(),
    children: z.lazy(() => z.array(symbol)).nullish(),
  });
  return z.array(symbol).nullable();
});
