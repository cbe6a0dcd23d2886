import { findProject } from "@codex/config";
import type { Extension, Participant, Section, ThreadPort } from "@codex/extension";
import { errorMessage, inputText, MemoryScope } from "@codex/protocol";
import type { ThreadStore } from "@codex/state";
import { DocumentIndex } from "./document-index.ts";
import { memoriesText, recall } from "./recall.ts";
import { memorySearchTool, type Sources } from "./search-tool.ts";
import { MemoryStore, type Place } from "./store.ts";
import { type Tag, TagFilter } from "./tag-filter.ts";

const DEFAULT_MAX_BYTES = 4000;
const BUDGET_SHARE = 0.05;
const EDITED = "(The user edited this. Its earlier wording no longer holds.)";

const MARKER = "To remember a lasting fact or preference";
const HOW_TO_REMEMBER: Section = {
  marker: MARKER,
  extendsBasePrompt: true,
  text: `${MARKER}, write <memory scope="workspace" key="short-name">the fact</memory> in a reply. The scope is session (this thread), workspace (this project) or user (everywhere). Do it when asked, or when it would save work next time; never for secrets.`,
};
const SWITCHED_OFF: Section = {
  marker: MARKER,
  isDefault: true,
  text: `${MARKER} is no longer possible, so write no <memory> tag.`,
};

export function placeOf(cwd: string, threadId: string | null): Place {
  return { threadId, project: findProject(cwd).trustRoot };
}

export class Memories implements Extension {
  readonly name = "Memory";
  readonly store: MemoryStore;
  readonly #sources: Sources;

  constructor(codexHome: string, threads: ThreadStore) {
    this.store = new MemoryStore(codexHome);
    this.#sources = { memories: this.store, threads, documents: new DocumentIndex(codexHome) };
  }

  join(thread: ThreadPort): Participant {
    const { config } = thread.loaded;
    if (config.memory?.enabled === false || thread.parent) return { sections: () => [SWITCHED_OFF] };
    const place = (): Place => placeOf(thread.settings.cwd, thread.id);
    const tools = [memorySearchTool(this.#sources, config, place)];
    /** What the history holds already: each text by its memory's id. */
    const sent = new Map<number, string>();
    let last = { prompt: "", maxBytes: 0 };

    const unsent = (): string | undefined => {
      const { memories, isCut } = recall(this.store, last.prompt, place(), last.maxBytes);
      if (isCut)
        thread.warn(
          `Not all memories that match fit in ${last.maxBytes} bytes. The model can search for the rest; memory.max_bytes sets the limit.`,
        );
      const fresh = memories.filter(({ id, text }) => sent.get(id) !== text);
      const shown = fresh.map((each) => (sent.has(each.id) ? { ...each, text: `${each.text} ${EDITED}` } : each));
      for (const { id, text } of fresh) sent.set(id, text);
      return shown.length > 0 ? memoriesText(shown) : undefined;
    };

    return {
      sections: () => [HOW_TO_REMEMBER],
      tools: () => tools,
      onMessage(input, _, budgetBytes) {
        const maxBytes = Math.min(
          config.memory?.max_bytes ?? DEFAULT_MAX_BYTES,
          Math.floor(budgetBytes * BUDGET_SHARE),
        );
        last = { prompt: inputText(input), maxBytes };
        return { context: unsent() };
      },
      filterText: () => new TagFilter((tag) => this.#save(tag, thread, sent)),
      onCompaction(moment, trigger) {
        if (moment === "before") return;
        sent.clear();
        const text = trigger === "auto" && last.maxBytes > 0 ? unsent() : undefined;
        if (text) thread.note(text);
      },
    };
  }

  close(): void {
    this.store.close();
    this.#sources.documents.close();
  }

  #save({ attributes, text }: Tag, thread: ThreadPort, sent: Map<number, string>): void {
    const scope = MemoryScope().catch("session").parse(attributes.scope?.toLowerCase().replace("project", "workspace"));
    if (thread.rolloutPath === null) return thread.warn("This thread stores nothing, so a memory was not saved.");
    try {
      const status = scope === "session" ? "accepted" : "pending";
      const memory = this.store.add(
        { scope, key: attributes.key, text },
        placeOf(thread.settings.cwd, thread.id),
        status,
        (id) => sent.has(id),
      );
      if (!memory) return;
      if (memory.status === "accepted") sent.set(memory.id, memory.text);
      thread.notify("memory/saved", { threadId: thread.id, memory });
    } catch (error) {
      thread.warn(`A memory was not saved. ${errorMessage(error)}`);
    }
  }
}
