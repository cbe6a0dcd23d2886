import type { LoadedConfig } from "@codex/config";
import type { MessageVerdict, Participant, Section, ThreadPort, TurnPort } from "@codex/extension";
import { inputText, type UserInput } from "@codex/protocol";
import type { Tool } from "@codex/tools";
import type { Findings, Skill } from "./discover.ts";
import { LIST_TAG, listSkills } from "./listing.ts";
import { isNamedIn, isTriggeredBy, linkedPaths, readSkillTool, skillCalls, skillText } from "./use.ts";

const LIST_BYTES = { usual: 6000, least: 500 };
/** Shares of a request: for the list, and for the skills that one message brings in. */
const SHARES = { list: 0.05, bodies: 0.25 };

/** One thread's skills, found again for each turn. */
export class ThreadSkills implements Participant {
  readonly #thread: ThreadPort;
  readonly #find: (loaded: LoadedConfig) => Promise<Findings>;
  readonly #tools = [readSkillTool(() => this.#offered)];
  /** The paths of those that the conversation holds, which a keyword need not bring in again. */
  readonly #sent = new Set<string>();
  #enabled: Skill[] = [];
  /** For each name, the skill of highest precedence. */
  #skills: Skill[] = [];

  constructor(thread: ThreadPort, find: (loaded: LoadedConfig) => Promise<Findings>) {
    this.#thread = thread;
    this.#find = find;
  }

  get #offered(): Skill[] {
    return this.#skills.filter(({ isOffered }) => isOffered);
  }

  async beginTurn(): Promise<void> {
    const { skills, errors } = await this.#find(this.#thread.loaded);
    for (const { path, message } of errors) this.#thread.warn(`The skill at ${path} is not loaded. ${message}`);
    this.#enabled = skills.filter(({ enabled }) => enabled);
    const strongest = new Map<string, Skill>();
    for (const skill of this.#enabled) if (!strongest.has(skill.name)) strongest.set(skill.name, skill);
    this.#skills = [...strongest.values()];
  }

  sections(_: TurnPort, budgetBytes: number): Section[] {
    const { skills: settings, tools } = this.#thread.loaded.config;
    if (this.#offered.length === 0 || tools?.enabled === false) {
      return [{ marker: LIST_TAG, text: `${LIST_TAG}There are none any more.</skills>`, isDefault: true }];
    }
    const share = Math.max(Math.floor(budgetBytes * SHARES.list), LIST_BYTES.least);
    const maxBytes = settings?.max_list_bytes ?? Math.min(LIST_BYTES.usual, share);
    const { text, shortened, leftOut } = listSkills(this.#offered, maxBytes);
    if (shortened + leftOut > 0) {
      this.#thread.warn(
        `The list of skills was cut to ${maxBytes} bytes: ${shortened} shortened, ${leftOut} left out. Switch some off, or raise skills.max_list_bytes.`,
      );
    }
    return [{ marker: LIST_TAG, text }];
  }

  tools(): Tool[] {
    return this.#offered.length > 0 ? this.#tools : [];
  }

  onMessage(input: UserInput[], { cwd }: TurnPort, budgetBytes: number): MessageVerdict {
    const text = inputText(input);
    // A client may attach a skill itself, beside its `$name`.
    const attached = input.flatMap((part) => (part.type === "skill" ? [part.name] : []));
    const paths = linkedPaths(text);
    const linked = this.#enabled.filter(({ path }) => paths.includes(path));
    const named = this.#skills
      .filter(({ name }) => !linked.some((skill) => skill.name === name))
      .filter((skill) => isNamedIn(skill, text) || (!this.#sent.has(skill.path) && isTriggeredBy(skill, text)));
    const due = [...linked, ...named].filter(({ name }) => !attached.includes(name));
    const maxBytes = Math.floor((budgetBytes * SHARES.bodies) / due.length);
    const texts = due.map((skill) => {
      this.#sent.add(skill.path);
      const fitted = skillText(skill, maxBytes);
      if (fitted !== skillText(skill))
        this.#thread.warn(`The skill ${skill.name} was cut to ${maxBytes} bytes to fit the model's context.`);
      return fitted;
    });
    return { context: texts.join("\n\n"), calls: due.flatMap((skill) => skillCalls(skill, cwd)) };
  }

  onCompaction(): void {
    this.#sent.clear();
  }
}
