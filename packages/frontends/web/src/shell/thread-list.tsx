import { ageText, threadTitle } from "@codex/ui-model";
import { SearchQuery } from "@codex/protocol";
import { Folder, GitFork, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { baseName } from "../text/format.ts";
import { Button } from "../ui/buttons.tsx";
import { Loaded } from "../ui/states.tsx";
import { ThreadStatusMark } from "../ui/status.tsx";
import { hrefOf } from "./route.ts";
import { type Found, MAX_LISTED, useThreads } from "./use-threads.ts";

const PAGE_SIZE = 100;

interface ThreadListProps {
  search: string;
  archived: boolean;
  currentId: string | null;
}

function byProject(threads: Found[]): [string, Found[]][] {
  const groups = new Map<string, Found[]>();
  for (const found of threads) groups.set(found.thread.cwd, [...(groups.get(found.thread.cwd) ?? []), found]);
  return [...groups];
}

function Marked({ text, search }: { text: string; search: string }): ReactNode {
  const cuts = [0, ...new SearchQuery(search).ranges(text).flat()];
  return cuts.map((start, index) => {
    const part = text.slice(start, cuts[index + 1]);
    return index % 2 === 1 ? <mark key={index}>{part}</mark> : part;
  });
}

/** A worktree's folder has the name of its checkout, so the folder above tells them apart. */
function projectName(cwd: string, threads: Found[]): string {
  const name = baseName(cwd);
  const isAmbiguous = threads.some(({ thread }) => thread.cwd !== cwd && baseName(thread.cwd) === name);
  return isAmbiguous ? cwd.split(/[/\\]/).slice(-2).join("/") : name;
}

function ThreadLink({ thread, snippet, search, isCurrent }: Found & { search: string; isCurrent: boolean }): ReactNode {
  const title = threadTitle(thread);
  return (
    <a
      className="thread-link"
      href={hrefOf({ view: "thread", threadId: thread.id, pane: null, search })}
      aria-current={isCurrent ? "page" : undefined}
    >
      <span className="thread-title">
        {thread.forkedFromId && <GitFork role="img" aria-label="Copy of" />}
        <Marked text={title} search={search} />
      </span>
      {thread.status.type === "active" ? (
        <ThreadStatusMark status={thread.status} />
      ) : (
        <time>{ageText(thread.updatedAt) ?? "now"}</time>
      )}
      {snippet && snippet !== title && (
        <span className="thread-snippet">
          <Marked text={snippet} search={search} />
        </span>
      )}
    </a>
  );
}

export function ThreadList({ search, archived, currentId }: ThreadListProps): ReactNode {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const query = useThreads({ search, archived, limit });
  const nothing = archived ? "No thread is archived." : "Your threads will be here.";
  return (
    <nav className="thread-list" aria-label="Threads">
      <Loaded query={query}>
        {({ threads, hasMore }) => (
          <>
            {threads.length === 0 && <p className="hint">{search ? "No thread matches." : nothing}</p>}
            {byProject(threads).map(([cwd, group]) => (
              <section key={cwd}>
                <div className="project" title={cwd}>
                  <Folder />
                  <h2>{projectName(cwd, threads)}</h2>
                  <a className="icon-button" href={hrefOf({ view: "new", cwd })} aria-label={`Start in ${cwd}`}>
                    <Plus />
                  </a>
                </div>
                {group.map((found) => (
                  <ThreadLink
                    key={found.thread.id}
                    {...found}
                    search={search}
                    isCurrent={found.thread.id === currentId}
                  />
                ))}
              </section>
            ))}
            {hasMore && limit >= MAX_LISTED && <p className="hint">Search to find older threads.</p>}
            {hasMore && limit < MAX_LISTED && (
              <Button label="Show older threads" className="quiet" onClick={() => setLimit(limit + PAGE_SIZE)} />
            )}
          </>
        )}
      </Loaded>
    </nav>
  );
}
