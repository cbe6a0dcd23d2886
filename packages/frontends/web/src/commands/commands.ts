// What `/NAME` and the palette can do.
import { compactThread, PROMPT_COMMANDS, reviewTargetIn, type ThreadState } from "@codex/ui-model";
import { UserError, type UserInput } from "@codex/protocol";
import {
  Archive,
  Cpu,
  FilePlus,
  FolderGit2,
  FolderOpen,
  GitFork,
  Globe,
  History,
  Keyboard,
  ListChecks,
  type LucideIcon,
  Pencil,
  Plug,
  Redo2,
  ScanSearch,
  ScrollText,
  Shrink,
  Square,
  SquarePen,
  SunMoon,
  Target,
  Undo2,
  Users,
} from "lucide-react";
import { showPorts } from "../chat/servers.tsx";
import { restoreDraft } from "../composer/draft.ts";
import { sendText } from "../composer/send-text.ts";
import { currentClient, request } from "../connection/connection.ts";
import { askForGoal } from "../panes/goals-pane.tsx";
import { PANE_VIEWS } from "../panes/index.ts";
import { askForTeam } from "../panes/team-pane.tsx";
import { showRestore } from "../review/restore.tsx";
import { showRewindChoice } from "../review/rewind.tsx";
import { SETTINGS_PAGES } from "../settings/pages.ts";
import { navigate, PANES, SETTINGS } from "../shell/route.ts";
import { nextTheme } from "../shell/theme.ts";
import { archive, askForName, branch, interrupt } from "../thread/actions.tsx";
import { askForFolder, moveTo } from "../thread/folders.tsx";
import type { WorkContext } from "../thread/work-context.ts";
import type { ThreadView } from "../thread/session.ts";
import { runWorktreeCommand } from "../thread/worktrees.tsx";
import { showKeys } from "./keys.tsx";

interface Described {
  name: string;
  title: string;
  icon: LucideIcon;
  /** How to show what may follow the name. Without it, nothing may. */
  argument?: string;
  takesAttachments?: boolean;
}

type ThreadCommand = Described & { run: (state: ThreadState, argument: string, thread: ThreadView) => unknown };

export type Command =
  | (Described & {
      needsThread?: false;
      run: (context: WorkContext, argument: string, attached: UserInput[]) => unknown;
    })
  | (ThreadCommand & { needsThread: true });

/** What was typed after a command is not lost with its dialog. */
function giveBack(draftKey: string, name: string, argument: string): void {
  if (argument !== "") restoreDraft(draftKey, `/${name} ${argument}`);
}

/** Alone it switches the mode. With a task it plans that. */
async function plan(context: WorkContext, task: string, attached: UserInput[]): Promise<unknown> {
  const { thread, choices, choose, inThread } = context;
  if (task === "" && attached.length === 0)
    return choose({ mode: (thread?.state.settings.mode ?? choices.mode) === "plan" ? "default" : "plan" });
  if (thread?.state.activeTurn) throw new UserError("A turn is running. Wait for it, or stop it.");
  await choose({ mode: "plan" });
  return inThread((threadId) => sendText(threadId, task, attached));
}

