import { isWithin, realPath } from "@codex/host";
import { type HistoryItem, type SandboxMode, UserError } from "@codex/protocol";
import { roleRules } from "./policy/other-rules.ts";
import { roleModel } from "./role-model.ts";
import type { Services } from "./services.ts";
import { checkFolder, readOnly, type ThreadSettings, withNamedModel } from "./settings.ts";
import { type ThreadSetup, withCurrentProviders } from "./thread-setup.ts";
import { guardOf } from "./turn/build-context.ts";

/** How a sub-agent differs from its parent. Nothing here can give it more rights. */
export interface ChildSpec {
  name: string;
  role?: string | undefined;
  model?: string | undefined;
  /** The parent's model serves where the provider lacks this Claude model. */
  isModelOptional?: boolean | undefined;
  effort?: string | undefined;
  instructions?: string | undefined;
  tools?: string[] | undefined;
  /** By a tool's name, the only uses that are allowed, as Claude Code writes them: `Bash(git:*)`. */
  toolLimits?: Map<string, string[]>;
  withoutTools?: string[] | undefined;
  sandbox?: SandboxMode | undefined;
  /** In place of the working folder, such as a worktree. */
  cwd?: string;
  history?: readonly HistoryItem[];
  /** For one question to a model: it has no tools or extensions, is not stored, and `instructions` is all its prompt. */
  isBare?: boolean;
}

function narrowed(settings: ThreadSettings, mode: SandboxMode | undefined): ThreadSettings {
  if (mode === "read-only" || settings.mode === "plan") return readOnly(settings);
  if (mode !== "workspace-write" || settings.sandbox.type !== "dangerFullAccess") return settings;
  const limits = { writableRoots: [], networkAccess: false, excludeTmpdirEnvVar: false, excludeSlashTmp: false };
  return { ...settings, sandbox: { type: "workspaceWrite", ...limits } };
}

export function matchesTool(patterns: string[], name: string): boolean {
  return patterns.some((pattern) => (pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern));
}

/** A `.codexignore` is found from the working folder, so in another folder the parent's would no longer hold. */
function hiddenFromParent(parent: ThreadSetup, { cwd }: ChildSpec, services: Services): string[] | undefined {
  if (cwd === undefined) return parent.hiddenFromParent;
  const ownFolder = realPath(cwd);
  return guardOf(parent, services).deniedPaths.filter((path) => !isWithin(path, ownFolder));
}

export async function childSetup(parent: ThreadSetup, spec: ChildSpec, services: Services): Promise<ThreadSetup> {
  if (spec.name.trim() === "") throw new UserError("An agent needs a name.");
  const loaded = spec.model ? await withCurrentProviders(parent, services) : parent.loaded;
  const model = await roleModel(spec, parent.settings, loaded.config, services);
  const settings = await withNamedModel(narrowed(parent.settings, spec.sandbox), { model }, loaded, services);
  const effort = spec.effort ?? (settings.model === parent.settings.model ? settings.effort : null);
  const cwd = checkFolder(spec.cwd ?? settings.cwd);
  const tools = spec.isBare ? [] : spec.tools;
  return {
    ...parent,
    loaded,
    settings: {
      ...settings,
      effort,
      cwd,
      mode: "default",
      modeInstructions: null,
    },
    baseInstructions: spec.isBare ? (spec.instructions ?? null) : parent.baseInstructions,
    developerInstructions: spec.isBare
      ? null
      : [parent.developerInstructions, spec.instructions].filter(Boolean).join("\n\n") || null,
    dynamicTools: [],
    roleRules: [...(parent.roleRules ?? []), ...roleRules(spec.toolLimits, cwd, services.env)],
    hiddenFromParent: hiddenFromParent(parent, spec, services),
    allowsTool: (name) =>
      (parent.allowsTool?.(name) ?? true) &&
      (!tools || matchesTool(tools, name)) &&
      !matchesTool(spec.withoutTools ?? [], name),
  };
}
