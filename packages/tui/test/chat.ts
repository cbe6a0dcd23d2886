import { type ProjectOptions, type TerminalOptions, TestProject, TestTerminal } from "@codex/testkit";

export async function openChat({ args = [], ...options }: ProjectOptions & TerminalOptions & { args?: string[] } = {}) {
  const project = await TestProject.create(options);
  const terminal = new TestTerminal(project, args, options);
  return { project, terminal, model: project.model };
}

/** A chat that has opened its thread. */
export async function readyChat(options: Parameters<typeof openChat>[0] = {}) {
  const chat = await openChat(options);
  await chat.terminal.shows(/gpt-5\.5 .*·|· gpt/);
  return chat;
}

/** Without what differs from run to run. */
export function stable(text: string) {
  return text
    .replace(/^codex \d[^]*?the shell\n+/, "")
    .replaceAll(/Worked \d+s/g, "Worked 1s")
    .replaceAll(/\/var\/tmp\/codex-test-\w+/g, "/ROOT")
    .replaceAll(/[\da-f]{8}-[\da-f-]{27}/g, "THREAD-ID");
}

export const lastMessage = (request: { body: Record<string, unknown> }) =>
  (request.body.input as { content: { text?: string }[] }[])
    .findLast(({ content }) => !content?.[0]?.text?.startsWith("<tools>"))!
    .content.map((part) => part.text ?? "[image]")
    .join("");
