/** The only call out of the engine. It takes a JSON array of strings: a request's name and its arguments. */
type Bridge = (json: string) => string | undefined;

/** Settles the call or timer with this id. */
type Settle = (id: string, json: string, isError: boolean) => void;

/** Runs inside QuickJS, from its own text, so it can use nothing from outside its body. */
export function installGlobals(send: Bridge, allTools: { name: string }[]): Settle {
  const { stringify } = JSON;
  const bridge = (...words: string[]): string | undefined => send(stringify(words));
  const waiting = new Map<string | undefined, (value: unknown, isError: boolean) => void>();

  const caller =
    (name: string) =>
    (input?: unknown): Promise<unknown> =>
      new Promise((resolve, reject) => {
        const id = bridge("call", name, JSON.stringify(input ?? {}));
        waiting.set(id, (value, isError) => (isError ? reject(value) : resolve(value)));
      });
  // An unlisted name is still called: its server may be starting, and otherwise the answer names the tools that exist.
  const tools = new Proxy(Object.fromEntries(allTools.map(({ name }) => [name, caller(name)])), {
    get(known, name): unknown {
      const isUnlisted = typeof name === "string" && !(name in known) && name !== "then" && name !== "toJSON";
      return isUnlisted ? caller(name) : Reflect.get(known, name);
    },
  });

  const text = (value: unknown): void => {
    let shown: string | undefined;
    try {
      if (typeof value === "object" && !(value instanceof Error)) shown = JSON.stringify(value);
    } catch {
      // It has a cycle or a BigInt, so its plain name has to do.
    }
    bridge("text", shown ?? String(value));
  };

  const image = (
    value: string | { image_url?: string; type?: string; data?: string; mimeType?: string } | undefined,
  ): void => {
    const block = typeof value === "string" ? { image_url: value } : (value ?? {});
    const url = block.type === "image" ? `data:${block.mimeType};base64,${block.data}` : block.image_url;
    if (typeof url !== "string" || !url.startsWith("data:"))
      throw new TypeError("image() takes a data: URL, an object with one as image_url, or an MCP image block.");
    bridge("image", url);
  };

  Object.assign(globalThis, {
    tools,
    ALL_TOOLS: allTools,
    text,
    notify: text,
    image,
    generatedImage(result: { image_url: string; output_hint?: string }): void {
      image(result);
      if (result.output_hint) text(result.output_hint);
    },
    audio(): never {
      throw new TypeError("audio() is not supported: no sound can be sent to the model.");
    },
    store: (key: unknown, value: unknown): void => void bridge("store", String(key), JSON.stringify(value) ?? ""),
    load(key: unknown): unknown {
      const json = bridge("load", String(key));
      return json ? JSON.parse(json) : undefined;
    },
    setTimeout(callback: () => void, ms: unknown = 0): number {
      const id = bridge("setTimer", String(ms));
      waiting.set(id, () => callback());
      return Number(id);
    },
    clearTimeout(id: unknown): void {
      if (bridge("clearTimer", String(id))) waiting.delete(String(id));
    },
    yield_control: (): void => void bridge("yield"),
    exit(): never {
      bridge("exit");
      throw new Error("The script has ended.");
    },
  });

  return (id, json, isError) => {
    const settle = waiting.get(id);
    waiting.delete(id);
    settle?.(JSON.parse(json), isError);
  };
}
