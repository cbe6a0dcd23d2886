import { callTool, runScript, say } from "@codex/testkit";
import { test } from "vitest";
import { readyChat } from "../chat.ts";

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
  await terminal.shows(/step over\n +└ No program is being debugged[^]*Started to watch the log/);
  await terminal.shows(/Monitor the log\n +└ 66666[^]*Saw it/);
  await terminal.submit("/ps");
  await terminal.shows(/Running commands[^]*# monitor:/);
});

test("a script shows its calls, its source and its output, and browser and desktop calls say what they do", async () => {
  const { terminal } = await readyChat({
    config: 'sandbox_mode = "danger-full-access"\ncode_mode.enabled = true\ndesktop = { enabled = true }',
    replies: [
      runScript('const { output } = await tools.exec_command({ cmd: "expr 6 + 1" });\ntext(output * 11111);'),
      callTool("browser_batch", { actions: [{ action: "fill", selector: "#n", text: "6" }, { action: "get_state" }] }),
      callTool("computer_use", { action: "wait", duration_ms: 1 }),
      say("Over."),
    ],
  });
  await terminal.submit("go");
  await terminal.shows(/expr 6 \+ 1[^]*Ran a script\n +└ const.*\n +text.*\n +└ 77777/);
  await terminal.shows(/Browsed fill #n "6", get state[^]*Used the desktop wait[^]*Over/);
});
