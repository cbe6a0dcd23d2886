import * as z from "zod";
import { ThreadItem } from "./items.ts";
import { type Infer, lazy } from "./lazy.ts";

export const CodexErrorInfo = lazy(() => {
  const status = z.object({ httpStatusCode: z.number().nullable() });
  return z.union([
    z.enum([
      "contextWindowExceeded",
      "sessionBudgetExceeded",
      "usageLimitExceeded",
      "rateLimitExceeded",
      "serverOverloaded",
      "modelNotFound",
      "internalServerError",
      "unauthorized",
      "badRequest",
      "sandboxError",
      "other",
    ]),
    z.object({ httpConnectionFailed: status }),
    z.object({ responseStreamDisconnected: status }),
  ]);
});
export type CodexErrorInfo = Infer<typeof CodexErrorInfo>;

export const TurnError = lazy(() =>
  z.object({
    message: z.string(),
    codexErrorInfo: CodexErrorInfo().nullable(),
    additionalDetails: z.string().nullable(),
  }),
);
export type TurnError = Infer<typeof TurnError>;

export const Turn = lazy(() =>
  z.object({
    id: z.string(),
    items: z.array(ThreadItem()),
    itemsView: z.enum(["notLoaded", "summary", "full"]),
    status: z.enum(["completed", "interrupted", "failed", "inProgress"]),
    error: TurnError().nullable(),
    startedAt: z.number().nullable().describe("Unix seconds."),
    completedAt: z.number().nullable().describe("Unix seconds."),
    durationMs: z.number().nullable(),
  }),
);
export type Turn = Infer<typeof Turn>;

/** The text of the agent's last message in a turn. Null if it said nothing. */
export function finalMessage({ items }: Pick<Turn, "items">): string | null {
  return items.findLast((item) => item.type === "agentMessage")?.text ?? null;
}

export const ThreadStatus = lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.enum(["notLoaded", "idle", "systemError"]) }),
    z.object({ type: z.literal("active"), activeFlags: z.array(z.enum(["waitingOnApproval", "waitingOnUserInput"])) }),
  ]),
);
export type ThreadStatus = Infer<typeof ThreadStatus>;

/** The kind of front end that started a thread. */
export const SessionSource = lazy(() => z.enum(["cli", "vscode", "exec", "appServer", "unknown"]));
export type SessionSource = Infer<typeof SessionSource>;

export const GitInfo = lazy(() =>
  z.object({ sha: z.string().nullable(), branch: z.string().nullable(), originUrl: z.string().nullable() }),
);
export type GitInfo = Infer<typeof GitInfo>;

export const ThreadSection = lazy(() =>
  z.object({
    id: z.string(),
    name: z.string(),
    appearance: z.object({ icon: z.string().nullish(), color: z.string().nullish() }).nullable(),
  }),
);
export type ThreadSection = Infer<typeof ThreadSection>;

export const Thread = lazy(() =>
  z.object({
    id: z.string(),
    sessionId: z.string(),
    forkedFromId: z.string().nullable(),
    parentThreadId: z.string().nullish().describe("Set for a sub-agent."),
    agentNickname: z.string().nullish(),
    agentRole: z.string().nullish(),
    projectId: z.null(),
    preview: z.string().describe("The start of the first user message."),
    name: z.string().nullable(),
    ephemeral: z.boolean(),
    modelProvider: z.string(),
    model: z.string().nullable(),
    createdAt: z.number().describe("Unix seconds."),
    updatedAt: z.number().describe("Unix seconds."),
    recencyAt: z.number().describe("The same as `updatedAt`."),
    reasoningEffort: z.string().nullable(),
    historyMode: z.enum(["legacy", "paginated"]),
    section: ThreadSection().nullable(),
    sectionEnteredAt: z.number().nullable(),
    status: ThreadStatus(),
    path: z.string().nullable().describe("The rollout file."),
    cwd: z.string(),
    cliVersion: z.string(),
    originator: z.string().nullable(),
    source: SessionSource(),
    threadSource: z.string().nullable(),
    gitInfo: GitInfo().nullable(),
    turns: z.array(Turn()),
  }),
);
export type Thread = Infer<typeof Thread>;
