import type { DoctorCheck } from "@codex/protocol";
import { refreshCatalog } from "@codex/ui-model";
import { type ReactNode, useState } from "react";
import { currentClient, request } from "../connection/connection.ts";
import { notify } from "../state/toasts.ts";
import { Button } from "../ui/buttons.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Badge } from "../ui/status.tsx";

export function ProviderTools({ cwd }: { cwd: string }): ReactNode {
  const [checks, setChecks] = useState<DoctorCheck[]>([]);
  const [isRunning, setIsRunning] = useState(false);
  const check = async (): Promise<void> => {
    setIsRunning(true);
    setChecks([]);
    const running = request("doctor/run", { cwd, networkOnly: true, thorough: true });
    setChecks((await running.finally(() => setIsRunning(false))).checks);
  };
  const actions = (
    <div className="row">
      <Button label="Refresh prices" onClick={async () => notify("info", await refreshCatalog(currentClient()))} />
      <Button label="Try the model" disabled={isRunning} onClick={check} />
    </div>
  );
  return (
    <Section
      title="Check"
      text="Takes the default model through a tool call, an image, the cache and a compaction. It costs a few cents."
      actions={actions}
    >
      <List nothing={isRunning ? "Trying the model…" : "The model has not been tried."}>
        {checks.map(({ id, status, detail, fix }) => (
          <Entry key={id} title={id} badge={<Badge>{status}</Badge>} text={fix ? `${detail} ${fix}` : detail} />
        ))}
      </List>
    </Section>
  );
}
