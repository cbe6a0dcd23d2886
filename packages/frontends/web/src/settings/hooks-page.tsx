import { hookStatus, visibleText } from "@codex/ui-model";
import { type HookChange, type HookMetadata, hookTitle, isRemovableHook } from "@codex/protocol";
import type { ReactNode } from "react";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { shortPath } from "../text/format.ts";
import { Button, Switch } from "../ui/buttons.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded, Warnings } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { FileEditors } from "./file-editor.tsx";
import { RemoveButton } from "./remove-button.tsx";

const EXAMPLE = `{
  "hooks": {
    "PreToolUse": [
      { "matcher": "Bash", "hooks": [{ "type": "command", "command": "~/bin/check" }] }
    ]
  }
}`;

function HookEntry({ hook, cwd }: { hook: HookMetadata; cwd: string }): ReactNode {
  const { key, matcher, currentHash, isManaged } = hook;
  const title = `${hookTitle(hook)}${matcher ? ` for ${visibleText(matcher)}` : ""}`;
  const isTrusted = hook.trustStatus === "trusted";
  const write = (requested: Omit<HookChange, "key">): void =>
    change(() => request("hooks/state/write", { changes: [{ key, currentHash, ...requested }], cwd }));
  return (
    <Entry
      title={title}
      badge={<Badge>{hookStatus(hook)}</Badge>}
      source={shortPath(hook.sourcePath, cwd)}
      code={visibleText(hook.command)}
    >
      {!isManaged && (
        <>
          <Button
            label={isTrusted ? "Take trust back" : "Trust it"}
            onClick={() => write({ trustedHash: isTrusted ? null : currentHash })}
          />
          <Switch label={`Use ${title}`} isOn={hook.enabled} onChange={(enabled) => write({ enabled })} />
        </>
      )}
      {isRemovableHook(hook) && (
        <RemoveButton
          name={title}
          effect={`This is taken out of ${shortPath(hook.sourcePath, cwd)}: ${visibleText(hook.command)}`}
          remove={() => request("hooks/remove", { cwd, key, currentHash })}
        />
      )}
    </Entry>
  );
}

export function HooksPage({ cwd }: { cwd: string }): ReactNode {
  return (
    <>
      <Section
        title="Hooks"
        text="Your commands, run at moments of a thread and outside the sandbox. Each runs only once you trust it."
      >
        <Loaded query={useQuery("hooks/list", { cwds: [cwd] })}>
          {({ data: [found] }) => (
            <>
              <Warnings messages={found ? [...found.warnings, ...found.errors.map(({ message }) => message)] : []} />
              <List nothing="There are no hooks. Write one below.">
                {(found?.hooks ?? []).map((hook) => (
                  <HookEntry key={hook.key} hook={hook} cwd={cwd} />
                ))}
              </List>
            </>
          )}
        </Loaded>
      </Section>
      <Section title="Hook files">
        <FileEditors cwd={cwd} kind="hooks" placeholder={EXAMPLE} />
      </Section>
    </>
  );
}
