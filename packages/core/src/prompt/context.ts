// What the model is told besides the base instructions and the conversation.
import type { Section } from "@codex/extension";
import { modelTraits } from "@codex/models";
import { type HistoryItem, type Message, textMessage, textOf } from "@codex/protocol";
import type { ThreadSettings } from "../settings.ts";
import { ENVIRONMENT_TAG } from "./environment.ts";
import { modeSections } from "./mode.ts";
import patchInstructions from "./patch-instructions.md";
import type { ContextSection } from "./section.ts";
import type { UserInstructions } from "./user-instructions.ts";

const USER_INSTRUCTIONS_HEADING = "# AGENTS.md instructions";
const REPLACED_NOTE = "Follow these in place of the earlier ones under this heading.";
const WITHDRAWN_NOTE = "There are none now. Stop following the earlier ones under this heading.";

export interface ContextSources {
  settings: ThreadSettings;
  developerInstructions: string | null;
  userInstructions: UserInstructions;
  /** From extensions. */
  added: Section[];
  offersPatchTool: boolean;
  environment: string | null;
  snapshot: ContextSection | null;
}

function fixedSection(text: string): ContextSection {
  return { role: "developer", text, marker: text };
}

function userSection({ userInstructions, settings }: ContextSources): ContextSection {
  const files = userInstructions.files.map(({ path, text }) => `From ${path}:\n\n${text}`);
  // The Chat wire sends instruction files as a system message. GPT models expect them in a user message.
  const role = settings.provider.wire === "responses" ? "user" : "developer";
  const marker = USER_INSTRUCTIONS_HEADING;
  if (files.length === 0) return { role, marker, text: `${marker}\n\n${WITHDRAWN_NOTE}`, isDefault: true };
  return {
    role,
    marker,
    text: [marker, ...files].join("\n\n"),
    update: [marker, REPLACED_NOTE, ...files].join("\n\n"),
  };
}

export function contextSections(sources: ContextSources): ContextSection[] {
  const sections: ContextSection[] = [];
  if (sources.developerInstructions) sections.push(fixedSection(sources.developerInstructions));
  sections.push(userSection(sources));
  if (sources.offersPatchTool && modelTraits(sources.settings.model).needsPatchInstructions) {
    sections.push(fixedSection(patchInstructions.trim()));
  }
  sections.push(...sources.added.map((section) => ({ ...section, role: "developer" as const })));
  sections.push(...modeSections(sources.settings));
  if (sources.snapshot) sections.push(sources.snapshot);
  if (sources.environment) sections.push({ role: "user", text: sources.environment, marker: ENVIRONMENT_TAG });
  return sections;
}

/** The sections that `history` lacks or holds an older version of. History only grows, so they go at its end. */
export function newContext(sections: ContextSection[], history: readonly HistoryItem[]): Message[] {
  const told = history.flatMap((item) =>
    item.type === "message" && item.role !== "assistant" ? [textOf(item.content)] : [],
  );
  return sections.flatMap(({ role, marker, text, update = text, isDefault }) => {
    const lastTold = told.findLast((earlier) => earlier.startsWith(marker));
    if (lastTold === undefined) return isDefault ? [] : [textMessage(role, text)];
    return lastTold === text || lastTold === update ? [] : [textMessage(role, update)];
  });
}
