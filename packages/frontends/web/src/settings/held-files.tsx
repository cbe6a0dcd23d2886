import { HELD_FILES_TEXT, heldFileChange, visibleText } from "@codex/ui-model";
import type { ReactNode } from "react";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { shortPath } from "../text/format.ts";
import { Button } from "../ui/buttons.tsx";
import { Entry, List, Section } from "../ui/section.tsx";

/** Nothing, unless a file waits for agreement. */
export function HeldFiles({ cwd }: { cwd: string }): ReactNode {
  const files = useQuery("workspace/held/list", { cwd }).data?.data ?? [];
  if (files.length === 0) return null;
  return (
    <Section title="Changed files" text={HELD_FILES_TEXT}>
      <List nothing="">
        {files.map((file) => (
          <Entry
            key={file.path}
            title={visibleText(shortPath(file.path, cwd))}
            text={heldFileChange(file)}
            code={file.text === null ? undefined : visibleText(file.text)}
          >
            <Button
              label="Agree"
              onClick={() => change(() => request("workspace/held/agree", { cwd, files: [file] }))}
            />
          </Entry>
        ))}
      </List>
    </Section>
  );
}
