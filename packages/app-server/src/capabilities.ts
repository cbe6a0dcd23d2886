// The one place that knows every capability by name.
import { Checkpoints } from "@codex/checkpoints";
import type { Services } from "@codex/core";
import type { Extension } from "@codex/extension";
import { Mcp } from "@codex/mcp";
import { Memories } from "@codex/memory";

export class Capabilities {
  readonly checkpoints: Checkpoints;
  readonly mcp: Mcp;
  readonly memories: Memories;

  constructor({ codexHome, env, store }: Services) {
    this.checkpoints = new Checkpoints(codexHome);
    this.mcp = new Mcp({ codexHome, env });
    this.memories = new Memories(codexHome, store);
  }

  /** In the order in which they act. */
  get extensions(): Extension[] {
    return [this.memories, this.checkpoints, this.mcp];
  }

  forgetThread(threadId: string): void {
    this.checkpoints.forgetThread(threadId);
    this.memories.store.forgetThread(threadId);
  }

  /** Call once every thread has closed. */
  close(): void {
    this.checkpoints.close();
    this.mcp.close();
    this.memories.close();
  }
}
