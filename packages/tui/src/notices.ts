import type { Cell } from "./transcript/cell.ts";

/** How the parts of the chat tell the user something. */
export interface Notices {
  show(cell: Cell): void;
  notice(level: "info" | "warning" | "error", message: string): void;
  showFacts(title: string, facts: [label: string, value: string][]): void;
  report(error: unknown): void;
  /** Starts work that nothing waits for. If it fails, the user is told. */
  attempt(work: () => unknown): void;
  /** Shows a passing note in the footer. Null removes it. */
  flash(hint: string | null): void;
}
