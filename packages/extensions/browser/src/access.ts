import type { Access, CallContext } from "@codex/tools";
import { checkedUrl, siteOf } from "./addresses.ts";
import type { Step } from "./input.ts";

const LOOKING = new Set<Step["action"]>(["get_text", "get_state", "screenshot", "wait"]);

function describeStep({ action, url, selector, text, accept_dialog }: Step): string {
  const quoted = text === undefined ? undefined : JSON.stringify(text);
  return [action, url, selector, quoted, accept_dialog && "(accepting a dialog)"].filter(Boolean).join(" ");
}

/**
 * A browser with no window keeps to the sandbox's rules for hosts and files, and needs no approval. One with a window can
 * start the user's other programs. An approval for the thread covers the sites that the steps name or start on.
 */
export function accessFor(
  steps: Step[],
  openUrl: string | undefined,
  hasWindow: boolean,
  context: CallContext,
): Access {
  const acting = steps.filter(({ action }) => action !== "close");
  if (acting.length === 0) return { kind: "none" };
  const named = acting.flatMap(({ action, url = "" }) => (action === "navigate" ? [checkedUrl(url, context)] : []));
  const startsOn = openUrl === undefined || acting[0]?.action === "navigate" ? [] : [new URL(openUrl)];
  const sites = [...new Set([...startsOn, ...named].map(siteOf))].sort();
  const where = startsOn.map((url) => ` on ${siteOf(url)}`).join("");
  return {
    kind: "external",
    subject: `browser${where}: ${steps.map(describeStep).join("; ")}`,
    grant: JSON.stringify(["browser", ...sites]),
    onlyReads: steps.every(({ action }) => LOOKING.has(action)),
    needs: hasWindow ? "fullAccess" : "policy",
  };
}
