// The one place that knows every capability by name.
import { Checkpoints } from "@codex/checkpoints";
import type { Services } from "@codex/core";
import type { Extension } from "@codex/extension";

export class Capabilities {
  readonly checkpoints: Checkpoints;

  constructor({ codexHome }: Services) {
    this.checkpoints = new Checkpoints(codexHome);
  }

  /** In the order in which they act. */
  get extensions(): Extension[] {
    return [this.checkpoints];
  }

  /** Call once every thread has closed. */
  close(): void {
    this.checkpoints.close();
  }
}
