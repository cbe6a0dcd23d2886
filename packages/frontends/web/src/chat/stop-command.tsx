import { visibleText } from "@codex/ui-model";
import type { ReactNode } from "react";
import { request } from "../connection/connection.ts";
import { refreshAll } from "../connection/use-query.ts";
import { oneLine } from "../text/format.ts";
import { Button } from "../ui/buttons.tsx";

interface StopCommandProps {
  threadId: string;
  processId: string;
  script: string;
}

export function StopCommand({ threadId, processId, script }: StopCommandProps): ReactNode {
  const stop = (): Promise<unknown> =>
    request("thread/backgroundTerminals/terminate", { threadId, processId }).finally(refreshAll);
  return <Button label="Stop it" aria-label={`Stop it: ${visibleText(oneLine(script, 60))}`} onClick={stop} />;
}
