import { threadTitle } from "@codex/ui-model";
import { MessageSquare, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { navigate } from "../shell/route.ts";
import { useThreads } from "../shell/use-threads.ts";
import { attempt } from "../state/toasts.ts";
import { baseName, oneLine } from "../text/format.ts";
import type { WorkContext } from "../thread/work-context.ts";
import { type Choice, useChoiceList } from "../ui/choice-list.tsx";
import { showDialog } from "../ui/dialog.tsx";
import { COMMANDS, runCommand } from "./commands.ts";

const MAX_THREADS = 8;

function Palette({ context, close }: { context: WorkContext; close: () => void }): ReactNode {
  const [query, setQuery] = useState("");
  const words = query.toLowerCase().split(/\s+/);
  const hasWords = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const { data, isStale } = useThreads({ search: query.trim(), archived: false, limit: MAX_THREADS });
  const found = (data?.threads ?? []).filter(
    ({ thread, snippet = "" }) => !isStale || hasWords(`${threadTitle(thread)} ${snippet}`),
  );
  const after = (action: () => unknown) => (): void => {
    close();
    attempt(action);
  };

  const commands = COMMANDS.filter(({ needsThread }) => context.thread ?? !needsThread)
    .filter(({ name, title }) => hasWords(`/${name} ${title}`))
    .map((command): Choice => {
      const { title, name, icon } = command;
      return { label: title, detail: `/${name}`, icon, pick: after(() => runCommand(command, context)) };
    });
  const threads = found.map(({ thread, snippet }): Choice => ({
    label: threadTitle(thread),
    detail: snippet && snippet !== threadTitle(thread) ? oneLine(snippet, 60) : baseName(thread.cwd),
    icon: MessageSquare,
    pick: after(() => navigate({ view: "thread", threadId: thread.id, pane: null, search: query.trim() })),
  }));
  const { list, aria, handleKey } = useChoiceList("Commands and threads", [...commands, ...threads], query);

  return (
    <div className="palette">
      <label className="search">
        <Search />
        <input
          role="combobox"
          aria-label="Find a command or a thread"
          aria-expanded={list !== null}
          {...aria}
          placeholder="Find a command or a thread"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          onKeyDown={(event) => event.key !== "Tab" && handleKey(event)}
        />
        <kbd>Esc</kbd>
      </label>
      {list ?? <p className="hint">Nothing matches.</p>}
    </div>
  );
}

export function showPalette(context: WorkContext): void {
  showDialog({
    title: "Command palette",
    kind: "bare",
    content: (close) => <Palette context={context} close={close} />,
  });
}
