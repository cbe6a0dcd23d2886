import { TRUSTED_FILES } from "@codex/ui-model";
import { FolderGit2, FolderOpen, GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { Composer } from "../composer/composer.tsx";
import { restoreDraft } from "../composer/draft.ts";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { askForFirstModel } from "../settings/first-run.tsx";
import { baseName } from "../text/format.ts";
import { askForFolder } from "../thread/folders.tsx";
import type { WorkContext } from "../thread/work-context.ts";
import { showWorktrees } from "../thread/worktrees.tsx";
import { Button, IconButton } from "../ui/buttons.tsx";
import { Notice } from "../ui/states.tsx";
import { hrefOf } from "./route.ts";
import { TopBar } from "./top-bar.tsx";

const STARTERS = ["Explain how this project is laid out", "Run the tests and fix what fails", "/review"];

/** Access that the user chose, here or in the config, holds with or without trust. */
function UntrustedNotice({ context: { cwd, choices } }: { context: WorkContext }): ReactNode {
  const { data } = useQuery("permissionPreset/list", { cwd });
  if (!data) return null;
  const onlyReads = (choices.permissions ?? data.defaultId) === ":read-only";
  return (
    <Notice level="warning">
      <span>
        {onlyReads
          ? "Until you trust this folder, codex only reads it and asks before each change. After that"
          : "You have not trusted this folder, but the access that you chose holds in it. Once you trust it,"}{" "}
        it also reads {TRUSTED_FILES}.
      </span>
      <Button label="Trust this folder" onClick={() => change(() => request("workspace/trust", { cwd }))} />
    </Notice>
  );
}

export function NewThreadView({ context }: { context: WorkContext }): ReactNode {
  const { cwd } = context;
  const { data: workspace, error } = useQuery("workspace/read", { cwd });
  const { data: held } = useQuery("workspace/held/list", { cwd });
  const { data: login } = useQuery("account/read", {});
  return (
    <>
      <TopBar title="New thread">
        {workspace?.isRepository && (
          <IconButton icon={FolderGit2} label="Worktrees" onClick={() => showWorktrees(context)} />
        )}
      </TopBar>
      <div className="welcome">
        <span className="brand-mark" />
        <h2>What shall we work on?</h2>
        <div className="row centred">
          <button
            className="button quiet"
            title={cwd}
            aria-label={`Folder: ${cwd}`}
            onClick={() => askForFolder(context)}
          >
            <FolderOpen /> {baseName(cwd)}
          </button>
          {workspace?.branch && (
            <span className="fact">
              <GitBranch /> {workspace.branch}
            </span>
          )}
        </div>
        {error && <Notice level="error">{error}</Notice>}
        {login?.requiresOpenaiAuth && !login.account && (
          <Notice level="warning">
            <span>
              No model is set up yet. Sign-ins and downloads are in the{" "}
              <a href={hrefOf({ view: "settings", page: "models", cwd })}>settings</a>.
            </span>
            <Button label="Set up a model" onClick={() => change(askForFirstModel)} />
          </Notice>
        )}
        {workspace?.trust === null && <UntrustedNotice context={context} />}
        {held && held.data.length > 0 && (
          <Notice level="warning">
            Changed settings or scripts do not count until you agree.{" "}
            <a href={hrefOf({ view: "settings", page: "permissions", cwd })}>Look at them</a>.
          </Notice>
        )}
        <Composer context={context} />
        <div className="row centred">
          {STARTERS.map((text) => (
            <button key={text} className="starter" onClick={() => restoreDraft(context.key, text)}>
              {text}
            </button>
          ))}
        </div>
      </div>
    </>
  );
}
