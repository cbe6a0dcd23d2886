import { errorMessage } from "@codex/protocol";
import { type CallContext, TimedOut, ToolError, withTimeLimit } from "@codex/tools";
import type { Browser, Page, Route } from "playwright-core";
import { fileRefusal } from "./addresses.ts";
import type { Step } from "./input.ts";
import { claimProfile, removeAbandonedProfiles } from "./abandoned-profiles.ts";
import type { Routing, SandboxNetwork } from "./network.ts";

const START_MS = 45_000;
const PROBE_MS = 2000;
const MAX_EVENTS = 20;
const MAX_EVENT_LENGTH = 400;
const WINDOW = { width: 1280, height: 800 };
/** The browser is to contact only what its pages ask for. */
const QUIET_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-domain-reliability",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--no-pings",
];

export interface Launch {
  program: string;
  args: string[];
  headless: boolean;
  env: NodeJS.ProcessEnv;
}

function startFailure(program: string, error: unknown): ToolError {
  const message = errorMessage(error);
  const said = [...message.matchAll(/\[pid=\d+\]\[err\] (.*)/g)].map(([, line]) => line);
  const cause = [...new Set(said)].slice(0, 3).join(" ") || message.split("\n")[0];
  const advice = /usable sandbox|sandboxing failed/i.test(message)
    ? 'Its own sandbox does not work here. The user can allow user namespaces, or set browser.args = ["--no-sandbox"].'
    : "The user can check browser.command and browser.args.";
  return new ToolError(`${program} did not start: ${cause}\n${advice}`);
}

/** Playwright speaks to the browser over a pipe, and the browser exits when that closes, however we end. */
async function startBrowser({ program, args, headless, env }: Launch, routing?: Routing): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  try {
    return await chromium.launch({
      executablePath: program,
      args: [
        ...QUIET_FLAGS,
        "--enable-automation",
        ...(headless ? ["--disable-gpu"] : []),
        ...args,
        ...(routing?.args ?? []),
      ],
      proxy: routing?.own,
      headless,
      env,
      // Chromium refuses to start as root with its sandbox on.
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: START_MS,
    });
  } catch (error) {
    throw startFailure(program, error);
  }
}

/** One run of the browser, with a temporary profile. */
export class Session {
  hasStarted = false;
  /** Null for a browser that may reach any host. */
  readonly network: SandboxNetwork | null;
  readonly #browser: Promise<Browser>;
  readonly #ready: Promise<void>;
  /** The open ones, oldest first. */
  #pages: Page[] = [];
  #events: string[] = [];
  #droppedEvents = 0;
  /** That of the latest call, since what is hidden can change from turn to turn. */
  #context: CallContext;
  #acceptsDialog = false;

  constructor(launch: Launch, network: SandboxNetwork | null, context: CallContext) {
    this.network = network;
    this.#context = context;
    this.#browser = Promise.resolve(network?.routing).then((routing) => startBrowser(launch, routing));
    this.#ready = this.#browser.then((browser) => this.#openFirstPage(browser));
    this.#ready.catch(() => {});
  }

  /** The newest tab, which actions go to. */
  get page(): Page | undefined {
    return this.#pages.at(-1);
  }

  async pageFor(step: Step, context: CallContext): Promise<Page> {
    this.#context = context;
    this.#acceptsDialog = step.accept_dialog ?? false;
    await withTimeLimit({ ms: 2 * START_MS, signal: context.signal, who: "The browser" }, () => this.#ready);
    if (!this.page) throw new ToolError("The page is gone.");
    const url = new URL(this.page.url());
    const refusal = url.protocol === "file:" && step.action !== "navigate" ? fileRefusal(url, context) : null;
    if (refusal !== null) throw new ToolError(refusal);
    return this.page;
  }

  /** False if the page is gone or its scripts never pause. */
  async answers(): Promise<boolean> {
    const { page } = this;
    if (!page) return false;
    try {
      await withTimeLimit({ ms: PROBE_MS, who: "The page" }, () => page.evaluate("0"));
      return true;
    } catch (error) {
      // A page that is navigating fails the probe too.
      return !(error instanceof TimedOut) && this.page !== undefined;
    }
  }

  /** What has happened in the pages since the last time. */
  takeEvents(): string[] {
    const refusals = this.network?.takeRefusals().slice(0, MAX_EVENTS) ?? [];
    const events = [
      ...refusals,
      ...this.#events,
      ...(this.#droppedEvents > 0 ? [`And ${this.#droppedEvents} more.`] : []),
    ];
    this.#events = [];
    this.#droppedEvents = 0;
    return events;
  }

  /** Never rejects. Playwright kills a browser that does not go by itself. */
  async close(): Promise<void> {
    await this.#browser.then((browser) => browser.close()).catch(() => {});
    await this.network?.close();
  }

  async #openFirstPage(browser: Browser): Promise<void> {
    // A failure to clean up is ignored.
    await claimProfile(browser)
      .then(removeAbandonedProfiles)
      .catch(() => {});
    const proxy = (await this.network?.routing)?.pages;
    const profile = await browser.newContext({ viewport: WINDOW, acceptDownloads: false, proxy });
    await profile.route(
      (url) => url.protocol === "file:",
      (route) => this.#guardFile(route),
    );
    profile.on("page", (page) => this.#adopt(page));
    profile.on("weberror", (error) => this.#note(`Uncaught error: ${error.error().message}`));
    profile.on("console", (message) => {
      // The network events say the same, with the address.
      const isWorthReporting = message.type() === "error" && !message.text().startsWith("Failed to load resource");
      if (isWorthReporting) this.#note(`Console error: ${message.text()}`);
    });
    profile.on("response", (response) => {
      if (response.status() >= 400) this.#note(`Network error: ${response.status()} for ${response.url()}`);
    });
    profile.on("requestfailed", (request) => {
      const cause = request.failure()?.errorText;
      if (cause !== "net::ERR_ABORTED") this.#note(`Network error: ${cause} for ${request.url()}`);
    });
    profile.on("dialog", (dialog) => {
      const accepts = this.#acceptsDialog || dialog.type() === "beforeunload";
      this.#note(`Dialog (${dialog.type()}), ${accepts ? "accepted" : "dismissed"}: ${dialog.message()}`);
      (accepts ? dialog.accept() : dialog.dismiss()).catch(() => {});
    });
    await profile.newPage();
    this.hasStarted = true;
  }

  #adopt(page: Page): void {
    if (this.#pages.push(page) > 1) this.#note(`A new tab opened, and actions now go to it: ${page.url()}`);
    page.on("download", (download) => this.#note(`A download was refused: ${download.url()}`));
    page.on("crash", () => (this.#pages = []));
    page.on("close", () => (this.#pages = this.#pages.filter((other) => other !== page)));
  }

  /** Links, frames and scripts can name files too. */
  async #guardFile(route: Route): Promise<void> {
    const refusal = fileRefusal(new URL(route.request().url()), this.#context);
    if (refusal !== null) this.#note(`Blocked: ${refusal}`);
    await (refusal === null ? route.continue() : route.abort("aborted")).catch(() => {});
  }

  #note(event: string): void {
    if (this.#events.length < MAX_EVENTS) this.#events.push(event.slice(0, MAX_EVENT_LENGTH));
    else this.#droppedEvents++;
  }
}