const ANYWHERE: Command[] = [
  { name: "new", title: "New thread", icon: SquarePen, run: ({ cwd }) => navigate({ view: "new", cwd }) },
  {
    name: "review",
    title: "Have the changes reviewed for bugs",
    icon: ScanSearch,
    argument: "[what]",
    run(context, instructions) {
      const target = reviewTargetIn(instructions) ?? { type: "uncommittedChanges" };
      return context.inThread((threadId) => request("review/start", { threadId, target }));
    },
  },
  {
    name: "plan",
    title: "Plan first, and change nothing",
    icon: ListChecks,
    argument: "[task]",
    takesAttachments: true,
    run: plan,
  },
  {
    name: "cd",
    title: "Go on in another folder",
    icon: FolderOpen,
    argument: "[folder]",
    run: (context, folder) => (folder ? moveTo(context, folder) : askForFolder(context)),
  },
  {
    name: "worktree",
    title: "Go on in a new Git worktree",
    icon: FolderGit2,
    argument: "[name | list | merge | remove]",
    run: runWorktreeCommand,
  },
  {
    name: "hosts",
    title: "See the hosts that are saved for this project",
    icon: Globe,
    run: ({ cwd }) => navigate({ view: "settings", page: "permissions", cwd }),
  },
  {
    name: "model",
    title: "Use a model by its name",
    icon: Cpu,
    argument: "[name]",
    run: ({ choose, cwd }, model) =>
      model ? choose({ model, modelProvider: undefined }) : navigate({ view: "settings", page: "models", cwd }),
  },
  {
    name: "goal",
    title: "Work until a command passes",
    icon: Target,
    argument: "[goal]",
    run: ({ thread, inThread, key }, goal) =>
      askForGoal(thread?.state.id, inThread, goal, () => giveBack(key, "goal", goal)),
  },
  {
    name: "team",
    title: "Have a team plan and do a goal",
    icon: Users,
    argument: "[goal]",
    run: ({ inThread, key }, goal) => askForTeam(inThread, goal, () => giveBack(key, "team", goal)),
  },
  {
    name: "init",
    title: "Write an AGENTS.md for this project",
    icon: FilePlus,
    run: ({ inThread }) => inThread((threadId) => sendText(threadId, PROMPT_COMMANDS.init)),
  },
];

const IN_THREAD: ThreadCommand[] = [
  { name: "stop", title: "Stop the turn", icon: Square, run: interrupt },
  { name: "undo", title: "Undo the last turn's changes", icon: Undo2, run: (state) => showRestore("undo", state) },
  { name: "redo", title: "Reverse the last undo", icon: Redo2, run: (state) => showRestore("redo", state) },
  {
    name: "rewind",
    title: "Go back to before a message",
    icon: History,
    run: (_state, _argument, thread) => showRewindChoice(thread),
  },
  { name: "fork", title: "Go on in a copy of the thread", icon: GitFork, run: (state) => branch(state) },
  {
    name: "compact",
    title: "Summarise the conversation to free context",
    icon: Shrink,
    argument: "[what to keep]",
    run: (state, focus) => compactThread(currentClient(), state, focus),
  },
  {
    name: "ports",
    title: "List the sandbox's servers, or open one",
    icon: Plug,
    argument: "[[close] port]",
    run: ({ id }, argument) => showPorts(id, argument),
  },
  {
    name: "rename",
    title: "Rename the thread",
    icon: Pencil,
    argument: "[name]",
    run: ({ id, name: old }, name) =>
      name ? request("thread/name/set", { threadId: id, name }) : askForName(id, old ?? ""),
  },
  {
    name: "recap",
    title: "Ask where the work stands",
    icon: ScrollText,
    run: ({ id }) => sendText(id, PROMPT_COMMANDS.recap),
  },
  { name: "archive", title: "Archive the thread", icon: Archive, run: archive },
];

export const COMMANDS: Command[] = [
  ...ANYWHERE,
  ...IN_THREAD.map((command): Command => ({ ...command, needsThread: true })),
  ...PANES.map((pane): Command => {
    const { command: name, title, icon } = PANE_VIEWS[pane];
    const run = ({ id }: ThreadState): void => navigate({ view: "thread", threadId: id, pane });
    return { name, title: `Show: ${title}`, icon, needsThread: true, run };
  }),
  ...SETTINGS.map((page): Command => {
    const { title, icon } = SETTINGS_PAGES[page];
    return {
      name: page,
      title: `Settings: ${title}`,
      icon,
      run: ({ cwd }: WorkContext) => navigate({ view: "settings", page, cwd }),
    };
  }),
  { name: "theme", title: "Switch the theme", icon: SunMoon, run: nextTheme },
  { name: "help", title: "Show the keys", icon: Keyboard, run: showKeys },
];

export async function runCommand(
  command: Command,
  context: WorkContext,
  argument = "",
  attached: UserInput[] = [],
): Promise<void> {
  if (argument !== "" && !command.argument) throw new UserError(`/${command.name} takes nothing after it.`);
  if (!command.needsThread) await command.run(context, argument, attached);
  else if (context.thread) await command.run(context.thread.state, argument, context.thread);
  else throw new UserError(`/${command.name} needs a thread. Send a message first.`);
}
