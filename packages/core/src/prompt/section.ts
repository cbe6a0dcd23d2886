import type { Section } from "@codex/extension";

/** A part of the prompt that is sent again whenever its text changes. */
export interface ContextSection extends Section {
  role: "developer" | "user";
  /** Said in place of `text` where an earlier version was said. */
  update?: string;
}
