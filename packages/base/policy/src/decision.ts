import type { AskForApproval, Confinement } from "@codex/protocol";
import type { Rules } from "./rules/rules.ts";

/** Real paths that an approval adds to the sandbox. */
export interface PathGrant {
  /** Hidden paths. */
  read: string[];
  write: string[];
}

export interface CommandRequest {
  kind: "command";
  script: string;
  /** The words that come before the script when it is run, such as `/bin/bash -lc`. */
  shell?: string[];
  cwd: string;
  escalate: boolean;
  justification: string | null;
  /** The leading words that the model proposes to allow from now on. */
  prefixRule?: string[];
  /** The paths that the model asks for, in place of leaving the sandbox. */
  paths?: PathGrant;
}

/** Work that no sandbox of ours confines, such as a server's tool or a browser. */
export interface ExternalRequest {
  kind: "external";
  /** All that the user has to see to approve it. */
  subject: string;
  /** An approval "for this thread" covers the calls that have the same grant. */
  grant: string;
  onlyReads: boolean;
  /** `fullAccess` is also met by an approval. `nothing` is for what the user has approved in the config. */
  needs: "nothing" | "policy" | "approval" | "fullAccess";
}

/** What a call wants to do. Paths are absolute, with symbolic links resolved. */
export type AccessRequest =
  | { kind: "none" }
  /**
   * The call needs no approval of its own, but may change files: input to a command that was allowed, or a client's
   * tool.
   */
  | { kind: "opaque" }
  | { kind: "read" | "write"; paths: string[] }
  | CommandRequest
  | ExternalRequest;

export interface PolicyContext {
  approvalPolicy: AskForApproval;
  /** Null where the user chose to have no sandbox. */
  confinement: Confinement | null;
  /** Whether a real path is hidden from tools, with or without a sandbox. */
  isHidden: (path: string) => boolean;
  rules: Rules;
  /** A plan or a review. */
  isLocked: boolean;
  /** False in a plan or a review, and where an administrator forbids full access. */
  rulesLiftSandbox: boolean;
}

/** A call that goes ahead runs in the sandbox, or outside it if `escalated`. */
export type Decision =
  | { verdict: "allow"; reason: string; escalated: boolean }
  /** `prefix` is what the user may save as a rule. With a `grant`, a plain yes gives that and keeps the sandbox. */
  | {
      verdict: "ask";
      reason: string | null;
      escalated: boolean;
      prefix?: string[] | null;
      grant?: PathGrant;
      /** The part of `reason` that says what would be lost. An earlier yes to the same command does not cover it. */
      caution?: string;
    }
  /** `reason` is for the model. */
  | { verdict: "refuse"; reason: string };

export function allow(reason: string): Decision {
  return { verdict: "allow", reason, escalated: false };
}

export function mayAskToLeaveSandbox(policy: AskForApproval): boolean {
  return typeof policy === "string" ? policy !== "never" : policy.granular.sandbox_approval;
}

/** For a call that changes something, and that neither a rule nor the sandbox objects to. */
export function decideByApprovalPolicy({ approvalPolicy, confinement }: PolicyContext): Decision {
  if (approvalPolicy === "untrusted" || approvalPolicy === "always")
    return { verdict: "ask", escalated: false, reason: null };
  return allow(confinement ? "It stays in the sandbox." : "There is no sandbox.");
}
