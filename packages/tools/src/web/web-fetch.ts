import { cutToLength, lazy } from "@codex/protocol";
import type { Sandbox } from "@codex/sandboxing";
import * as z from "zod";
import { shownAction } from "../shown-action.ts";
import { defineTool, type Tool, ToolError } from "../tool.ts";
import { webAddress } from "./address.ts";

const PART_LENGTH = { page: 20_000, errorPage: 2000 };

const FetchInput = lazy(() =>
  z.strictObject({
    url: z.string(),
    offset: z.int().min(0).optional().describe("The first character, to read on in a long page."),
  }),
);

function partOf(text: string, offset: number, length: number): string {
  if (offset > 0 && offset >= text.length)
    throw new ToolError(`The page has only ${text.length} characters. Use a lower offset.`);
  const part = cutToLength(text.slice(offset), length);
  const end = offset + part.length;
  return end < text.length
    ? `${part}\n[… page cut]\n[It has ${text.length} characters. Continue with offset ${end}.]`
    : part;
}

export function webFetchTool(sandbox: Sandbox): Tool {
  return defineTool({
    name: "web_fetch",
    description: "Get a web page as Markdown, or a PDF or text file as text, from a URL. It runs no scripts.",
    input: FetchInput,
    deferred: true,
    // Calls run one at a time, so that a question about a host names the right one.
    readOnly: false,
    prepare(input, context) {
      const url = webAddress(input.url);
      const [subject, grant] = [`web_fetch ${url.href}`, JSON.stringify(["web_fetch", url.origin])];
      // An address can carry data out. So a policy that asks before `curl` asks here too, unless the sandbox will.
      const onlyReads = context.confinement?.network === false;
      const access = { kind: "external", subject, grant, onlyReads, needs: "policy" } as const;
      return shownAction({ tool: "web_fetch", input, access }, context, async () => {
        const [{ download }, { pageText }] = await Promise.all([import("./download.ts"), import("./page-text.ts")]);
        const page = await download(url, sandbox, context);
        const failed = page.status >= 300;
        const text = await pageText(page, context.signal);
        const lines = [
          ...(page.url.href === url.href ? [] : [`[Redirected to ${page.url.href}]`]),
          ...(failed ? [`[The server answered with status ${page.status}.]`] : []),
          partOf(text, input.offset ?? 0, failed ? PART_LENGTH.errorPage : PART_LENGTH.page) || "[The reply is empty.]",
        ];
        return { text: lines.join("\n"), failed };
      });
    },
  });
}
