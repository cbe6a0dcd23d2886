// The caller is often another model, so `--sandbox` and `-a` are limits for its arguments, and not only defaults.
import type { LaunchOptions } from "@codex/app-server-client";
import { isWithin, realPath } from "@codex/host";
import { UserError } from "@codex/protocol";
import type { StartArguments } from "./tools.ts";

/** Many other keys open a path or a host, or start a program outside the sandbox. */
const HARMLESS_KEYS = [
  "model",
  "model_reasoning_effort",
  "model_reasoning_summary",
  "model_verbosity",
  "personality",
  "service_tier",
];

function refusal(flag: string, problem: string): UserError {
  return new UserError(`The user started this server with ${flag}, so ${problem}.`);
}

/** Throws a `UserError` if the arguments could give the thread in `cwd` more than the command line does. */
export function checkFlagLimits(given: StartArguments, cwd: string, flags: LaunchOptions): void {
  const { sandbox, approvalPolicy } = flags;
  if (sandbox === "danger-full-access" && approvalPolicy === "never") return;
  const sandboxFlag = sandbox && sandbox !== "danger-full-access" ? `--sandbox ${sandbox}` : null;
  const policyFlag = typeof approvalPolicy === "string" ? `--ask-for-approval ${approvalPolicy}` : null;

  const chosen = given.sandbox ?? sandbox;
  if (sandboxFlag && chosen !== sandbox && chosen !== "read-only")
    throw refusal(sandboxFlag, `sandbox cannot be ${chosen}. Leave it out`);
  if (sandboxFlag && chosen === "workspace-write" && !isWithin(realPath(flags.cwd), realPath(cwd)))
    throw refusal(sandboxFlag, `cwd must be inside ${flags.cwd}. For another folder, set sandbox to read-only`);
  // No policy is simply stricter than another: one that asks lets the caller approve.
  if (policyFlag && (given["approval-policy"] ?? approvalPolicy) !== approvalPolicy)
    throw refusal(policyFlag, "approval-policy cannot be changed. Leave it out");

  const flag = sandboxFlag ?? policyFlag;
  if (!flag) return;
  if (given.profile !== undefined) throw refusal(flag, "a call cannot choose a profile. Leave it out");
  const key = Object.keys(given.config ?? {}).find((each) => !HARMLESS_KEYS.includes(each));
  if (key !== undefined) throw refusal(flag, `config cannot set ${key}. It can set ${HARMLESS_KEYS.join(", ")}`);
}
