import type { Personality } from "@codex/protocol";
import type { ThreadSettings } from "../settings.ts";
import type { ContextSection } from "./section.ts";
import planInstructions from "./plan-mode.md";

const TONES: Record<Personality, string> = {
  friendly: "Be warm and encouraging, and explain your reasons as you would to a teammate.",
  pragmatic: "Be direct and brief. Give facts and trade-offs, and no pleasantries.",
  none: "Use your usual tone.",
};

function taggedSection(tag: string, body: string, isDefault: boolean): ContextSection {
  return { role: "developer", text: `<${tag}>\n${body.trim()}\n</${tag}>`, marker: `<${tag}>`, isDefault };
}

export function modeSections({ mode, modeInstructions, personality }: ThreadSettings): ContextSection[] {
  const builtIn = mode === "plan" ? planInstructions : "Planning is over. Carry out what the user asks.";
  const tone = personality ?? "none";
  return [
    taggedSection("collaboration_mode", modeInstructions ?? builtIn, mode === "default" && modeInstructions === null),
    taggedSection("personality", TONES[tone], tone === "none"),
  ];
}
