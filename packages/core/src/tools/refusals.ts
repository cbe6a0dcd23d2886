// Tells the user's front end of each action that was refused, and of what would allow it.
import { canEdit } from "@codex/sandboxing";
import type { Access, Blocked } from "@codex/tools";
import { remediesFor } from "./blocked-note.ts";
import type { CallScope } from "./call-scope.ts";

const MAX_SUBJECT_LENGTH = 200;

function wholeSubject(access: Access): string {
  if (access.kind === "command") return access.script;
  if (access.kind === "external") return access.subject;
  return "paths" in access ? access.paths.join(", ") : "";
}

/** The start of the command, or the paths. */
export function subjectOf(access: Access): string {
  return wholeSubject(access).slice(0, MAX_SUBJECT_LENGTH);
}

/** What the sandbox would have stopped, had the call run. A rule or a hook may be in the way as well. */
function wouldBeBlocked(access: Access, { guard }: CallScope): Blocked[] {
  const { confinement, isHidden } = guard;
  if (!confinement) return [];
  if (access.kind === "command" && access.escalate) return [{ kind: "write", path: access.paths?.write[0] ?? null }];
  if (access.kind !== "write" || access.paths.some(isHidden)) return [];
  return access.paths.filter((path) => !canEdit(confinement, path)).map((path) => ({ kind: "write", path }));
}

/** `blocked` is what the sandbox stopped in a command that ran. */
export function reportRefusal(
  { name: tool, access }: { name: string; access: Access },
  context: CallScope,
  blocked: Blocked[] = wouldBeBlocked(access, context),
): void {
  const { confinement } = context.guard;
  const remedies = confinement ? remediesFor(blocked, confinement, context) : [];
  context.turn.channel.reportRefusal({ tool, subject: subjectOf(access), remedies });
}
