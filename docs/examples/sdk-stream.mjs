// Streams a turn, logs each call, and lets the agent change only Markdown files.
import { startCodex } from "codex-agent";

const codex = await startCodex({
  sandbox: "workspace-write",
  approvalPolicy: "untrusted",
  onToolCall: ({ name }) => console.error(`call: ${name}`),
  onApproval: (request) => request.kind === "fileChange" && request.changes.every(({ path }) => path.endsWith(".md")),
});
const thread = await codex.startThread();
for await (const event of thread.stream(process.argv[2] ?? "Improve the README.")) {
  if (event.type === "text") process.stdout.write(event.delta);
  if (event.type === "done") console.log(`\n${event.result.status}`);
}
await codex.close();
