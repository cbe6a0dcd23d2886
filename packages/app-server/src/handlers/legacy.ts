import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { checkFolder } from "@codex/core";
import { diffToRemote } from "@codex/git";
import { UserError } from "@codex/protocol";
import { threadIdOfRollout } from "@codex/state";
import type { Handlers } from "../handler.ts";
import { threadViewer } from "../thread-view.ts";

function threadIdAt(path: string): string {
  const threadId = existsSync(path) ? threadIdOfRollout(path) : null;
  if (!threadId) throw new UserError(`There is no rollout at ${path}.`);
  return threadId;
}

export const legacyHandlers = {
  async getConversationSummary(params, call) {
    const conversationId =
      "rolloutPath" in params
        ? threadIdAt(resolve(call.services.codexHome, params.rolloutPath))
        : params.conversationId;
    const { summary } = await call.threads.read(conversationId, false);
    const { id, path, preview, modelProvider, cwd, cliVersion, source, gitInfo } = threadViewer(call)(summary);
    if (path === null) throw new UserError(`Thread ${id} is not stored. Use thread/read.`);
    return {
      summary: {
        conversationId: id,
        path,
        preview,
        timestamp: new Date(summary.meta.createdAtMs).toISOString(),
        updatedAt: new Date(summary.updatedAtMs).toISOString(),
        modelProvider,
        cwd,
        cliVersion,
        source,
        gitInfo: gitInfo && { sha: gitInfo.sha, branch: gitInfo.branch, origin_url: gitInfo.originUrl },
      },
    };
  },

  gitDiffToRemote: ({ cwd }) => diffToRemote(checkFolder(cwd)),
} satisfies Partial<Handlers>;
