import {
  applyPatch,
  httpError,
  patchOf,
  type ProjectOptions,
  runCodex,
  runCommand,
  say,
  stall,
  startCodex,
  TestProject,
  think,
  TINY_PNG,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";

type Event = { id: string; msg: Record<string, unknown> };

const text = (words: string) => ({ type: "user_input", items: [{ type: "text", text: words }] });
const escalated = (command: string) =>
  runCommand(command, { sandbox_permissions: "require_escalated", justification: "To write." });

async function startProto(options: ProjectOptions, args = ["--yolo"]) {
  const project = await TestProject.create(options);
  const run = startCodex(project, ["proto", ...args], { input: null });
  const events = () => run.events as Event[];
  return {
    project,
    run,
    events,
    submit: (id: string, op: object) => run.child.stdin.write(`${JSON.stringify({ id, op })}\n`),
    event: (type: string, id: string) =>
      until(() => events().find((each) => each.msg.type === type && each.id === id)?.msg, type),
  };
}

test("a task's events carry its submission's id, and shutdown ends the process", async () => {
  const { project, run, events, submit, event } = await startProto({
    files: { "a.png": TINY_PNG },
    replies: [
      [think("hmm"), runCommand("echo out; exit 3")],
      applyPatch(patchOf("*** Add File: b", "+b")),
      say("done"),
      say("summary"),
    ],
  });
  submit("s1", {
    type: "user_input",
    items: [
      { type: "local_image", path: "a.png" },
      { type: "text", text: "go" },
    ],
  });
  expect(await event("task_complete", "s1")).toMatchObject({ last_agent_message: "done" });
  expect(events()[0]?.msg).toMatchObject({ type: "session_configured", model: "gpt-5.5" });
  expect(
    events()
      .slice(1)
      .map(({ msg }) => msg.type)
      .filter((type) => type !== "token_count")
      .join(" "),
  ).toBe(
    "task_started agent_reasoning exec_command_begin exec_command_end patch_apply_begin patch_apply_end agent_message_delta agent_message task_complete",
  );
  expect(await event("exec_command_end", "s1")).toMatchObject({ aggregated_output: "out\n", exit_code: 3 });
  expect((await event("patch_apply_begin", "s1")).changes).toEqual({
    [project.path("b")]: { type: "add", content: "b\n" },
  });
  expect(await event("token_count", "s1")).toMatchObject({ info: { last_token_usage: { input_tokens: 10 } } });
  expect(JSON.stringify(project.model.requests[0]?.body)).toContain("data:image/png");

  submit("s2", { type: "compact" });
  await event("task_complete", "s2");
  submit("s3", { type: "shutdown" });
  expect((await run.ended).status).toBe(0);
  expect(events().at(-1)).toEqual({ id: "s3", msg: { type: "shutdown_complete" } });
});

test("an approval is answered by the call's id or the task's", async () => {
  const replies = [escalated("touch made"), applyPatch(patchOf("*** Add File: b", "+b")), say("done")];
  const { project, submit, event } = await startProto({ replies }, ["-s", "read-only", "-a", "on-request"]);
  submit("s1", text("go"));
  const { call_id: id } = await event("exec_approval_request", "s1");
  submit("wrong", { type: "patch_approval", id, decision: "approved" });
  await event("error", "wrong");
  submit("s2", { type: "exec_approval", id, decision: "approved" });
  await event("apply_patch_approval_request", "s1");
  submit("s3", { type: "patch_approval", id: "s1", decision: "denied" });
  await event("task_complete", "s1");
  expect([project.read("made"), project.read("b")]).toEqual(["", null]);
});

test("bad lines, an interrupt and a failed request leave the session usable", async () => {
  const { project, run, submit, event } = await startProto({
    replies: [stall(), httpError(400, "no good"), say("fine")],
  });
  run.child.stdin.write("{\n");
  submit("odd", { type: "dance" });
  submit("s1", text("one"));
  await until(() => project.model.requests[0], "the request");
  submit("s2", { type: "interrupt" });
  submit("s3", text("two"));
  await event("turn_aborted", "s1");
  expect((await event("error", "s3")).message).toContain("no good");
  submit("s4", text("three"));
  expect(await event("agent_message", "s4")).toMatchObject({ message: "fine" });
  expect((await event("error", "")).message).toContain("not valid JSON");
  expect((await event("error", "odd")).message).toContain("op.type");
});

test("at the end of the input the task finishes, with its approvals declined", async () => {
  const project = await TestProject.create({ replies: [escalated("touch made"), say("done")] });
  const run = await runCodex(project, ["proto", "-a", "on-request"], {
    input: JSON.stringify({ id: "s1", op: text("go") }),
  });
  expect(run.events.at(-1)).toEqual({ id: "s1", msg: { type: "task_complete", last_agent_message: "done" } });
  expect([run.status, project.read("made")]).toEqual([0, null]);
});
