import { callTool, say } from "@codex/testkit";
import { test } from "vitest";
import { readyChat } from "./chat.ts";

test("a monitor and its lines have cells, /ps lists it, and a failed call shows why", async () => {
  const { terminal } = await readyChat({
    config: 'sandbox_mode = "danger-full-access"',
    replies: [
      callTool("debug", { action: "step_over" }),
      callTool("monitor_start", { command: "sleep 0.3; echo $((6 * 11111)); sleep 600", description: "the log" }),
      say("Watching."),
      say("Saw it."),
    ],
  });
  await terminal.submit("go");
  await terminal.shows(/step over\n +No program is being debugged[^]*Started to watch the log/);
  await terminal.shows(/Monitor the log\n +66666[^]*Saw it/);
  await terminal.submit("/ps");
  await terminal.shows(/Running commands[^]*# monitor:/);
});
