import { type ReactNode, useEffect } from "react";
import { adoptSharedDraft } from "../composer/adopt-shared-draft.ts";
import { connection } from "../connection/connection.ts";
import { useNotifications } from "../connection/use-notifications.ts";
import { useQuery } from "../connection/use-query.ts";
import { SettingsView } from "../settings/settings-view.tsx";
import { useStore } from "../state/store.ts";
import { attempt, notify } from "../state/toasts.ts";
import { useWorkContext } from "../thread/work-context.ts";
import { useThread } from "../thread/use-thread.ts";
import { Boundary } from "../ui/boundary.tsx";
import { DialogHost } from "../ui/dialog.tsx";
import { Loaded } from "../ui/states.tsx";
import { ConnectionBanner } from "./connection-banner.tsx";
import { NewThreadView } from "./new-thread-view.tsx";
import { currentRoute } from "./route.ts";
import { Sidebar } from "./sidebar.tsx";
import { ThreadScreen } from "./thread-screen.tsx";
import { Toasts } from "./toasts.tsx";
import { useShortcuts } from "./use-shortcuts.ts";

function Workbench({ serverFolder }: { serverFolder: string }): ReactNode {
  const route = useStore(currentRoute);
  const threadId = route.view === "thread" ? route.threadId : null;
  const thread = useThread(threadId);
  const context = useWorkContext(thread.data ?? null, (route.view === "thread" ? null : route.cwd) ?? serverFolder);
  useShortcuts(context, thread.data || thread.error ? null : threadId);
  useEffect(() => attempt(() => adoptSharedDraft(serverFolder)), [serverFolder]);

  useNotifications(({ method, params }) => {
    if (method === "configWarning") notify(params.level ?? "warning", params.summary);
    // The open thread shows its own in the transcript.
    if (method === "warning" && (threadId === null || params.threadId !== threadId)) notify("warning", params.message);
  });

  return (
    <div className="workbench">
      <Sidebar route={route} context={context} />
      <main className="main">
        <Boundary key={threadId ?? route.view}>
          {route.view === "new" && <NewThreadView context={context} />}
          {route.view === "thread" && (
            <ThreadScreen threadId={route.threadId} thread={thread} pane={route.pane} context={context} />
          )}
          {route.view === "settings" && <SettingsView page={route.page} cwd={context.cwd} />}
        </Boundary>
      </main>
    </div>
  );
}

export function App(): ReactNode {
  const { status } = useStore(connection);
  const workspace = useQuery("workspace/read", {}, { isCostly: true });
  return (
    <>
      <ConnectionBanner status={status} />
      <Loaded query={workspace}>{({ cwd }) => <Workbench serverFolder={cwd} />}</Loaded>
      <DialogHost />
      <Toasts />
    </>
  );
}
