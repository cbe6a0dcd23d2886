// How a skill's text reaches the model: by a message that calls for it, or by the model's own tool.
import { readOptionalText, refusePlantedLink } from "@codex/config";
import { realPath } from "@codex/host";
import { lazy } from "@codex/protocol";
import { defineTool, dynamicCallItem, type Tool, ToolError, truncateMiddle } from "@codex/tools";
import * as z from "zod";
import { type Calls, callsFor, fillTemplate } from "./claude-template.ts";
import type { Skill } from "./discover.ts";
import { splitFrontMatter } from "./front-matter.ts";

const MAX_SUGGESTIONS = 10;

function bodyOf({ path, variables }: Skill): { text: string; commands: string[] } {
  refusePlantedLink(path);
  const { body } = splitFrontMatter(readOptionalText(path) ?? "The file has been removed.");
  return variables ? fillTemplate(body, { given: null, names: [], variables }) : { text: body, commands: [] };
}

/** What a skill for Claude Code wants run and read before the model starts. */
export function skillCalls(skill: Skill, cwd: string): Calls {
  return skill.variables ? callsFor(bodyOf(skill), cwd) : [];
}

/** For a skill that the model loads by itself. */
function withCommandsToRun(skill: Skill): string {
  const advice = "\nEach !`command` above stands for its output. Run those first.";
  return skillText(skill) + (bodyOf(skill).commands.length > 0 ? advice : "");
}

export function skillText(skill: Skill, maxBytes = Infinity): string {
  const { name, path } = skill;
  const body = bodyOf(skill).text;
  return `<skill>\nName: ${name}\nFile: ${path} (its relative paths start in that folder)\n\n${truncateMiddle(body, maxBytes)}\n</skill>`;
}

function standsAlone(phrase: string, text: string): boolean {
  if (!text.includes(phrase)) return false;
  const escaped = phrase.replaceAll(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`);
  return new RegExp(String.raw`(?<![\w$-])${escaped}(?![:-]?\w)`).test(text);
}

export function isNamedIn({ name }: Skill, text: string): boolean {
  // In capitals it is a variable, such as $HOME, unless the skill is spelled so too.
  const withoutVariables = text.replaceAll(/\$[A-Z_]{2,}\b/g, "").toLowerCase();
  return standsAlone(`$${name}`, text) || standsAlone(`$${name.toLowerCase()}`, withoutVariables);
}

/** The real paths in links such as `[$ship](/path/SKILL.md)`, by which a message picks among skills with one name. */
export function linkedPaths(text: string): string[] {
  const links = text.matchAll(/\[\$[^[\]\n]+\]\((?:skill:\/\/)?(\/[^()\n\0]+)\)/g);
  return [...links].map(([, path = ""]) => realPath(path));
}

export function isTriggeredBy({ triggers }: Skill, text: string): boolean {
  return triggers.some((keyword) => standsAlone(keyword, text.toLowerCase()));
}

function notFound(query: string, skills: Skill[]): ToolError {
  const words = query.split(/[\s_-]+/).filter(Boolean);
  const near = skills
    .filter(({ name, description }) => words.some((word) => `${name} ${description}`.toLowerCase().includes(word)))
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name, description }) => `\n- ${name}: ${description.slice(0, 300)}`);
  return new ToolError(
    `No skill has that name. ${near.length > 0 ? `These match:${near.join("")}` : "None matches it."}`,
  );
}

const ReadSkillInput = lazy(() => z.object({ name: z.string() }));

export function readSkillTool(offered: () => Skill[]): Tool {
  return defineTool({
    name: "read_skill",
    description: "Load a skill's instructions by its name. Any other word lists the skills that mention it.",
    input: ReadSkillInput,
    readOnly: true,
    prepare(input, { callId }) {
      const wanted = input.name.trim().replace(/^\$/, "").toLowerCase();
      const skill = offered().find(({ name }) => name.toLowerCase() === wanted);
      if (!skill) throw notFound(wanted, offered());
      const item = dynamicCallItem(callId, "read_skill", input);
      return {
        access: { kind: "read", paths: [skill.path] },
        item,
        run: () => ({ text: withCommandsToRun(skill), item: { ...item, status: "completed", success: true } }),
      };
    },
  });
}
