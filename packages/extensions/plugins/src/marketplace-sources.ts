// `[marketplaces.NAME]`, and the copies of those that live in Git.
import { existsSync, rmSync } from "node:fs";
import { editUserConfig, installFolder, withCurrentAddOns } from "@codex/config";
import { type GitSource, gitSourceIn, withCheckout } from "@codex/git";
import { realPath, resolvePath } from "@codex/host";
import { adviceOn, errorMessage, type ParsedParams, type Result, UserError } from "@codex/protocol";
import { githubUrl, marketplaceFile, readMarketplace, rootOf, snapshotFolder } from "./marketplaces.ts";
import { type Home, withPluginsLock } from "./store.ts";

function fileIn(path: string, source: string): string {
  const file = marketplaceFile(path);
  if (file !== undefined) return file;
  throw new UserError(`${source} has neither .agents/plugins/marketplace.json nor .claude-plugin/marketplace.json.`);
}

/** `change` gets the config as it is once the lock is held. */
function changing<T>({ codexHome, loaded }: Home, change: (now: Home) => Promise<T>): Promise<T> {
  return withPluginsLock(codexHome, async () =>
    change({ codexHome, loaded: await withCurrentAddOns(loaded, codexHome) }),
  );
}

/** Throws if the name belongs to a marketplace from elsewhere. */
function isAdded(name: string, source: string, { loaded }: Home): boolean {
  const known = loaded.config.marketplaces?.[name];
  if (!known || known.source === source) return known !== undefined;
  throw new UserError(`The marketplace ${name} is already added, from ${known.source}. Remove that one first.`);
}

function fetchedAt(commit: string): Record<string, string> {
  return { last_updated: new Date().toISOString(), last_revision: commit };
}

function addFromGit(repository: GitSource, home: Home): Promise<Result<"marketplace/add">> {
  const { url, ref, sparsePaths } = repository;
  return withCheckout(repository, (folder, commit) =>
    changing(home, async (now) => {
      const { name } = readMarketplace(fileIn(folder, url));
      const alreadyAdded = isAdded(name, url, now);
      const installedRoot = snapshotFolder(name, home.codexHome);
      installFolder(folder, installedRoot);
      const value = {
        source_type: "git",
        source: url,
        ...(ref && { ref }),
        ...(sparsePaths && { sparse_paths: sparsePaths }),
        ...fetchedAt(commit),
      };
      await editUserConfig(home.codexHome, [{ path: ["marketplaces", name], value }]);
      return { marketplaceName: name, installedRoot, alreadyAdded };
    }),
  );
}

export async function addMarketplace(
  { source, refName, sparsePaths }: ParsedParams<"marketplace/add">,
  home: Home,
): Promise<Result<"marketplace/add">> {
  const path = realPath(resolvePath(process.cwd(), source));
  const [, shorthand, shortRef] = /^(\w[\w.-]*\/[\w.-]+)(?:[@#](.+))?$/.exec(source) ?? [];
  const onGithub = shorthand && !existsSync(path) ? { url: githubUrl(shorthand), ref: shortRef } : null;
  const repository = gitSourceIn(source) ?? onGithub;
  if (repository) return addFromGit({ url: repository.url, ref: refName ?? repository.ref, sparsePaths }, home);
  if (refName || sparsePaths?.length) throw new UserError("A ref and sparse paths are only for a Git URL.");
  const file = fileIn(path, source);
  const { name } = readMarketplace(file);
  return changing(home, async (now) => {
    const alreadyAdded = isAdded(name, path, now);
    await editUserConfig(home.codexHome, [
      { path: ["marketplaces", name], value: { source_type: "local", source: path }, merge: true },
    ]);
    return { marketplaceName: name, installedRoot: rootOf(file), alreadyAdded };
  });
}

function unknownMarketplace(name: string): UserError {
  return new UserError(`No marketplace "${name}" was added. ${adviceOn("marketplaces")}`);
}

export function removeMarketplace(name: string, home: Home): Promise<Result<"marketplace/remove">> {
  return changing(home, async ({ codexHome, loaded }) => {
    const known = loaded.config.marketplaces?.[name];
    if (!known) throw unknownMarketplace(name);
    const installedRoot = known.source_type === "git" ? snapshotFolder(name, codexHome) : null;
    await editUserConfig(codexHome, [{ path: ["marketplaces", name], value: null }]);
    if (installedRoot) rmSync(installedRoot, { recursive: true, force: true });
    return { marketplaceName: name, installedRoot };
  });
}

/** One that fails keeps its old copy, and stops no other. */
export async function upgradeMarketplaces(
  only: string | null,
  { codexHome, loaded }: Home,
): Promise<Result<"marketplace/upgrade">> {
  const known = loaded.config.marketplaces ?? {};
  if (only !== null && !known[only]) throw unknownMarketplace(only);
  const result: Result<"marketplace/upgrade"> = { selectedMarketplaces: [], upgradedRoots: [], errors: [] };
  for (const [name, marketplace] of Object.entries(known)) {
    const { source_type: type, source: url = "", ref, sparse_paths: sparsePaths, last_revision: last } = marketplace;
    if (type !== "git" || name !== (only ?? name)) continue;
    result.selectedMarketplaces.push(name);
    try {
      await withCheckout({ url, ref, sparsePaths }, (folder, commit) =>
        changing({ codexHome, loaded }, async (now) => {
          if (now.loaded.config.marketplaces?.[name]?.source !== url) throw unknownMarketplace(name);
          const root = snapshotFolder(name, codexHome);
          if (commit === last && existsSync(root)) return;
          readMarketplace(fileIn(folder, url));
          installFolder(folder, root);
          await editUserConfig(codexHome, [{ path: ["marketplaces", name], value: fetchedAt(commit), merge: true }]);
          result.upgradedRoots.push(root);
        }),
      );
    } catch (error) {
      result.errors.push({ marketplaceName: name, message: errorMessage(error) });
    }
  }
  return result;
}
