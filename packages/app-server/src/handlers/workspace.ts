import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { canonical, editUserConfig, findProject } from "@codex/config";
import { checkFolder } from "@codex/core";
import { runGit } from "@codex/git";
import { UserError } from "@codex/protocol";
import type { Handlers } from "../handler.ts";
import { configAt } from "./config.ts";

export const workspaceHandlers = {
  async "workspace/read"({ cwd }, { services }) {
    const { project, trust } = await configAt(checkFolder(cwd), services);
    return { root: project.root, isRepository: project.isRepository, trust };
  },

  async "workspace/trust"({ cwd }, { services }) {
    const { project, trust } = await configAt(checkFolder(cwd), services);
    if (trust === "untrusted") {
      throw new UserError(`${project.root} is marked untrusted in config.toml. Change its trust_level there first.`);
    }
    const edit = { path: ["projects", project.trustRoot, "trust_level"], value: "trusted" };
    if (trust === null) await editUserConfig(services.codexHome, [edit]);
    return { root: project.root, isRepository: project.isRepository, trust: "trusted" };
  },

  async "workspace/worktree/create"({ cwd }, { services }) {
    const { root, isRepository } = findProject(checkFolder(cwd));
    if (!isRepository) throw new UserError(`${cwd} is not in a Git repository, so it can have no worktree.`);
    const head = await runGit(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd: root, okCodes: [0, 1] });
    if (head === "") throw new UserError(`${root} has no commit yet, and a worktree starts from one. Commit first.`);
    const worktree = join(services.codexHome, "worktrees", randomBytes(2).toString("hex"), basename(root));
    await runGit(["worktree", "add", "--detach", "--no-checkout", worktree, "HEAD"], { cwd: root });
    await runGit(["reset", "--hard", "--quiet"], { cwd: worktree });
    const folder = join(worktree, relative(root, canonical(cwd)));
    mkdirSync(folder, { recursive: true });
    return { cwd: folder };
  },
} satisfies Partial<Handlers>;
