// What each action does to a page.
import { setTimeout as sleep } from "node:timers/promises";
import { type CallContext, ToolError, truncateMiddle } from "@codex/tools";
import type { Locator, Page } from "playwright-core";
import { checkedUrl } from "./addresses.ts";
import type { Step } from "./input.ts";

const TIMEOUT_MS = { navigate: 30_000, other: 10_000, pause: 1000 };
const SCROLL_PIXELS = 600;
/** A wheel's scrolling is animated, and nothing tells when it is over. */
const SCROLL_SETTLE_MS = 200;
const MAX_TEXT_BYTES = 40_000;
/** Providers refuse images that are much larger. */
const MAX_SHOT_PIXELS = 4000;
const REF = /^(?:\[?ref=)?((?:f\d+)?e\d+)\]?$/;

export interface StepResult {
  text: string;
  image?: string;
}

interface Limits {
  timeout: number;
  signal: AbortSignal;
}

export function timeoutOf({ action, timeout_ms }: Step): number {
  return timeout_ms ?? (action === "navigate" ? TIMEOUT_MS.navigate : TIMEOUT_MS.other);
}

function locate(page: Page, selector: string): Locator {
  const ref = REF.exec(selector)?.[1];
  return page.locator(ref ? `aria-ref=${ref}` : selector);
}

async function describePage(page: Page): Promise<string> {
  return `${page.url()}, titled ${JSON.stringify(await page.title())}`;
}

async function screenshot(
  page: Page,
  target: Locator | undefined,
  fullPage: boolean,
  limits: Limits,
): Promise<StepResult> {
  const clip = fullPage ? { x: 0, y: 0, width: MAX_SHOT_PIXELS, height: MAX_SHOT_PIXELS } : undefined;
  const box = await target?.boundingBox(limits);
  if (box && Math.max(box.width, box.height) > MAX_SHOT_PIXELS)
    throw new ToolError(
      `That element is over ${MAX_SHOT_PIXELS} pixels long. Scroll to a part, and leave the selector out.`,
    );
  const png = await (target ? target.screenshot(limits) : page.screenshot({ ...limits, fullPage, clip }));
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const cut = Math.max(width, height) === MAX_SHOT_PIXELS ? " The rest of the page is cut off." : "";
  return {
    text: `A screenshot of ${width}x${height} is attached.${cut}`,
    image: `data:image/png;base64,${png.toString("base64")}`,
  };
}

async function wait(
  { text, timeout_ms }: Step,
  page: Page,
  target: Locator | undefined,
  limits: Limits,
): Promise<void> {
  const awaited = text === undefined ? target : (target?.filter({ hasText: text }) ?? page.getByText(text));
  if (awaited) await awaited.filter({ visible: true }).first().waitFor(limits);
  else await sleep(timeout_ms ?? TIMEOUT_MS.pause, undefined, { signal: limits.signal });
}

async function scroll(
  { delta_x, delta_y }: Step,
  page: Page,
  target: Locator | undefined,
  limits: Limits,
): Promise<void> {
  if (target && delta_x === undefined && delta_y === undefined) return target.scrollIntoViewIfNeeded(limits);
  await target?.hover(limits);
  await page.mouse.wheel(delta_x ?? 0, delta_y ?? (delta_x === undefined ? SCROLL_PIXELS : 0));
  await sleep(SCROLL_SETTLE_MS);
}

/** The actions whose only result is the page that they lead to. */
function act(step: Step, page: Page, target: Locator | undefined, limits: Limits): Promise<unknown> | undefined {
  const { text = "" } = step;
  switch (step.action) {
    case "click":
      return target?.click(limits);
    case "hover":
      return target?.hover(limits);
    case "fill":
      return target?.fill(text, limits);
    case "select":
      return target?.selectOption(text, limits);
    case "type":
      return target ? target.pressSequentially(text, limits) : page.keyboard.type(text);
    case "press":
      return target ? target.press(text, limits) : page.keyboard.press(text);
    case "scroll":
      return scroll(step, page, target, limits);
    default:
      return wait(step, page, target, limits);
  }
}

export async function perform(step: Step, page: Page, context: CallContext, signal: AbortSignal): Promise<StepResult> {
  const limits = { timeout: timeoutOf(step), signal };
  const target = step.selector === undefined ? undefined : locate(page, step.selector);
  switch (step.action) {
    case "navigate": {
      const response = await page.goto(checkedUrl(step.url ?? "", context).href, limits);
      return { text: `Opened ${await describePage(page)}${response ? ` (status ${response.status()})` : ""}.` };
    }
    case "get_text": {
      const text = await (target ?? page.locator("body")).innerText(limits);
      return { text: truncateMiddle(text, MAX_TEXT_BYTES) || "(no text)" };
    }
    case "get_state": {
      const tree = await (target ?? page).ariaSnapshot({ ...limits, mode: "ai" });
      return { text: `${await describePage(page)}\n${truncateMiddle(tree, MAX_TEXT_BYTES)}` };
    }
    case "screenshot":
      return screenshot(page, target, step.full_page ?? false, limits);
    default: {
      const before = page.url();
      await act(step, page, target, limits);
      return { text: page.url() === before ? "Done." : `Done. The page is now ${page.url()}` };
    }
  }
}
