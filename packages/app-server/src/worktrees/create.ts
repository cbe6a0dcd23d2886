import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { LoadedConfig } from "@codex/config";
import { choosePermissions, resolveGuard, type Services, variableRules } from "@codex/core";
import { addWorktree, commitOf, copyChanges, uncommittedNames } from "@codex/git";
import { IS_WINDOWS, realPath, systemShellArgv } from "@codex/host";
import { type Confinement, errorMessage, type ParsedParams, type Result, UserError } from "@codex/protocol";
import { canWrite } from "@codex/sandboxing";
import { commandVariables } from "@codex/tools";
import { configAt } from "../handlers/config.ts";
import { ClientCommand } from "../workspace/client-command.ts";
import { shareDependencies, type ShareOptions } from "./dependencies.ts";
import { branchOf, type Checkouts, checkoutsOf, worktreesFolder } from "./location.ts";
import { saveRecord } from "./record.ts";

type Request = ParsedParams<"workspace/worktree/create">;
type Created = Result<"workspace/worktree/create">;

/** Valid as a folder and as a branch. */
const NAME = /^[\p{L}\d][\p{L}\d_-]{0,59}$/u;
const TITLE_WORDS = 4;
const SET_UP_LIMIT_MS = 15 * 60_000;
const SET_UP_OUTPUT_BYTES = 16 * 2 ** 20;

async function chooseName({ name, title }: Request, { root, main }: Checkouts, home: string): Promise<string> {
  const isFree = async (each: string): Promise<boolean> =>
    !existsSync(join(home, each, basename(main))) && (await commitOf(`refs/heads/${branchOf(each)}`, root)) === null;
  if (name != null) {
    if (!NAME.test(name))
      throw new UserError(`"${name}" cannot name a worktree. Use up to 60 letters, digits, - and _.`);
    if (await isFree(name)) return name;
    throw new UserError(`The worktree ${name} or the branch ${branchOf(name)} exists already. Choose another name.`);
  }
  const words = (title ?? "").toLowerCase().match(/[\p{L}\d]{1,12}/gu) ?? [];
  const stem = words.slice(0, TITLE_WORDS).join("-");
  for (let candidate = stem; ; candidate = `${stem || "task"}-${randomBytes(2).toString("hex")}`) {
    if (candidate !== "" && (await isFree(candidate))) return candidate;
  }
}

/** What the config gives commands in the worktree, but never more or less than a workspace sandbox. */
function confinementIn(path: string, loaded: LoadedConfig, services: Services, isPreview: boolean): Confinement | null {
  const configured = choosePermissions({}, loaded);
  const chosen =
    configured.sandbox.type === "workspaceWrite"
      ? configured
      : choosePermissions({ sandbox: "workspace-write" }, loaded);
  return resolveGuard({ ...services, ...chosen, loaded, cwd: path, isPreview }).confinement;
}

async function runSetUp(command: string, path: string, services: Services): Promise<void> {
  const loaded = await configAt(path, services);
  const plan = {
    cwd: path,
    env: commandVariables(services.env, variableRules(services, loaded.config, {})),
    confinement: confinementIn(path, loaded, services, false),
    outputBytesCap: SET_UP_OUTPUT_BYTES,
    timeoutMs: SET_UP_LIMIT_MS,
    onOutput: () => {},
  };
  const argv = systemShellArgv(IS_WINDOWS ? command : `exec 2>&1\n${command}`);
  const { exitCode, stdout, stderr } = await new ClientCommand({ command: argv }, Promise.resolve(plan)).ended;
  if (exitCode === 0) return;
  const ending = (stdout + stderr).trimEnd().split("\n").slice(-10).join("\n").slice(-1500);
  throw new UserError(
    `${command} ended with ${exitCode}. It runs in the sandbox, and reaches only the hosts of allowed_hosts.\n${ending}`,
  );
}

/** A failure here leaves a worktree that the user can still work in, so it is only a warning. */
async function prepare(
  shareOptions: ShareOptions,
  loaded: LoadedConfig,
  services: Services,
): Promise<Pick<Created, "dependencies" | "setUp" | "warnings">> {
  const { source: root, worktree: path } = shareOptions;
  const nothing = { dependencies: [], setUp: null, warnings: [] };
  const command = loaded.config.worktree?.setup?.trim();
  try {
    if (command && loaded.trust === "trusted") {
      await runSetUp(command, path, services);
      return { ...nothing, setUp: command };
    }
    const isUnconfined = choosePermissions({}, loaded).sandbox.type === "dangerFullAccess";
    const confinement = isUnconfined ? null : confinementIn(path, loaded, services, true);
    const mayLink = shareOptions.mayLink && confinement !== null && !canWrite(confinement, root);
    const dependencies = await shareDependencies({ ...shareOptions, mayLink });
    return {
      ...nothing,
      dependencies,
      warnings: command ? ["worktree.setup did not run, since the project is not trusted."] : [],
    };
  } catch (error) {
    return { ...nothing, warnings: [`The worktree is not fully set up: ${errorMessage(error)}`] };
  }
}

export async function createWorktree(request: Request, services: Services): Promise<Created> {
  const checkouts = checkoutsOf(request.cwd);
  const { root, main } = checkouts;
  if ((await commitOf("HEAD", root)) === null)
    throw new UserError(`${root} has no commit yet, and a worktree starts from one. Commit first.`);
  const loaded = await configAt(request.cwd, services);
  const { isHidden } = resolveGuard({
    ...services,
    ...choosePermissions({}, loaded),
    loaded,
    cwd: request.cwd,
    isPreview: true,
  });
  const home = worktreesFolder(services.codexHome);
  const name = await chooseName(request, checkouts, home);
  const path = join(home, name, basename(main));
  const changed = await uncommittedNames(root);
  // A copy of a hidden file would be outside the rules that hide it.
  const copied = new Set(
    request.withChanges ? changed.filter((each) => !each.endsWith("/") && !isHidden(join(root, each))) : [],
  );

  await addWorktree(root, path, branchOf(name));
  saveRecord(path, { shared: copied.size > 0 ? await copyChanges(root, path, [...copied]) : {}, mergedTree: null });
  const cwd = join(path, relative(root, realPath(request.cwd)));
  mkdirSync(cwd, { recursive: true });
  return {
    cwd,
    name,
    branch: branchOf(name),
    copied: [...copied],
    leftBehind: changed.filter((each) => !copied.has(each)),
    ...(await prepare(
      { source: root, worktree: path, isHidden, mayLink: !request.copyDependencies },
      loaded,
      services,
    )),
  };
}
