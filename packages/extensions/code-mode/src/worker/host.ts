import type { WorkerEvent } from "../messages.ts";

const MILLION = 1_000_000;
/** So that no script can flood the server. Sizes are in characters. */
const LIMITS = {
  outputs: { most: 50_000, what: "outputs" },
  text: { most: 8 * MILLION, what: "characters of text" },
  images: { most: 20, what: "images" },
  imageData: { most: 64 * MILLION, what: "characters of images" },
  calls: { most: 5000, what: "tool calls" },
  arguments: { most: 64 * MILLION, what: "characters of arguments" },
  stored: { most: 8 * MILLION, what: "characters in the store" },
  timers: { most: 10_000, what: "timers at once" },
};
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Does what a script asks for across the bridge. */
export class Host {
  isOver = false;
  readonly #post: (event: WorkerEvent) => void;
  readonly #onTimer: (id: number) => void;
  readonly #stored: Map<string, string>;
  readonly #changes = new Map<string, string>();
  readonly #used = new Map<string, number>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #openCalls = 0;
  #lastId = 0;

  constructor(stored: Map<string, string>, post: (event: WorkerEvent) => void, onTimer: (id: number) => void) {
    this.#stored = stored;
    this.#post = post;
    this.#onTimer = onTimer;
    this.#used.set(
      "stored",
      [...stored].reduce((sum, [key, json]) => sum + key.length + json.length, 0),
    );
  }

  /** True if nothing is left that could wake the script. */
  get isIdle(): boolean {
    return this.#openCalls === 0 && this.#timers.size === 0;
  }

  /** What it throws is thrown in the script. */
  serve(request: string, first = "", second = ""): string | undefined {
    if (this.isOver) throw new Error("The script has ended.");
    if (request === "call") return this.#call(first, second);
    if (request === "load") return this.#stored.get(first);
    if (request === "setTimer") return this.#setTimer(Number(first));
    if (request === "clearTimer") return this.#dropTimer(first) ? first : undefined;
    if (request === "store") this.#store(first, second);
    else if (request === "exit") this.end(null);
    else this.#output(request, first);
    return undefined;
  }

  noteAnswer(): void {
    this.#openCalls--;
  }

  /** Changes go in one message, since a loop can make any number of them. */
  sendChanges(): void {
    if (this.#changes.size > 0) this.#post({ type: "stored", changes: this.#changes });
    this.#changes.clear();
  }

  end(error: string | null): void {
    if (this.isOver) return;
    this.isOver = true;
    this.sendChanges();
    this.#post({ type: "end", error });
  }

  #spend(limit: keyof typeof LIMITS, amount: number): void {
    const { most, what } = LIMITS[limit];
    const used = (this.#used.get(limit) ?? 0) + amount;
    if (amount > 0 && used > most) throw new RangeError(`A script is limited to ${most} ${what}.`);
    this.#used.set(limit, used);
  }

  #output(type: string, value: string): void {
    this.#spend("outputs", 1);
    if (type === "yield") return this.#post({ type });
    if (type === "image") this.#spend("images", 1);
    this.#spend(type === "image" ? "imageData" : "text", value.length);
    this.#post({ type: type === "image" ? "image" : "text", value });
  }

  #call(name: string, json: string): string {
    this.#spend("calls", 1);
    this.#spend("arguments", name.length + json.length);
    this.#openCalls++;
    const id = ++this.#lastId;
    this.#post({ type: "call", id, name, json });
    return String(id);
  }

  #store(key: string, json: string): void {
    const old = this.#stored.get(key);
    this.#spend("stored", json.length - (old?.length ?? -key.length));
    this.#stored.set(key, json);
    this.#changes.set(key, json);
  }

  #setTimer(ms: number): string {
    this.#spend("timers", 1);
    const id = ++this.#lastId;
    const fire = (): void => {
      this.#dropTimer(String(id));
      this.#onTimer(id);
    };
    this.#timers.set(String(id), setTimeout(fire, ms > 0 ? Math.min(ms, MAX_DELAY_MS) : 0));
    return String(id);
  }

  #dropTimer(id: string): boolean {
    clearTimeout(this.#timers.get(id));
    const existed = this.#timers.delete(id);
    if (existed) this.#spend("timers", -1);
    return existed;
  }
}
