import { startApp, writeFiles } from "@codex/testkit";

export const json = JSON.stringify;
export const WRITING = { sandbox: "workspace-write" } as const;
export const permissions = (rules) => ({ ".claude/settings.json": json({ permissions: rules }) });
export const told = (app) => app.model.requests.at(-1).toolResults;
export const sent = (app, index = -1) => json(app.model.requests.at(index).body);
export const birdsIn = (text: string): string[] => [...new Set(text.match(/(?<=BIRD-)[a-z]+/g) ?? [])];

/** `inHome` lies in the user's home folder. */
export async function start({ inHome = {}, ...options }) {
  const app = await startApp({ capabilities: { protocolExtensions: true }, ...options });
  writeFiles(app.project.home, inHome);
  return app;
}

/** Answers every question with `decision`, and returns what was asked about. */
export function answering(app, decision) {
  const asked: string[] = [];
  app.client.respondTo("item/commandExecution/requestApproval", ({ command }) => (asked.push(command), { decision }));
  app.client.respondTo("item/fileChange/requestApproval", () => (asked.push("edit"), { decision }));
  return asked;
}
