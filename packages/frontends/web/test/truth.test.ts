// The page shows what is so: in each tab, after a reload, and after a lost connection or a crash.
import { callTool, gate, httpError, runCommand, say, stall, TestTerminal, waitFor } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { FULL_ACCESS, serve, startWorkbench, Tab } from "./workbench.ts";

vi.setConfig({ testTimeout: 90_000 });

const ASKS = `${FULL_ACCESS}approval_policy = "always"`;
const hashOf = (tab: Tab) => new URL(tab.page.url()).hash;
const rowsOf = (tab: Tab) => tab.page.locator(".transcript-row").allTextContents();
const gone = { state: "detached" } as const;

/** Kills the server, and opens the tab's view on a new one. */
async function crash({ server, project, profile, faults }, tab: Tab) {
  const hash = hashOf(tab);
  await tab.page.close();
  server.run.child.kill("SIGKILL");
  await server.run.ended;
  const { url } = await serve(project, ["--no-open", "--port", server.url.port]);
  const next = new Tab(await profile.newPage());
  await next.page.goto(url.href + hash);
  expect(faults).toEqual([]);
  return next;
}

/** A tab whose connection can be cut. It is cut in place of the first message, either way, that `line.cutsAt` matches. */
async function tabOnLine({ profile, server }) {
  const line = { isUp: true, cut: async () => {}, cutsAt: null as RegExp | null };
  const tab = new Tab(await profile.newPage());
  await tab.page.routeWebSocket(/rpc/, async (socket) => {
    if (!line.isUp) return socket.close();
    const upstream = socket.connectToServer();
    let isCut = false;
    line.cut = async () => {
      [isCut, line.isUp, line.cutsAt] = [true, false, null];
      await socket.close();
      await upstream.close();
    };
    const passTo = (end) => (message) => isCut || (line.cutsAt?.test(message) ? line.cut() : end.send(message));
    socket.onMessage(passTo(upstream));
    upstream.onMessage(passTo(socket));
  });
  await tab.page.goto(server.url.href);
  return { tab, line };
}

test("a running command stays in its place and can be stopped, and after a crash it is cut off", async (context) => {
  const lasting = (cmd) => callTool("exec_command", { cmd, yield_time_ms: 250 });
  const bench = await startWorkbench(context, {
    config: FULL_ACCESS,
    replies: [
      lasting("until [ -e go ]; do sleep 0.05; done; echo tick-$((2+2)); sleep 30; touch x"),
      [say("Waiting."), stall()],
      runCommand("sleep 31 >/dev/null 2>&1 &"),
      say("Left a job."),
      runCommand("echo up-$((1+1)); while [ -e go ]; do sleep 0.1; done"),
    ],
  });
  const tab = await bench.open();
  await tab.send("start");
  await tab.shows("Waiting.");
  await tab.click("Stop");
  await tab.settles("Interrupted.");
  await tab.page.reload();
  await tab.shows("Still running");
  bench.project.write({ go: "" });
  await tab.shows("tick-4");
  expect((await rowsOf(tab)).join("|")).toMatch(/^start\|Running.*tick-4\s*\|Waiting\.\|Interrupted/s);
  await tab.expectAccessible();
  await tab.region("Transcript").getByText("Stop it").click();
  await tab.shows("Stopped");
  await tab.page.getByText("Still running").waitFor(gone);

  await tab.send("a job");
  await tab.settles("Left a job.");
  await tab.click(/^Stop it: sleep 31/);
  await tab.page.getByText("Still running").waitFor(gone);

  await tab.send("again");
  await tab.shows("up-2");
  const next = await crash(bench, tab);
  await next.shows("Cut off");
  expect((await rowsOf(next)).join("|")).toMatch(/^start\|Stopped.*\|Waiting\..*\|again\|Cut offecho up/s);
  expect([await next.button(/^Stop it/).count(), bench.project.read("x")]).toEqual([0, null]);
});

test("other clients see a waiting steer, an undo, a rejected memory and an archive", async (context) => {
  const held = gate();
  const { open, connect, project, server } = await startWorkbench(context, {
    config: FULL_ACCESS,
    replies: [
      [say("Working on it."), waitFor(held.opened), runCommand("echo new > made.txt")],
      say('Made. <memory scope="workspace" key="k">Files get made</memory>'),
    ],
  });
  const first = await open();
  await first.send("make");
  await first.shows("Working on it.");
  const second = await open(hashOf(first));
  await second.shows("Working on it.");
  await first.send("in blue");
  await second.shows("Next step: in blue");
  const threadId = hashOf(first).split("/")[2]!;
  const terminal = new TestTerminal(project, ["resume", threadId, "--remote", server.socketUrl]);
  await terminal.shows("steering: in blue");
  await first.page.reload();
  await first.shows("Next step: in blue");
  held.open();
  await second.settles("Made.");
  expect(await second.page.getByText("Next step").count()).toBe(0);

  // This client acts without a tab, so that no change of focus refreshes the one that watches.
  const app = await connect();
  await second.follow("Memory waits for you");
  await second.shows("Files get made");
  const [memory] = (await app.request("memory/list", { threadId })).data;
  await app.request("memory/reject", { id: memory!.id });
  await second.shows("Nothing is waiting for you.");
  await second.follow("Changes");
  await second.shows("made.txt", second.region("Changes"));
  await app.request("checkpoint/undo", { threadId });
  await second.shows(/undone/i, second.region("Changes"));
  await app.request("thread/archive", { threadId });
  await second.button("Bring it back").waitFor();
  await terminal.shows("Another client archived this thread.");
  expect(await second.composer.count()).toBe(0);
});

