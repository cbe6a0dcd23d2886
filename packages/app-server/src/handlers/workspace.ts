import { editUserConfig, findProject, type Project, type Trust } from "@codex/config";
import { checkFolder } from "@codex/core";
import { mergeBase, readGitInfo, recentRevisions, uncommittedChanges } from "@codex/git";
import { resolvePath } from "@codex/host";
import { type Result, UserError } from "@codex/protocol";
import type { Handlers } from "../handler.ts";
import { configAt } from "./config.ts";

function projectView(cwd: string, { root, isRepository }: Project, trust: Trust): Result<"workspace/read"> {
  return { cwd, root, isRepository, trust, branch: isRepository ? readGitInfo(root).branch : null };
}

function repositoryRoot(cwd: string): string {
  const { root, isRepository } = findProject(checkFolder(cwd));
  if (!isRepository) throw new UserError(`This needs a Git repository, and ${cwd} is not in one.`);
  return root;
}

export const workspaceHandlers = {
  async "workspace/read"({ cwd }, { services }) {
    const folder = checkFolder(resolvePath(process.cwd(), cwd ?? ""));
    const { project, trust } = await configAt(folder, services);
    return projectView(folder, project, trust);
  },

  async "workspace/trust"({ cwd }, { services }) {
    const { project, trust } = await configAt(checkFolder(cwd), services);
    if (trust === "untrusted") {
      throw new UserError(`${project.root} is marked untrusted in config.toml. Change its trust_level there first.`);
    }
    const edit = { path: ["projects", project.trustRoot, "trust_level"], value: "trusted" };
    if (trust === null) await editUserConfig(services.codexHome, [edit]);
    return projectView(cwd, project, "trusted");
  },

  async "workspace/diff"({ cwd, cursor, branch }) {
    const root = repositoryRoot(cwd);
    return uncommittedChanges(root, cursor, branch ? await mergeBase(branch, root) : "HEAD");
  },

  "workspace/revisions": ({ cwd }) => recentRevisions(repositoryRoot(cwd)),
} satisfies Partial<Handlers>;
