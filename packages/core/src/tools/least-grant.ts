// Narrows a question about leaving the sandbox to one about the paths that the call needs, where those are known.
import { isWithin, realPath } from "@codex/host";
import { type Decision, fileOperands, mayAskToLeaveSandbox, type PathGrant } from "@codex/policy";
import { canWrite } from "@codex/sandboxing";
import type { Access } from "@codex/tools";
import { mayWidenSandbox } from "../policy/allowed-domains.ts";
import { folderToGrant, leadsOutOfSandbox } from "../policy/grant-folder.ts";
import { joinGrants } from "../policy/grants.ts";
import { decideWithoutPlantedCode } from "../policy/planted-code.ts";
import type { PermissionContext } from "../policy/permission-context.ts";
import type { Approvals } from "./approvals.ts";

type DecisionContext = PermissionContext & { approvals: Approvals };
type Command = Extract<Access, { kind: "command" }>;

/** A user could not judge more paths at a glance. */
const MAX_PATHS = 5;

/** What has to be added for `needed`. Null if no approval of paths would do, or none can be given. */
export function grantFor(needed: PathGrant, context: PermissionContext): PathGrant | null {
  const { guard, settings, setup } = context;
  const { confinement } = guard;
  if (!confinement || guard.isLocked || !mayAskToLeaveSandbox(settings.approvalPolicy)) return null;
  const read = needed.read.map(realPath).filter((path) => guard.isHidden(path));
  const refused = needed.write.map(realPath).filter((path) => !canWrite(confinement, path));
  const write = refused.map((path) => folderToGrant(path, confinement, settings.cwd));
  if (!read.every((path) => guard.mayOpen(path)) || !write.every((folder) => folder !== null)) return null;
  if (write.length > 0 && !mayWidenSandbox(setup.loaded.requirements)) return null;
  const grant = joinGrants([{ read, write }]);
  return grant.read.length + grant.write.length <= MAX_PATHS && makesWritable(grant, refused, context) ? grant : null;
}

/** Some files stay protected in a folder that is granted, as a shell's start-up files do. Git's own are for Git alone. */
export function makesWritable(grant: PathGrant, paths: string[], context: PermissionContext): boolean {
  const files = paths.filter((path) => !path.includes("/.git/"));
  const widened = files.length > 0 ? context.guardWith(grant, { isPreview: true }).confinement : null;
  return !widened || files.every((path) => canWrite(widened, path));
}

export function isEmpty({ read, write }: PathGrant): boolean {
  return read.length + write.length === 0;
}

/** For the user. It goes into a request's reason, which every client shows. */
export function describeGrant({ read, write }: PathGrant): string {
  const risky = write.filter(leadsOutOfSandbox);
  return [
    write.length > 0 && `Allowing this lets commands write in ${write.join(", ")}.`,
    risky.length > 0 &&
      `Warning: programs outside the sandbox load code or settings from ${risky.join(", ")}, so a command could escape that way.`,
    read.length > 0 &&
      `Allowing this opens ${read.join(", ")}, which may hold credentials. What is read can reach the model.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function decide(access: Access, { guard, settings }: PermissionContext): Decision {
  return decideWithoutPlantedCode(access, { ...guard, approvalPolicy: settings.approvalPolicy }, guard.place);
}

function decideEscalation(command: Command, decision: Decision, context: DecisionContext): Decision {
  const { guard, approvals, setup } = context;
  if (decision.verdict !== "ask" || !decision.escalated || !guard.confinement) return decision;
  const stated = command.paths ?? approvals.takeRefusal(command);
  const mayGuess = guard.confinement.writable.length > 0;
  const needed = stated ?? (mayGuess ? fileOperands(command.script, command.cwd) : null);
  const grant = needed && grantFor(needed, context);
  if (!needed || !grant) return decision;
  if (!isEmpty(grant))
    return { ...decision, grant, reason: [decision.reason, describeGrant(grant)].filter(Boolean).join(" ") };
  // The sandbox already has all that is asked for.
  const granted = [...setup.grants.paths.read, ...setup.grants.paths.write];
  const wasGranted = [...needed.read, ...needed.write].some((path) =>
    granted.some((each) => isWithin(each, realPath(path))),
  );
  return command.paths || wasGranted ? decide({ ...command, escalate: false }, context) : decision;
}

/** The policy's decision, with the least grant that does the job. */
export function decideLeastGrant(access: Access, context: DecisionContext): Decision {
  const decision = decide(access, context);
  if (access.kind === "command") return decideEscalation(access, decision, context);
  if (access.kind === "read" && decision.verdict === "refuse") {
    const grant = grantFor({ read: access.paths, write: [] }, context);
    return grant ? { verdict: "ask", escalated: false, grant, reason: describeGrant(grant) } : decision;
  }
  if (access.kind !== "write" || decision.verdict !== "ask" || !decision.escalated) return decision;
  // A plain yes to an edit covers that edit alone. The folder is for "this thread".
  const grant = context.guard.confinement?.writable.length
    ? grantFor({ read: [], write: access.paths }, context)
    : null;
  const [folder, ...more] = grant?.write ?? [];
  if (!grant || !folder || more.length > 0 || leadsOutOfSandbox(folder)) return decision;
  return { ...decision, grant, reason: `${decision.reason} Allowing it for the thread makes ${folder} writable.` };
}