test("a lost connection leaves an approval open, and a message is sent once or stays in the composer", async (context) => {
  const bench = await startWorkbench(context, {
    config: ASKS,
    replies: [runCommand("touch made"), say("Made."), say("Second."), say("Third.")],
  });
  const { tab, line } = await tabOnLine(bench);
  const sendIntoCut = async (text: string, cutsAt: RegExp) => {
    line.cutsAt = cutsAt;
    await tab.composer.fill(text);
    await tab.composer.press("Enter");
    await tab.shows("The connection is lost");
  };
  const response = /"result":\{"turn"/;
  await sendIntoCut("one", response);
  line.isUp = true;
  await tab.shows("Run this command?");
  expect(await tab.composer.inputValue()).toBe("");

  line.cutsAt = /"decision"/;
  await tab.click("Allow");
  await tab.shows("Waiting for your answer");
  expect(await rowsOf(tab)).toEqual(["one", "Wants to runtouch made"]);
  line.isUp = true;
  await tab.click("Allow");
  await tab.settles("Made.");

  await sendIntoCut("two", /"turn\/start"/);
  line.isUp = true;
  await tab.shows("The connection to the server was lost.");
  expect(await tab.composer.inputValue()).toBe("two");
  await sendIntoCut("two", response);
  const before = (await rowsOf(tab)).filter((row) => !row.startsWith("Worked"));
  await tab.page.reload();
  line.isUp = true;
  await tab.settles("Second.");
  await expect.poll(() => tab.composer.inputValue()).toBe("");
  expect((await rowsOf(tab)).filter((row) => !row.startsWith("Worked"))).toEqual([...before, "two", "Second."]);
  expect(bench.model.requests).toHaveLength(3);
});

test("a lost connection stops the clock, and a Stop that did not arrive says so", async (context) => {
  const { tab, line } = await tabOnLine(await startWorkbench(context, { replies: [[say("Started."), stall()]] }));
  await tab.send("go");
  await tab.shows("Started.");
  await line.cut();
  await tab.shows("The turn was running when the connection was lost");
  await tab.click("Stop");
  await tab.shows("The turn may still be running");
  line.isUp = true;
  await tab.page.getByRole("img", { name: "Busy" }).waitFor();
  await tab.click("Stop");
  await tab.settles("Interrupted.");
});

test("a turn has one number in every pane, and an agent's command that waits for an answer is not running", async (context) => {
  const turns = [runCommand("touch made"), callTool("spawn_agent", { message: "job-helper" }), callTool("wait_agent")];
  const { open } = await startWorkbench(context, {
    config: ASKS,
    replies: ({ text }) => (text.includes("job-parent") ? (turns.shift() ?? stall()) : runCommand("touch other")),
  });
  const tab = await open();
  await tab.send("!echo no-$((1+1))");
  await tab.settles("no-2");
  await tab.send("job-parent");
  await tab.click("Allow");
  await tab.shows("touch other", tab.region("Run this command?"));
  await tab.follow("Team");
  await tab.click(/^Open /);
  await tab.shows("Wants to run", tab.page.getByRole("dialog"));
  await tab.confirm("Close");
  await tab.click("Stop");

  for (const pane of ["Changes", "Timeline", "Usage"]) {
    await tab.follow(pane);
    await expect.poll(() => tab.region(pane).textContent()).toContain("Turn 2");
  }
});

test("answers, failed edits and empty replies leave rows, and calls have their own times", async (context) => {
  const questions = [{ id: "db", header: "Database", question: "Which database?", options: [{ label: "Postgres" }] }];
  const { open } = await startWorkbench(context, {
    config: FULL_ACCESS,
    files: { "a.txt": "one\n" },
    replies: [
      callTool("request_user_input", { questions }),
      callTool("edit_file", { path: "a.txt", old_text: "absent", new_text: "x" }),
      say(""),
      [runCommand("sleep 0.5"), runCommand("sleep 0.5"), runCommand("sleep 0.5")],
      say("Done."),
      say('<memory key="k">Only this</memory>'),
    ],
  });
  const tab = await open();
  await tab.send("go");
  await tab.page.getByLabel("Postgres").check();
  await tab.click(/^(Answer|Send)/);
  await tab.settles("Done.");
  await tab.send("note it");
  await tab.settles("The model gave no reply.");
  const shown = async () => (await rowsOf(tab)).filter((row) => !/^(Worked|Ran)/.test(row));
  const live = await shown();
  expect(live).toEqual([
    "go",
    "Which database?\n→ Postgres",
    "Could not change a.txt: the text to replace is not in the file.",
    "The model sent an empty reply, so it is asked again.",
    "Done.",
    "note it",
    "The model gave no reply.",
  ]);
  await tab.page.reload();
  await tab.shows("The model gave no reply.");
  await expect.poll(shown).toEqual(live);

  await tab.follow("Timeline");
  const sleeps = tab.page.locator(".timeline-step", { hasText: "sleep 0.5" });
  await sleeps.nth(2).waitFor();
  const bars = await sleeps
    .locator(".track span")
    .evaluateAll((all) => all.map(({ style }) => [parseFloat(style.left), parseFloat(style.width)]));
  // One ran after the other, so no call's time holds another's.
  for (const [index, [left, width]] of bars.entries())
    expect(left + width).toBeLessThanOrEqual((bars[index + 1]?.[0] ?? 100) + 0.01);
  expect(Math.min(...bars.map(([, width]) => width))).toBeGreaterThan(1);
});

test("a goal's prompt and checks are not the user's own", async (context) => {
  const { open } = await startWorkbench(context, { config: FULL_ACCESS, replies: [say("Done.")] });
  const tab = await open();
  await tab.send("/goal Pass");
  await tab.fill({ "Commands that must pass": "true" });
  await tab.confirm("Start");
  await tab.settles("Goal 1 was completed");
  await tab.page.reload();
  await tab.shows("Checked the goal with");
  await tab.shows(/^Goal: Pass$/, tab.page.getByRole("navigation", { name: "Threads", exact: true }));
  await tab.click("Goal: Pass");
  await tab.shows("It is reached when these commands pass");
  expect([await tab.page.locator(".bubble").count(), await tab.page.getByText("You ran").count()]).toEqual([0, 0]);
});

test("a team's graph fits, outlasts a crash, and knows of a failed start, a retry and an undo", async (context) => {
  const wide = ["A", "B", "C"].map((title) => ({
    title,
    description: "x",
    dependencies: ["Root"],
  }));
  const tasks = [{ title: "Root", description: "job-root" }, ...wide];
  const planner = [httpError(400, "No planner today"), say(JSON.stringify({ tasks }))];
  const root = [stall(), runCommand("touch root")];
  const roles = ["planner", "worker", "reviewer"].map((role) => `agents.${role}.model = "${role}"\n`).join("");
  const bench = await startWorkbench(context, {
    config: FULL_ACCESS + roles,
    replies({ body, text }) {
      if (body.model === "planner") return planner.shift();
      if (body.model === "reviewer") return say('{"approved": true}');
      return (text.includes("job-root") && root.shift()) || say("Reported.");
    },
  });
  const tab = await bench.open();
  await tab.send("/team Do all");
  await tab.confirm("Start");
  await tab.follow("Team");
  await tab.shows(/The team did not finish.*No planner today/, tab.region("Team"));
  await tab.page.getByLabel("Permissions").selectOption("Read only");
  await expect.poll(() => tab.page.getByLabel("Permissions").inputValue()).toBe(":read-only");
  await tab.click("Plan again");
  await tab.button("Root failed").waitFor();
  await tab.settles(/The team did not finish.*can only read/);
  expect(await tab.button("Cancel the task").count()).toBe(0);

  const app = await bench.connect();
  const threadId = hashOf(tab).split("/")[2]!;
  await app.request("thread/settings/update", { threadId, sandboxPolicy: { type: "dangerFullAccess" } });
  await app.client.close();
  await tab.click("Try it again");
  await bench.model.request(2);
  const next = await crash(bench, tab);
  await next.shows("It was cut off");
  await next.button("C blocked").waitFor();
  for (const width of [1360, 380]) {
    await next.page.setViewportSize({ width, height: 850 });
    const overflow = () => next.page.locator(".graph-frame").evaluate((frame) => frame.scrollWidth - frame.clientWidth);
    await expect.poll(overflow).toBe(0);
  }
  await next.page.setViewportSize({ width: 1360, height: 850 });
  await next.click("Try it again");
  await next.button("Root done").waitFor();
  await next.settles("4 of 4 tasks done");
  await next.send("/undo");
  await next.confirm("Undo the changes");
  await next.button("Root undone").waitFor();
  expect(bench.project.read("root")).toBe(null);
});
