// Adds to a command's confinement what the sandbox provides: Git's folders, private caches and the agent's services.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { isWithin, realPath, statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import type { Command, Isolation, Layout } from "./backend.ts";
import { openCaches, type PrivateCaches } from "./caches/private-caches.ts";
import { olderPnpmVariables } from "./caches/tools.ts";
import { trimSoon } from "./caches/trim.ts";
import type { GitGuard } from "./git/git-guard.ts";
import { writableProject } from "./access.ts";
import { privateHome } from "./runtime/private-home.ts";
import { Services } from "./services.ts";
import { Slot } from "./slot.ts";

export class Layouts {
  readonly #isolation: Isolation;
  readonly #git: GitGuard;
  readonly #services: Services;
  #slot: Slot | null | undefined;
  #stateFolder: string | undefined;
  #caches: PrivateCaches | undefined;

  constructor(isolation: Isolation, git: GitGuard, services: Services) {
    this.#isolation = isolation;
    this.#git = git;
    this.#services = services;
  }

  /** The variables go on top of the command's. */
  async plan(given: Confinement, command: Command): Promise<{ layout: Layout; variables: NodeJS.ProcessEnv }> {
    const { env } = command;
    const projectFolder = writableProject(given);
    const hiding = this.#git.hideFromGit(given, command);
    if (!projectFolder)
      return {
        layout: { confinement: given, binds: [] },
        variables: { ...hiding, ...(await this.#services.networkVariables(given, env)) },
      };

    const { mounts, sealsObjects, leavesObjectsWritable, hasOwnProfile } = this.#isolation;
    const slot = this.#takeSlot(given, projectFolder);
    const unsealed = leavesObjectsWritable ? "copied" : "held";
    const withoutMounts = sealsObjects ? "sealed" : unsealed;
    const git = this.#git.layout(given, mounts ? (slot ?? "readOnly") : withoutMounts, env);
    if (slot && hasOwnProfile) this.#caches ??= privateHome(slot.project, env);
    else if (slot) this.#caches ??= await openCaches({ slot, mounts, confinement: given, projectFolder, env });
    const { binds = [], folders = [], variables: cacheVariables = {} } = this.#caches ?? {};
    // Both add to MAVEN_OPTS.
    const network = await this.#services.networkVariables(given, { ...env, ...cacheVariables });
    const temporary = slot && !mounts && !hasOwnProfile ? ownTemporaryFolder(given, env, slot) : null;
    const own = [...folders, ...(temporary ? [temporary] : [])];
    const gitVariables = slot ? await this.#services.gitVariables(given, git.writable, slot, env) : {};
    const confinement = {
      ...given,
      writable: [...given.writable, ...git.writable, ...own, ...binds.map(({ path }) => path)],
      protected: [...new Set([...given.protected.filter((path) => !git.lifted.includes(path)), ...git.protected])],
      readable: [...(given.readable ?? []), ...own, ...(slot ? [Services.gitSettingsFile(slot)] : [])],
    };
    return {
      layout: { confinement, binds: [...binds, ...git.binds], sealedObjects: git.sealedObjects },
      variables: {
        ...cacheVariables,
        ...olderPnpmVariables(cacheVariables, command, projectFolder),
        ...network,
        ...hiding,
        ...gitVariables,
        ...(temporary && { TMPDIR: temporary }),
      },
    };
  }

  close(): void {
    this.#slot?.close();
    if (this.#slot && this.#stateFolder) trimSoon(this.#stateFolder);
  }

  /** A repository's worktrees share their caches. */
  #takeSlot({ stateFolder, git }: Confinement, projectFolder: string): Slot | null {
    if (this.#slot === undefined && stateFolder) {
      this.#stateFolder = stateFolder;
      this.#slot = Slot.take(stateFolder, git?.folders[0] ?? join(projectFolder, ".git"));
    }
    return this.#slot ?? null;
  }
}

/** Landlock lets no file be made directly in a folder that has a hidden path below it, and programs need a place for theirs. */
function ownTemporaryFolder({ hidden }: Confinement, env: NodeJS.ProcessEnv, slot: Slot): string | null {
  const usual = realPath(env.TMPDIR || "/tmp");
  if (!hidden.some((path) => isWithin(usual, path) && statsOf(path))) return null;
  const folder = join(slot.folder, "tmp");
  mkdirSync(folder, { recursive: true });
  return folder;
}
