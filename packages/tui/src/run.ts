import { AppServerClient, StopSignals } from "@codex/app-server-client";
import { UserError } from "@codex/protocol";
import { Chat } from "./chat.ts";
import { askForCredentials } from "./dialogs/first-run.ts";
import { handleInput } from "./input.ts";
import { exitSummary } from "./leaving.ts";
import type { TuiOptions } from "./options.ts";
import { readPreferences } from "./preferences.ts";
import { openFirstThread, sendFirstMessage } from "./start-up.ts";
import { Terminal } from "./terminal/terminal.ts";
import { prepareYoga } from "./terminal/yoga.ts";
import { welcomeLines } from "./transcript/cells/welcome.ts";

async function showScreen(chat: Chat): Promise<void> {
  await prepareYoga();
  const { attachScreen } = await import("./views/screen.tsx");
  attachScreen(chat);
}

async function openChat(client: AppServerClient, terminal: Terminal, options: TuiOptions): Promise<Chat> {
  const { config } = await client.request("config/read", { cwd: options.cwd, includeOrigins: false });
  const preferences = readPreferences(config, options);
  const chat = new Chat({ client, terminal, options, preferences });
  terminal.painter.redrawsPrinted = !preferences.plain;
  if (!preferences.plain && preferences.theme !== "none" && terminal.colors.depth >= 8) terminal.askForBackground();
  if (!options.onlyLogsIn) chat.print(welcomeLines);
  for (const problem of [...preferences.problems, ...chat.keymap.problems]) chat.notice("warning", problem);
  return chat;
}

/** Resolves when the user has quit. The thread opens, and the first request leaves, while Ink is still loading. */
async function runChat(chat: Chat): Promise<void> {
  const screen = showScreen(chat);
  const opening = openFirstThread(chat).then((opened) => (opened ? sendFirstMessage(chat) : chat.quit()));
  chat.terminal.listen({ input: (event) => handleInput(chat, event), redraw: () => chat.refresh(true) });
  await Promise.all([screen, opening]);
  chat.attempt(async () => chat.composer.history.prepend((await chat.client.request("promptHistory/list", {})).data));
  await chat.ended;
}

/** Resolves with whether the user logged in. */
async function runLogin(chat: Chat): Promise<boolean> {
  await showScreen(chat);
  chat.terminal.listen({ input: (event) => handleInput(chat, event), redraw: () => chat.refresh(true) });
  return askForCredentials(chat);
}

/** Runs the chat, and returns its exit status. */
export async function runTui(options: TuiOptions): Promise<number> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UserError('The chat needs a terminal. From a script or a pipe, use: codex exec "your task"');
  }
  const signals = new StopSignals();
  const stopped = new Promise<void>((resolve) => signals.stop.addEventListener("abort", () => resolve()));
  const client = await AppServerClient.connect(options.server, { name: "codex-tui" });
  const terminal = new Terminal();
  process.stdin.once("close", () => signals.noteHangUp());
  let chat: Chat | undefined;
  try {
    chat = await openChat(client, terminal, options);
    const work = options.onlyLogsIn ? runLogin(chat) : runChat(chat);
    const outcome = await Promise.race([work, chat.ended, stopped, client.lost]);
    if (typeof outcome === "string") throw new UserError(outcome);
    return signals.exitStatus ?? (options.onlyLogsIn && outcome !== true ? 1 : 0);
  } finally {
    chat?.transcript.finish();
    terminal.release();
    if (chat) process.stdout.write(await exitSummary(chat));
    await client.close();
  }
}
