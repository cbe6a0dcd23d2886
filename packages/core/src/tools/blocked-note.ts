// The one line that tells the model why the sandbox stopped a command, what is allowed, and what the user can do.
import { mayAskToLeaveSandbox } from "@codex/policy";
import { type Confinement, firstFew } from "@codex/protocol";
import { type HostEvent, hostSubject } from "@codex/sandboxing";
import type { Blocked } from "@codex/tools";
import { hostsFixedBy } from "../policy/allowed-domains.ts";
import { folderToGrant, isProtected } from "../policy/grant-folder.ts";
import { describeHosts } from "../prompt/environment.ts";
import type { PermissionContext } from "../policy/permission-context.ts";
import { makesWritable } from "./least-grant.ts";

interface Note {
  /** The cause, and what is allowed. */
  text: string;
  /** What the user would have to do. */
  remedy?: string;
  /** Whether the model should ask, by running it again with `require_escalated`. */
  mayEscalate?: boolean;
}

const FULL_ACCESS = "--sandbox danger-full-access";
const MAX_NAMED = 4;

function writeNote(path: string | null, confinement: Confinement, context: PermissionContext): Note {
  const what = path ?? "a file";
  if (confinement.writable.length === 0)
    return {
      text: `it is read-only, so ${what} cannot be written`,
      remedy: "--sandbox workspace-write",
      mayEscalate: true,
    };
  if (path && isProtected(path, confinement)) {
    const rest = path.includes("/.git/")
      ? "Git can record work, but its settings and hooks cannot change"
      : "the rest of the workspace is writable";
    return { text: `${path} is protected; ${rest}`, remedy: FULL_ACCESS, mayEscalate: true };
  }
  const folder = path ? folderToGrant(path, confinement, context.settings.cwd) : "FOLDER";
  const helps = folder && (!path || makesWritable({ read: [], write: [folder] }, [path], context));
  return {
    text: `${what} cannot be written, only ${firstFew(confinement.writable, MAX_NAMED)}`,
    remedy: helps ? `--add-dir ${folder}` : FULL_ACCESS,
    mayEscalate: true,
  };
}

function hostNotes(events: HostEvent[], confinement: Confinement, { setup }: PermissionContext): Note[] {
  const fixedBy = hostsFixedBy({ ...setup.settings, loaded: setup.loaded });
  return [...new Set(events.map(({ outcome }) => outcome))].map((outcome) => {
    const hosts = [...new Set(events.filter((each) => each.outcome === outcome).map(hostSubject))];
    const names = firstFew(hosts, MAX_NAMED);
    const allowed = `allowed hosts: ${describeHosts(confinement, setup.grants.hosts) || "none"}`;
    if (outcome === "late")
      return { text: `the user allowed ${names} after the command had given up, so run it again` };
    if (outcome === "declined") return { text: `the user declined ${names}, so go on without it` };
    if (outcome === "denied") return { text: `the settings deny ${names}, and no flag overrules them (${allowed})` };
    if (outcome === "address")
      return { text: `${names} leads to a local address (${allowed})`, remedy: "--allow-host and that address" };
    if (fixedBy) return { text: `${names} is not allowed, and ${fixedBy} (${allowed})` };
    const flags = hosts.slice(0, MAX_NAMED).map((host) => `--allow-host ${host}`);
    return {
      text: `the network is off, and ${names} is not allowed (${allowed})`,
      remedy: `${flags.join(" ")} (or --allow-host registries, for all package registries)`,
    };
  });
}

function noteOf(
  blocked: Exclude<Blocked, { kind: "host" }>,
  confinement: Confinement,
  context: PermissionContext,
): Note {
  switch (blocked.kind) {
    case "write":
      return writeNote(blocked.path, confinement, context);
    case "hidden":
      return context.guard.mayOpen(blocked.path)
        ? {
            text: `${blocked.path} is hidden, as credentials are; other files can be read`,
            remedy: "a permission profile that reads it (-c default_permissions=NAME)",
            mayEscalate: true,
          }
        : { text: `the user's settings hide ${blocked.path}, so go on without it` };
    case "unkept":
      return {
        text: `undo could not bring back ${blocked.path}, so it was left as it is`,
        remedy: "more room for checkpoints (-c checkpoints.max_store_mb=MB), or -c checkpoints.enabled=false",
        mayEscalate: true,
      };
    case "direct":
      return {
        text: "there is no DNS and no direct connection; hosts are reached only through the HTTP proxy in $https_proxy, which this program did not use",
        remedy: "-c sandbox_workspace_write.network_access=true",
        mayEscalate: true,
      };
    case "loopback":
      return {
        text: `port ${blocked.port} belongs to a server outside it, and commands reach only the servers that they started`,
        remedy: `--allow-host ${blocked.host}:${blocked.port} (for HTTP clients)`,
        mayEscalate: true,
      };
    case "socket":
      return {
        text: `${blocked.path} is a Unix socket of the machine, and commands reach only their own`,
        remedy: FULL_ACCESS,
        mayEscalate: true,
      };
    case "metadata":
      return {
        text: "on this machine it cannot let commands change a file's mode or times; contents can be written",
        remedy: "bubblewrap, once that is installed",
        mayEscalate: true,
      };
    case "worktree":
      return {
        text: "that worktree is the user's, and commands can remove only those that they made",
        remedy: FULL_ACCESS,
        mayEscalate: true,
      };
    case "privileges":
      return { text: "commands cannot gain privileges, so sudo does not work", remedy: FULL_ACCESS, mayEscalate: true };
  }
}

function notesOf(blocked: Blocked[], confinement: Confinement, context: PermissionContext): Note[] {
  const events = blocked.flatMap((each) => (each.kind === "host" ? each.event : []));
  const others = blocked.filter((each) => each.kind !== "host");
  const firstOfKind = others.filter((each, index) => others.findIndex(({ kind }) => kind === each.kind) === index);
  return [...hostNotes(events, confinement, context), ...firstOfKind.map((each) => noteOf(each, confinement, context))];
}

function remediesIn(notes: Note[], { guard }: PermissionContext): string[] {
  return guard.isLocked ? [] : [...new Set(notes.flatMap(({ remedy }) => remedy ?? []))];
}

/** The flags or settings with which the user can allow what was blocked. */
export function remediesFor(blocked: Blocked[], confinement: Confinement, context: PermissionContext): string[] {
  return remediesIn(notesOf(blocked, confinement, context), context);
}

/** `answer` is what the user said to an offer of the folder. */
export function blockedNote(
  blocked: Blocked[],
  confinement: Confinement,
  context: PermissionContext,
  answer?: "declined",
): string {
  const { settings } = context;
  const notes = notesOf(blocked, confinement, context);
  const remedies = remediesIn(notes, context);
  const mayAsk = mayAskToLeaveSandbox(settings.approvalPolicy) && notes.some(({ mayEscalate }) => mayEscalate);
  return [
    `Blocked by the sandbox: ${notes.map(({ text }) => text).join("; ")}.`,
    answer
      ? "The user declined to allow it, so do not try it another way."
      : mayAsk && "If it is needed, run it again with require_escalated.",
    remedies.length > 0 && `The user can allow it with ${remedies.join(" and ")}.`,
  ]
    .filter(Boolean)
    .join(" ")
    .replaceAll(/\p{Cc}/gu, " ");
}
