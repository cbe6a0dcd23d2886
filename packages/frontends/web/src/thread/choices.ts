import { type Infer, lazy, type TurnOverrides } from "@codex/protocol";
import * as z from "zod";
import { modeOverride } from "@codex/ui-model";
import { savedStore } from "../state/saved.ts";
import type { Store } from "../state/store.ts";

export const FULL_ACCESS = ":danger-full-access";

/** What the user can choose beside the composer. */
export const Choices = lazy(() =>
  z.object({
    model: z.string().optional(),
    modelProvider: z.string().optional().describe("With it, `model` is taken as it is."),
    effort: z.string().optional(),
    permissions: z.string().optional().describe("A preset's id. Browsers have stored it under this name."),
    mode: z.enum(["plan", "default"]).optional(),
  }),
);
export type Choices = Infer<typeof Choices>;

/** Kept like the draft, or a reload would send it with other permissions than were chosen for it. */
export function draftChoices(draftKey: string): Store<Choices> {
  return savedStore(`choices.${draftKey}`, Choices, {});
}

export function overridesOf({ mode, permissions, ...model }: Choices): TurnOverrides {
  // A mode that names no model keeps the thread's.
  return { ...model, ...(mode && modeOverride(mode, model.model ?? "")), permissionPreset: permissions };
}
