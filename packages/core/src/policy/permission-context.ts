import type { PathGrant } from "@codex/policy";
import type { ThreadSettings } from "../settings.ts";
import type { ThreadSetup } from "../thread-setup.ts";
import type { Guard } from "./guard.ts";

/** What a turn's calls may do, and what the user could still grant them. */
export interface PermissionContext {
  settings: ThreadSettings;
  setup: ThreadSetup;
  guard: Guard;
  /** The guard as it would be now, with these paths added to it. Use `isPreview` until the user has agreed to them. */
  guardWith(grant?: PathGrant, options?: { isPreview: boolean }): Guard;
}
