import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

export const SANDBOX_MODES = ["read-only", "workspace-write", "danger-full-access"] as const;

export const SandboxMode = lazy(() => z.enum(SANDBOX_MODES));
export type SandboxMode = Infer<typeof SandboxMode>;

export const SandboxPolicy = lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("dangerFullAccess") }),
    z.object({ type: z.literal("readOnly"), networkAccess: z.boolean().default(false) }),
    z.object({
      type: z.literal("externalSandbox"),
      networkAccess: z.enum(["restricted", "enabled"]).default("restricted"),
    }),
    z.object({
      type: z.literal("workspaceWrite"),
      writableRoots: z.array(z.string()).default([]),
      networkAccess: z.boolean().default(false),
      excludeTmpdirEnvVar: z.boolean().default(false),
      excludeSlashTmp: z.boolean().default(false),
    }),
  ]),
);
export type SandboxPolicy = Infer<typeof SandboxPolicy>;

export const ActivePermissionProfile = lazy(() => z.object({ id: z.string(), extends: z.string().nullable() }));

/** One entry of a permission picker. It sets the sandbox and whether questions are asked. */
export const PermissionPreset = lazy(() =>
  z.object({
    id: z.string(),
    label: z.string(),
    description: z.string().nullable(),
    confirmation: z.string().nullable().describe("A question that the user has to answer with yes first."),
  }),
);
export type PermissionPreset = Infer<typeof PermissionPreset>;

export const AskForApproval = lazy(() =>
  z.union([
    z.enum(["untrusted", "on-failure", "on-request", "never", "always"]),
    z.object({
      granular: z.object({
        sandbox_approval: z.boolean(),
        rules: z.boolean(),
        mcp_elicitations: z.boolean(),
        skill_approval: z.boolean().default(false),
        request_permissions: z.boolean().default(false),
      }),
    }),
  ]),
);
export type AskForApproval = Infer<typeof AskForApproval>;

export const ApprovalDecision = lazy(() => z.enum(["accept", "acceptForSession", "decline", "cancel"]));
export type ApprovalDecision = Infer<typeof ApprovalDecision>;

export const NetworkPolicyAmendment = lazy(() => z.object({ host: z.string(), action: z.enum(["allow", "deny"]) }));
export type NetworkPolicyAmendment = Infer<typeof NetworkPolicyAmendment>;

/** Our additions to the answers about a command. Each counts only where the request offers it. */
export const SandboxDecision = lazy(() => z.enum(["acceptInSandbox", "acceptWithoutSandbox"]));
export type SandboxDecision = Infer<typeof SandboxDecision>;

export const CommandApprovalDecision = lazy(() =>
  z.union([
    ApprovalDecision(),
    SandboxDecision(),
    z.object({ applyNetworkPolicyAmendment: z.object({ network_policy_amendment: NetworkPolicyAmendment() }) }),
    z.object({ acceptWithExecpolicyAmendment: z.object({ execpolicy_amendment: z.array(z.string()).min(1) }) }),
  ]),
);
export type CommandApprovalDecision = Infer<typeof CommandApprovalDecision>;

export const RuleDecision = lazy(() => z.enum(["allow", "prompt", "forbidden"]));
export type RuleDecision = Infer<typeof RuleDecision>;

export const RuleMatch = lazy(() =>
  z.object({
    matchedPrefix: z.array(z.string()),
    decision: RuleDecision(),
    resolvedProgram: z.string().optional(),
    justification: z.string().optional(),
  }),
);
export type RuleMatch = Infer<typeof RuleMatch>;

export const DecisionRecord = lazy(() =>
  z.object({
    turnId: z.string(),
    callId: z.string(),
    tool: z.string(),
    subject: z.string().describe("The start of the command, or the paths."),
    verdict: z.enum(["allow", "ask", "refuse"]),
    reason: z.string(),
    answer: z.string().nullable().describe("What the user said, if they were asked."),
    outsideSandbox: z.boolean(),
  }),
);
export type DecisionRecord = Infer<typeof DecisionRecord>;

export const Refusal = lazy(() =>
  z.object({
    tool: z.string(),
    subject: z.string().describe("The start of the command, or the paths."),
    remedies: z.array(z.string()).describe("What would allow it, such as `--sandbox workspace-write`."),
  }),
);
export type Refusal = Infer<typeof Refusal>;

/** A sandbox policy worked out for one thread: real, absolute paths that a back end or a file tool can enforce. */
export interface Confinement {
  /** Folders that may be written. All else is read-only. */
  writable: string[];
  /** Paths inside the writable folders that stay read-only. They need not exist. */
  protected: string[];
  /** Files and folders that may not be read. They need not exist. */
  hidden: string[];
  /** Paths inside hidden folders that may be read all the same. The closest rule decides. */
  readable?: string[];
  /** Those of `hidden` that are hidden only because they hold the user's credentials. An approval can open them. */
  credentials?: string[];
  network: boolean;
  /** With `network` off: the hosts that can be reached unasked, through a proxy. `AllowList` explains the entries. */
  allowedDomains?: string[];
  /** Where Git may record work, though `protected` keeps all else from writing there. */
  git?: {
    /** The Git folders that govern the roots. They may lie outside, as a linked worktree's do. */
    folders: string[];
    /** The folders in which every repository, however deep, keeps its hooks, settings and objects. */
    roots: string[];
  };
  /** Where a sandbox keeps what outlasts it, such as caches. Commands cannot reach it by this path. */
  stateFolder?: string;
  /** The agent's home folder, which records the settings in subfolders before a command can change them. */
  codexHome?: string;
}

const PRESET_OF_SANDBOX = {
  readOnly: ":read-only",
  workspaceWrite: ":workspace",
  dangerFullAccess: ":danger-full-access",
  externalSandbox: null,
};

/** The preset that stands for these permissions. Null for an external sandbox, which has none. */
export function presetId(sandbox: SandboxPolicy, profile: { id: string } | null | undefined): string | null {
  return profile?.id ?? PRESET_OF_SANDBOX[sandbox.type];
}
