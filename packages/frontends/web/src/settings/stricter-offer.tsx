import { stricterText } from "@codex/ui-model";
import type { ReactNode } from "react";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { Button } from "../ui/buttons.tsx";
import { Notice } from "../ui/states.tsx";

/** Nothing, unless the settings have become stricter than the thread. */
export function StricterOffer({ threadId }: { threadId: string }): ReactNode {
  const offer = useQuery(
    "thread/permissions/offer/read",
    { threadId },
    { refreshOn: ["turn/started", "thread/settings/updated"] },
  );
  const changes = offer.data?.changes ?? [];
  if (changes.length === 0) return null;
  const answer = (accept: boolean) => (): void =>
    change(() => request("thread/permissions/offer/answer", { threadId, accept }));
  return (
    <Notice level="warning">
      {stricterText(changes)}
      <div className="row">
        <Button label="Apply them here" onClick={answer(true)} />
        <Button label="Keep this thread as it is" className="quiet" onClick={answer(false)} />
      </div>
    </Notice>
  );
}
