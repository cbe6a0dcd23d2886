// The conversation as a front end shows it.
import * as z from "zod";
import { AgentCall } from "./agents.ts";
import { DynamicToolContent } from "./client-tools.ts";
import { inputText, textInput, UserInput } from "./input.ts";
import { type Infer, lazy } from "./lazy.ts";
import { McpToolCallItem } from "./mcp.ts";
import { ReviewOutput, ReviewTarget } from "./review.ts";

export const ActionStatus = lazy(() => z.enum(["inProgress", "completed", "failed", "declined"]));
export type ActionStatus = Infer<typeof ActionStatus>;

/** What a command does, where that is known, so that a front end can show "Read a.ts". */
export const CommandAction = lazy(() => {
  const command = z.string();
  return z.discriminatedUnion("type", [
    z.object({ type: z.literal("read"), command, name: z.string(), path: z.string() }),
    z.object({ type: z.literal("listFiles"), command, path: z.string().nullable() }),
    z.object({ type: z.literal("search"), command, query: z.string().nullable(), path: z.string().nullable() }),
    z.object({ type: z.literal("unknown"), command }),
  ]);
});
export type CommandAction = Infer<typeof CommandAction>;

export const FileUpdateChange = lazy(() =>
  z.object({
    path: z.string().describe("Absolute."),
    kind: z.discriminatedUnion("type", [
      z.object({ type: z.literal("add") }),
      z.object({ type: z.literal("delete") }),
      z.object({ type: z.literal("update"), move_path: z.string().nullable() }),
    ]),
    diff: z.string().describe("The file's text for an add or a delete; unified hunks for an update."),
  }),
);
export type FileUpdateChange = Infer<typeof FileUpdateChange>;

/** A file whose two versions together are larger than this comes without its diff. */
export const MAX_DIFFED_BYTES = 8 * 1024 * 1024;

export const ChangePage = lazy(() =>
  z.object({
    changes: z
      .array(FileUpdateChange())
      .describe("At most 500 files, and fewer large ones. A rename has a `move_path`."),
    tooLarge: z.array(z.string()).describe("The paths in `changes` that have no diff, since they are over 8 MB."),
    fileCount: z.number().describe("On all pages together."),
    nextCursor: z.string().nullable(),
  }),
);
export type ChangePage = Infer<typeof ChangePage>;

export const WebSearchAction = lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("search"), query: z.string().nullable(), queries: z.array(z.string()).nullable() }),
    z.object({ type: z.literal("openPage"), url: z.string().nullable() }),
    z.object({ type: z.literal("findInPage"), url: z.string().nullable(), pattern: z.string().nullable() }),
    z.object({ type: z.literal("other") }),
  ]),
);
export type WebSearchAction = Infer<typeof WebSearchAction>;

export const ToolDisplay = lazy(() =>
  z.object({
    verb: z.string().describe('Such as "Browsing", and "Browsed" once the call has ended.'),
    object: z.string(),
    source: z.string().describe("Code that the call runs. Empty for most tools."),
    output: z.string().describe("The text of the result, without what only the model needs."),
  }),
);
export type ToolDisplay = Infer<typeof ToolDisplay>;

export const ThreadItem = lazy(() => {
  const id = z.string();
  const origin = z.literal("goal").optional().describe("Extension. It comes from a goal, and not from the user.");
  return z.discriminatedUnion("type", [
    z.object({
      type: z.literal("userMessage"),
      id,
      clientId: z.string().nullable(),
      content: z.array(UserInput()),
      origin,
    }),
    z.object({
      type: z.literal("agentMessage"),
      id,
      text: z.string(),
      phase: z.enum(["commentary", "final_answer"]).nullable(),
    }),
    z.object({ type: z.literal("reasoning"), id, summary: z.array(z.string()), content: z.array(z.string()) }),
    z.object({
      type: z.literal("commandExecution"),
      id,
      command: z.string(),
      cwd: z.string(),
      processId: z.string().nullable(),
      source: z.enum(["agent", "userShell", "unifiedExecStartup", "unifiedExecInteraction"]),
      status: ActionStatus(),
      commandActions: z.array(CommandAction()),
      aggregatedOutput: z.string().nullable(),
      exitCode: z.number().nullable(),
      stopped: z.boolean().optional().describe("Extension. It was ended on purpose, so its exit code is no failure."),
      cutOff: z.boolean().optional().describe("Extension. Its end is not in the thread, as after a crash."),
      origin,
      durationMs: z.number().nullable(),
    }),
    z.object({ type: z.literal("fileChange"), id, changes: z.array(FileUpdateChange()), status: ActionStatus() }),
    z.object({ type: z.literal("webSearch"), id, query: z.string(), action: WebSearchAction().nullable() }),
    z.object({ type: z.literal("imageView"), id, path: z.string() }),
    z.object({ type: z.literal("plan"), id, text: z.string() }),
    McpToolCallItem(),
    z.object({
      type: z.literal("dynamicToolCall"),
      id,
      namespace: z.string().nullable(),
      tool: z.string(),
      arguments: z.unknown(),
      status: z.enum(["inProgress", "completed", "failed"]),
      contentItems: z.array(DynamicToolContent()).nullable(),
      success: z.boolean().nullable(),
      display: ToolDisplay().optional().describe("Extension. How to show the call to a user."),
      durationMs: z.number().nullable(),
    }),
    z.object({ type: z.literal("enteredReviewMode"), id, review: z.string(), target: ReviewTarget().optional() }),
    z.object({ type: z.literal("exitedReviewMode"), id, review: z.string(), output: ReviewOutput().nullish() }),
    AgentCall(),
    z.object({
      type: z.literal("contextCompaction"),
      id,
      tokens: z
        .object({ before: z.number(), after: z.number() })
        .optional()
        .describe("Extension. The size of a request before and after it."),
    }),
  ]);
});
export type ThreadItem = Infer<typeof ThreadItem>;
export type ItemOf<Type extends ThreadItem["type"]> = Extract<ThreadItem, { type: Type }>;

/** What a message says to the user, as in a title. A goal's prompt names the goal in its first paragraph, and the rest is for the model. */
export function ownInput({ content, origin }: Pick<ItemOf<"userMessage">, "content" | "origin">): UserInput[] {
  return origin
    ? inputText(content)
        .split("\n\n", 1)
        .map((text) => textInput(text))
    : content;
}

export const PlanStep = lazy(() =>
  z.object({ step: z.string(), status: z.enum(["pending", "inProgress", "completed"]) }),
);
export type PlanStep = Infer<typeof PlanStep>;

const WireSearchAction = lazy(() => {
  const text = z.string().nullable().catch(null);
  const queries = z.array(z.string()).nullable().catch(null);
  return z.object({ type: z.string(), query: text, queries, url: text, pattern: text });
});

/** The action of a search as the Responses API and rollouts spell it. */
export function webSearchAction(wire: unknown): WebSearchAction {
  const action = WireSearchAction().safeParse(wire).data;
  switch (action?.type) {
    case "search":
      return { type: "search", query: action.query, queries: action.queries };
    case "open_page":
      return { type: "openPage", url: action.url };
    case "find_in_page":
      return { type: "findInPage", url: action.url, pattern: action.pattern };
    default:
      return { type: "other" };
  }
}
