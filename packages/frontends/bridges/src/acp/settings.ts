// What an editor may choose for a session: its permissions, its model and the model's effort.
import { setTimeout as sleep } from "node:timers/promises";
import type * as acp from "@agentclientprotocol/sdk";
import type { AppServerClient } from "@codex/app-server-client";
import { type Model, type OpenedThread, type TurnOverrides, UserError } from "@codex/protocol";
import { type CurrentSettings, Modes } from "./modes.ts";

/** A session opens without the provider's list of models if that takes longer. */
const LISTING_WAIT_MS = 1000;

type Select = acp.SessionConfigOption & { type: "select"; options: acp.SessionConfigSelectOption[] };

function select(
  about: Pick<Select, "id" | "name" | "category">,
  currentValue: string,
  listed: acp.SessionConfigSelectOption[],
): Select {
  const unlisted = listed.some(({ value }) => value === currentValue)
    ? []
    : [{ value: currentValue, name: currentValue }];
  return { ...about, type: "select", currentValue, options: [...unlisted, ...listed] };
}

export class SessionSettings {
  readonly #client: AppServerClient;
  readonly #threadId: string;
  readonly #modes: Modes;
  readonly #send: (updates: acp.SessionUpdate[]) => void;
  #current: CurrentSettings;
  #models: Model[] = [];

  /** `send` gets the updates that follow a change. */
  static async read(
    opened: OpenedThread,
    client: AppServerClient,
    send: (updates: acp.SessionUpdate[]) => void,
  ): Promise<SessionSettings> {
    const { data: presets } = await client.request("permissionPreset/list", { cwd: opened.cwd });
    const settings = new SessionSettings(opened, new Modes(opened, presets), client, send);
    const listing = settings.#listModels();
    const isLate = await Promise.race([listing, sleep(LISTING_WAIT_MS, true, { ref: false })]);
    if (isLate) void listing.then(() => settings.#announceOptions());
    return settings;
  }

  private constructor(
    opened: OpenedThread,
    modes: Modes,
    client: AppServerClient,
    send: (updates: acp.SessionUpdate[]) => void,
  ) {
    this.#threadId = opened.thread.id;
    this.#current = { ...opened, sandboxPolicy: opened.sandbox, effort: opened.reasoningEffort };
    this.#modes = modes;
    this.#client = client;
    this.#send = send;
  }

  /** Older editors know only `modes`. */
  get offered(): { modes: acp.SessionModeState; configOptions: Select[] } {
    const { model, effort } = this.#current;
    const modes = this.#modes.state(this.#current);
    const permissions = modes.availableModes.map(({ id, name, description }) => ({ value: id, name, description }));
    const models = this.#models.map((each) => ({
      value: each.model,
      name: each.displayName,
      description: each.description,
    }));
    const configOptions = [
      select({ id: "mode", name: "Permissions", category: "mode" }, modes.currentModeId, permissions),
      select({ id: "model", name: "Model", category: "model" }, model, models),
    ];
    const entry = this.#models.find((each) => each.model === model);
    if (entry && entry.supportedReasoningEfforts.length > 1) {
      const efforts = entry.supportedReasoningEfforts.map(({ reasoningEffort: value, description }) => ({
        value,
        name: value,
        description,
      }));
      const about = { id: "effort", name: "Reasoning effort", category: "thought_level" };
      configOptions.push(select(about, effort ?? entry.defaultReasoningEffort, efforts));
    }
    return { modes, configOptions };
  }

  async setMode(modeId: string): Promise<void> {
    await this.#update(this.#modes.settingsFor(modeId, this.#current.model));
  }

  async setOption({ configId, value }: acp.SetSessionConfigOptionRequest): Promise<acp.SetSessionConfigOptionResponse> {
    const { configOptions } = this.offered;
    const values = configOptions.find(({ id }) => id === configId)?.options.map((option) => option.value);
    if (!values)
      throw new UserError(
        `There is no option "${configId}". Choose from ${configOptions.map(({ id }) => id).join(", ")}.`,
      );
    if (typeof value !== "string" || !values.includes(value))
      throw new UserError(`There is no ${configId} "${value}". Choose from ${values.join(", ")}.`);
    if (configId === "mode") await this.setMode(value);
    else if (configId === "model") await this.#update({ model: value, modelProvider: this.#current.modelProvider });
    else await this.#update({ effort: value });
    return { configOptions: this.offered.configOptions };
  }

  /** Takes the thread's new settings, whoever changed them. */
  changed(settings: CurrentSettings): void {
    const before = this.#current;
    this.#current = settings;
    const { currentModeId } = this.#modes.state(settings);
    if (currentModeId !== this.#modes.state(before).currentModeId)
      this.#send([{ sessionUpdate: "current_mode_update", currentModeId }]);
    if (settings.modelProvider === before.modelProvider) this.#announceOptions();
    else void this.#listModels().then(() => this.#announceOptions());
  }

  #announceOptions(): void {
    this.#send([{ sessionUpdate: "config_option_update", configOptions: this.offered.configOptions }]);
  }

  /** Where the provider gives no list, the current model is the only choice. */
  async #listModels(): Promise<void> {
    const { modelProvider } = this.#current;
    this.#models = (await this.#client.request("model/list", { modelProvider }).catch(() => null))?.data ?? [];
  }

  /** The server tells of the change before it answers. */
  async #update(overrides: TurnOverrides): Promise<void> {
    await this.#client.request("thread/settings/update", { threadId: this.#threadId, ...overrides });
  }
}
