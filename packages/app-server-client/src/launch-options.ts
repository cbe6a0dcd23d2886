// The flags that every front end takes, and how they become a thread.
import {
  type AskForApproval,
  isUuid,
  type SandboxMode,
  type ThreadOptions,
  UserError,
  type UserInput,
} from "@codex/protocol";
import type { AppServerClient } from "./client.ts";

export interface LaunchOptions {
  /** Absolute. */
  cwd: string;
  model?: string;
  modelProvider?: string;
  sandbox?: SandboxMode;
  /** A permission profile, in place of `sandbox`. */
  permissions?: string;
  /** From `permissionPreset/list`. It is applied over the other settings. */
  permissionPreset?: string;
  approvalPolicy?: AskForApproval;
  /** More folders that commands may write. Absolute, since the thread may move. */
  addDirs: string[];
  /** Absolute paths of images for the first message. */
  images: string[];
  worktree?: boolean;
  trust?: boolean;
  ephemeral?: boolean;
  threadSource?: string;
}

/** Which stored thread to go on with. */
export interface ThreadChoice {
  action: "resume" | "fork";
  /** An id or a name. Null takes the newest. */
  reference: string | null;
  /** Look beyond the working folder. */
  anyFolder: boolean;
}

export const ALL_SOURCES = ["cli", "vscode", "exec", "appServer", "unknown"];

/** Saves trust and makes a worktree, as asked. Returns the folder to work in, or what `makeWorktree` does. */
export async function prepareFolder<Made>(
  client: AppServerClient,
  { cwd, trust, worktree }: LaunchOptions,
  makeWorktree: (cwd: string) => Promise<Made>,
): Promise<string | Made> {
  if (trust) await client.request("workspace/trust", { cwd });
  return worktree ? makeWorktree(cwd) : cwd;
}

export function threadOptions(options: LaunchOptions, cwd: string): ThreadOptions {
  const { model, modelProvider, sandbox, permissions, permissionPreset, approvalPolicy, ephemeral, threadSource } =
    options;
  const addDirs = options.addDirs.length > 0 ? options.addDirs : undefined;
  return {
    cwd,
    model,
    modelProvider,
    sandbox,
    permissions,
    permissionPreset,
    addDirs,
    approvalPolicy,
    ephemeral,
    threadSource,
  };
}

/** A thread with more than its own folder to write could reach the main checkout's packages through links. */
export function worktreeOptions({ sandbox, permissionPreset, addDirs }: LaunchOptions): { copyDependencies: boolean } {
  const hasFullAccess = sandbox === "danger-full-access" || permissionPreset === ":danger-full-access";
  return { copyDependencies: hasFullAccess || addDirs.length > 0 };
}

export function launchImages({ images }: LaunchOptions): UserInput[] {
  return images.map((path) => ({ type: "localImage", path }));
}

export async function findThreadId(
  client: AppServerClient,
  choice: ThreadChoice,
  cwd: string,
  sourceKinds = ALL_SOURCES,
): Promise<string> {
  const { reference, anyFolder } = choice;
  if (reference !== null && isUuid(reference)) return reference;
  const listing = { sortKey: "updated_at", sourceKinds } as const;
  if (reference === null) {
    const [newest] = (await client.request("thread/list", { ...listing, cwd: anyFolder ? null : cwd, limit: 1 })).data;
    if (newest) return newest.id;
    throw new UserError(
      anyFolder
        ? "There is no stored thread."
        : `No stored thread began in ${cwd}. To look in every folder, use resume --last --all.`,
    );
  }
  for (const folder of [cwd, null]) {
    const { data } = await client.request("thread/list", {
      ...listing,
      cwd: folder,
      searchTerm: reference,
      limit: 1000,
    });
    const found = data.find((thread) => thread.name === reference);
    if (found) return found.id;
  }
  throw new UserError(`No stored thread has the id or name "${reference}".`);
}
