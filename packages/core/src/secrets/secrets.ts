import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { LoadedConfig } from "@codex/config";
import type { ToolUse } from "@codex/extension";
import { realPath, statsOf } from "@codex/host";
import { type HistoryItem, isToolCall, isToolOutput, lazy, mapParts, tryOr, type ToolSpec } from "@codex/protocol";
import type { ThreadMeta } from "@codex/state";
import { commandVariables, type Unmasking } from "@codex/tools";
import type { Guard } from "../policy/guard.ts";
import type { Services } from "../services.ts";
import type { ThreadSetup } from "../thread-setup.ts";
import { variableRules } from "../tools/command-sessions.ts";
import { HIDDEN_NAME, HiddenHistory } from "./hidden-history.ts";
import { MASK, Masker } from "./masker.ts";
import type { Secret } from "./recognize.ts";
import { FILE_MENTION, isSecretFile, secretsInFile, usersFiles } from "./secret-files.ts";
import { secretsInConfig, secretsInVariables } from "./settings.ts";
import { unmasking } from "./unmask.ts";
import { WatchedFiles } from "./watched-files.ts";

const OWN_FILES = ["config.toml", "auth.json", ".env"];
const MAX_MENTIONS = 200;
const MAX_PATH_LENGTH = 300;
/** A line as a `.env` file has them. */
const ASSIGNMENT = /(?:KEY|SECRET|TOKEN|PASSWORD)\w{0,40}=["']?[\w+/-]{8}|:\/\/\w{1,64}:[\w%-]{8,256}@/;

/** The secrets that one thread has come across. None is forgotten, since an old value may still be printed. */
export class Secrets {
  readonly #services: Services;
  readonly #setup: () => ThreadSetup;
  readonly #masker = new Masker();
  readonly #history = new HiddenHistory();
  readonly #files = new WatchedFiles((path, text) => {
    const real = realPath(path);
    const isReadable = lazy(() => !this.#isHidden(real));
    this.#learn(secretsInFile(path, text), () => isReadable);
  });
  /** The configs and sets of variables that have been read. */
  readonly #read = new WeakSet<object>();
  /** Of masks in a resumed history, whose secrets may be unknown now, and of the mask for hidden files. */
  readonly #earlierNames = new Set<string>();
  /** For each item that has been sent, its masked form and the masker's size at that time. */
  readonly #sent = new WeakMap<HistoryItem, { masked: HistoryItem; size: number }>();
  #isHidden: (path: string) => boolean = () => true;
  #isSearchDue = true;

  constructor(services: Services, setup: () => ThreadSetup) {
    this.#services = services;
    this.#setup = setup;
  }

  get isOn(): boolean {
    return this.#setup().loaded.config.secrets?.mask !== false;
  }

  beginTurn(isHidden: (path: string) => boolean): void {
    this.#isHidden = isHidden;
    this.#isSearchDue = true;
    this.refresh();
  }

  /** A sub-agent in another folder can still read its parent's files. */
  inherit(parent: Secrets): void {
    for (const path of parent.#files.paths) this.#files.watch(path);
    for (const name of parent.#earlierNames) this.#earlierNames.add(name);
  }

  /** Catches up with the config, the variables and the files. It costs a `stat` for each file. */
  refresh(): void {
    if (!this.isOn) return;
    const { loaded, settings } = this.#setup();
    const { shell } = this.#services;
    for (const env of [shell.inherited, shell.captured]) if (env && this.#isNew(env)) this.#readVariables(env, loaded);
    if (this.#isNew(loaded)) this.#readConfig(loaded);
    this.#files.watch(settings.cwd);
    this.#files.refresh();
  }

  /** Call both before and after a command whose output the model gets, since it may remove a file or make one. */
  noteCommand(command: string, folder?: string): void {
    if (!this.isOn) return;
    const mentionsFile = this.#watchMentioned(command, folder);
    if (this.#isSearchDue || mentionsFile) this.#search();
  }

  noteCall({ input, access }: ToolUse): void {
    if (access.kind === "command") this.noteCommand(access.script, access.cwd);
    else this.noteCommand(JSON.stringify("paths" in access ? access.paths : (input ?? null)));
  }

  mask(text: string): string {
    return this.isOn ? this.#masker.mask(text) : text;
  }

  /** For text that has just come in. It may quote a file that is new or has changed. */
  maskFresh(text: string, goesOn = false): string {
    if (!this.isOn) return text;
    this.#learnFrom(text);
    return this.#masker.maskResult(text, goesOn);
  }

  /** Masks what Git has of hidden files in a call's result. That holds even with masking off. */
  async maskHiddenFiles(text: string, input: string, guard: Guard): Promise<string> {
    const masked = await this.#history.mask(text, input, guard, this.#setup().settings.cwd);
    if (masked !== text) this.#earlierNames.add(HIDDEN_NAME);
    return masked;
  }

  /** As `maskFresh`, for a copy of a result that goes to a file. */
  maskSaved(text: string): string {
    if (this.isOn) this.#learnFrom(text);
    return this.mask(text);
  }

  /** The same object where nothing is masked. */
  maskItem<Item extends HistoryItem>(item: Item, mask = (text: string): string => this.mask(text)): Item {
    if (isToolOutput(item) && typeof item.output === "string") {
      const output = mask(item.output);
      return output === item.output ? item : { ...item, output };
    }
    return mapParts(item, (part) => {
      if (part.type === "input_image") return part;
      const text = mask(part.text);
      return text === part.text ? part : { ...part, text };
    }) as Item;
  }

  /**
   * An item of a history, with masks for the secrets that were learned after it was added. It gives the same object until
   * a new secret changes the text, so only a secret that is in the item costs the provider's cache.
   */
  maskLate(item: HistoryItem): HistoryItem {
    const { size } = this.#masker;
    if (size === 0 || !this.isOn) return item;
    const last = this.#sent.get(item);
    if (last?.size === size) return last.masked;
    const masked = this.#maskWithCall(last?.masked ?? item);
    this.#sent.set(item, { masked, size });
    return masked;
  }

  /** Items that were masked as they were added stay as they are, and so does the cached prefix. */
  resume(items: HistoryItem[], { isMasked }: ThreadMeta): HistoryItem[] {
    for (const item of items) {
      this.maskItem(item, (text) => {
        for (const [, name = ""] of text.includes("[masked:") ? text.matchAll(MASK) : []) this.#earlierNames.add(name);
        return text;
      });
    }
    if (isMasked || !this.isOn || items.length === 0) return items;
    this.#search();
    return items.map((item) => this.#maskWithCall(item));
  }

  /** A server can quote its own token or address in what it says of a tool. */
  maskTools(tools: ToolSpec[]): ToolSpec[] {
    if (this.#masker.isEmpty) return tools;
    const json = JSON.stringify(tools);
    return this.mask(json) === json ? tools : (this.#parseMasked(json) as ToolSpec[]);
  }

  unmasking(name: string, path: string, before: string): Unmasking {
    if (isSecretFile(basename(path))) {
      this.#files.watch(path);
      this.refresh();
    }
    return unmasking(name, before, this.#masker, (secret) => this.#isMask(secret));
  }

  /** Why a call may not run, if it holds a mask that could end up in a file. An edit has its masks restored instead. */
  refusalOf({ input, access }: ToolUse): string | undefined {
    if (["none", "read", "write"].includes(access.kind)) return undefined;
    const found = this.#firstMask(JSON.stringify(input ?? null));
    if (!found) return undefined;
    return `Not run: ${found[0]} is a mask, not the secret itself. Let the program take the real value from its variable or file, as with "$${found[1]}" (after \`. ./.env\` if it is set there). To change a file that holds it, use a file editing tool, which keeps the real value, or touch only the other lines.`;
  }

  holdsMask(text: string): boolean {
    return this.#firstMask(text) !== undefined;
  }

  #parseMasked(json: string): unknown {
    return JSON.parse(json, (_, value: unknown) => (typeof value === "string" ? this.mask(value) : value));
  }

  /** As `maskItem`, and for a call's input too. Arguments that are JSON stay JSON. */
  #maskWithCall(item: HistoryItem): HistoryItem {
    if (!isToolCall(item)) return this.maskItem(item);
    const text = item.type === "function_call" ? item.arguments : item.input;
    const masked = this.mask(text);
    if (masked === text) return item;
    if (item.type === "custom_tool_call") return { ...item, input: masked };
    return { ...item, arguments: tryOr(() => JSON.stringify(this.#parseMasked(text)), masked) };
  }

  #learnFrom(text: string): void {
    this.#watchMentioned(text);
    this.refresh();
    if (ASSIGNMENT.test(text) && ASSIGNMENT.test(this.mask(text))) this.#search();
  }

  #firstMask(text: string): RegExpExecArray | undefined {
    return [...text.matchAll(MASK)].find(([, name = ""]) => this.#isMask(name));
  }

  #isMask(name: string): boolean {
    return this.#masker.hasName(name) || this.#earlierNames.has(name);
  }

  #isNew(source: object): boolean {
    return !this.#read.has(source) && Boolean(this.#read.add(source));
  }

  #learn(found: Secret[], isReadable: (secret: Secret) => () => boolean): void {
    const exempt = this.#setup().loaded.config.secrets?.exempt ?? [];
    for (const secret of found) if (!exempt.includes(secret.name)) this.#masker.add(secret, isReadable(secret));
  }

  #readVariables(env: NodeJS.ProcessEnv, { config }: LoadedConfig): void {
    const given = lazy(() => commandVariables(env, variableRules(this.#services, config, {})));
    this.#learn(
      secretsInVariables(env, config),
      ({ name }) =>
        () =>
          given()[name] === env[name],
    );
  }

  #readConfig(loaded: LoadedConfig): void {
    const { codexHome, env } = this.#services;
    const { project, config } = loaded;
    const set = config.shell_environment_policy?.set ?? {};
    this.#learn(
      secretsInConfig(loaded),
      ({ name }) =>
        () =>
          Object.hasOwn(set, name),
    );
    const own = OWN_FILES.map((name) => join(codexHome, name));
    const folders = [...project.folders.toReversed(), project.trustRoot];
    for (const path of [...folders, ...own, ...usersFiles(env.HOME ?? homedir(), env)]) this.#files.watch(path);
  }

  #search(): void {
    this.#isSearchDue = false;
    const { loaded, settings } = this.#setup();
    const { root } = loaded.project;
    this.refresh();
    for (const folder of new Set([settings.cwd, root])) this.#files.search(folder);
    this.#files.refresh();
  }

  /** True if `text` names a file of a kind that holds secrets. */
  #watchMentioned(text: string, folder = this.#setup().settings.cwd): boolean {
    const paths = new Set<string>();
    let count = 0;
    for (const { 0: end, index } of text.matchAll(FILE_MENTION)) {
      if (++count > MAX_MENTIONS) break;
      const before = text.slice(Math.max(index - MAX_PATH_LENGTH, 0), index).split(/[\s"'`=:;,|&<>()]/);
      const path = `${before.at(-1)}${end}`.replace(/\.$/, "");
      if (isSecretFile(basename(path)) && !/^(process|import\.meta)\./.test(path)) paths.add(path);
    }
    const home = this.#services.env.HOME ?? homedir();
    for (const path of paths) {
      const file = resolve(folder, path.replace(/^(~|\$HOME)(?=\/)/, home));
      if (statsOf(file)) this.#files.watch(file);
    }
    return paths.size > 0;
  }
}
