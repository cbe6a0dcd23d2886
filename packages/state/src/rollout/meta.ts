// The first line of a rollout.
import {
  COMPATIBLE_VERSION,
  DynamicToolSpec,
  type GitInfo,
  isRecord,
  lazy,
  type Parentage,
  SessionSource,
  VERSION,
} from "@codex/protocol";
import * as z from "zod";
import type { RolloutRecord } from "./lines.ts";

export interface ThreadMeta {
  id: string;
  createdAtMs: number;
  cwd: string;
  originator: string | null;
  cliVersion: string;
  source: SessionSource;
  threadSource: string | null;
  modelProvider: string;
  forkedFromId: string | null;
  parent: Parentage | null;
  git: GitInfo | null;
  /** Ours: secrets were masked in its history from the start. */
  isMasked?: boolean;
}

/** The start of an earlier file, which holds this one's past. */
export interface HistoryBase {
  segmentId: string;
  endOffset: number;
}

export interface RolloutHead {
  meta: ThreadMeta;
  base: HistoryBase | null;
  /** Older files store messages as `user_message` and `agent_message` events, newer ones as `item_completed`. */
  style: "legacy" | "paginated";
  /** Where Codex CLI keeps them. */
  dynamicTools?: DynamicToolSpec[];
}

const SessionMeta = lazy(() => {
  const text = z.string().nullable().catch(null);
  return z.object({
    id: z.string(),
    timestamp: z.string(),
    cwd: z.string(),
    originator: text,
    cli_version: z.string().catch(""),
    source: z.unknown().optional(),
    thread_source: text,
    model_provider: text,
    forked_from_id: text,
    history_mode: text,
    is_masked: z.boolean().optional().catch(undefined),
    dynamic_tools: z.array(DynamicToolSpec()).optional().catch(undefined),
    history_base: z.object({ thread_id: z.string(), end_byte_offset: z.number() }).nullish(),
    git: z.object({ commit_hash: text, branch: text, repository_url: text }).nullable().catch(null),
  });
});

/** On disk, a thread of an app-server has the source `mcp`. */
const STORED_APP_SERVER = "mcp";

const SpawnedSource = lazy(() => {
  const text = z.string().nullable().catch(null);
  const spawn = z.object({ parent_thread_id: z.string(), depth: z.number(), agent_nickname: text, agent_role: text });
  return z.object({ subagent: z.object({ thread_spawn: spawn }) });
});

function storedSource({ source, parent }: ThreadMeta): unknown {
  if (!parent) return source === "appServer" ? STORED_APP_SERVER : source;
  const { threadId, depth, name, role } = parent;
  return { subagent: { thread_spawn: { parent_thread_id: threadId, depth, agent_nickname: name, agent_role: role } } };
}

function parentIn(source: unknown): Parentage | null {
  const spawn = isRecord(source) ? SpawnedSource().safeParse(source).data?.subagent.thread_spawn : undefined;
  if (!spawn) return null;
  return {
    threadId: spawn.parent_thread_id,
    depth: spawn.depth,
    name: spawn.agent_nickname ?? "agent",
    role: spawn.agent_role,
  };
}

export function metaRecord(meta: ThreadMeta): RolloutRecord {
  const { id, git } = meta;
  const payload = {
    id,
    session_id: id,
    forked_from_id: meta.forkedFromId ?? undefined,
    timestamp: new Date(meta.createdAtMs).toISOString(),
    cwd: meta.cwd,
    originator: meta.originator ?? "codex",
    cli_version: meta.cliVersion,
    source: storedSource(meta),
    parent_thread_id: meta.parent?.threadId,
    thread_source: meta.threadSource ?? undefined,
    model_provider: meta.modelProvider,
    history_mode: "paginated",
    is_masked: meta.isMasked,
    git: git ? { commit_hash: git.sha, branch: git.branch, repository_url: git.originUrl } : undefined,
  };
  return { type: "session_meta", payload };
}

export function readHead(record: RolloutRecord): RolloutHead | null {
  const stored = record.type === "session_meta" ? SessionMeta().safeParse(record.payload).data : undefined;
  if (!stored) return null;
  const { git, history_base: base } = stored;
  const source = stored.source === STORED_APP_SERVER ? "appServer" : (stored.source ?? "vscode");
  return {
    meta: {
      id: stored.id,
      createdAtMs: Date.parse(stored.timestamp) || 0,
      cwd: stored.cwd,
      originator: stored.originator,
      cliVersion: stored.cli_version,
      source: SessionSource().safeParse(source).data ?? "unknown",
      threadSource: stored.thread_source,
      modelProvider: stored.model_provider ?? "openai",
      forkedFromId: stored.forked_from_id,
      parent: parentIn(stored.source),
      isMasked: stored.is_masked,
      git:
        git?.commit_hash || git?.branch
          ? { sha: git.commit_hash, branch: git.branch, originUrl: git.repository_url }
          : null,
    },
    base: base ? { segmentId: base.thread_id, endOffset: base.end_byte_offset } : null,
    dynamicTools: stored.dynamic_tools,
    style: stored.history_mode === "paginated" ? "paginated" : "legacy",
  };
}

/** The version that a new thread records: the one whose format it has, then ours. */
export const RECORDED_VERSION = `${COMPATIBLE_VERSION}+${VERSION}`;
