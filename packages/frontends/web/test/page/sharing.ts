import {
  callTool,
  gate,
  needsProgram,
  needsSandbox,
  runCommand,
  say,
  startSite,
  TestApp,
  TestTerminal,
  waitFor,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { testInBoth } from "../browsers.ts";
import { FULL_ACCESS, serve, startWorkbench, Tab } from "../workbench.ts";

export function sharingTests() {
  test("the page says what it found of another agent's set-up, and titles a thread as the chat does", async (context) => {
    const files = { "CLAUDE.md": "Be brief." };
    const { open } = await startWorkbench(context, { files, trusted: false, replies: [say("Hello.")] });
    const tab = await open();
    await tab.shows("also reads its .codex and .claude settings and its .mcp.json");
    await tab.send("Could you please fix the parser? It fails.");
    await tab.shows("Using your set-up for other agents: CLAUDE.md.");
    await tab.settles("Hello.");
    await tab.shows(/^Fix the parser$/, tab.page.getByRole("navigation", { name: "Threads", exact: true }));
  });

  testInBoth("two tabs and a terminal follow one thread, and the first answer counts", async (context) => {
    const { open, project, server } = await startWorkbench(context, {
      config: `${FULL_ACCESS}approval_policy = "always"`,
      replies: [say("Hello."), runCommand("touch made"), say("It is made.")],
    });
    const first = await open();
    await first.send("hi");
    await first.settles("Hello.");
    const { hash } = new URL(first.page.url());
    const terminal = new TestTerminal(project, ["resume", hash.split("/")[2]!, "--remote", server.socketUrl]);
    const second = await open(hash);
    await terminal.shows(/Hello\.[^]*› Ask/);
    await terminal.submit("make it");
    await Promise.all([first, second, terminal].map((client) => client.shows("Run this command?")));
    await second.click("Allow");
    await Promise.all([first, second, terminal].map((client) => client.shows("It is made.")));
    expect([await first.button("Allow").count(), project.read("made")]).toEqual([0, ""]);
  });

  test("a host is allowed for the project, and removed in the settings", async (context) => {
    needsSandbox(context);
    needsProgram(context, "curl");
    const { host, curl, visits } = await startSite();
    const { open } = await startWorkbench(context, { config: "", replies: [runCommand(curl), say("Fetched.")] });
    const tab = await open();
    await tab.send("fetch");
    await tab.shows(`Allow a connection to ${host}?`);
    await tab.click("Allow for this project");
    await tab.settles("Fetched.");
    await tab.composer.fill("/hosts");
    await tab.composer.press("Enter");
    await tab.click("Remove");
    await tab.shows("No host is saved");
    expect(visits).toHaveLength(1);
  });

  test("two tabs share a draft's attachments, as they do its text", async (context) => {
    const { open, model } = await startWorkbench(context, { replies: [say("Read.")] });
    const [first, second] = [await open(), await open()];
    const attach = (tab, name) =>
      tab.page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from("x") });
    await second.composer.waitFor();
    await attach(first, "one.txt");
    await second.shows("one.txt");
    await attach(second, "two.txt");
    await first.shows("two.txt");
    await first.send("read these");
    expect((await model.request(0)).text).toMatch(/one\.txt[^]*two\.txt/);
    await second.button("Remove two.txt").waitFor({ state: "detached" });
  });

  test("a dropped socket and a restarted server lose nothing", async (context) => {
    const [offline, ended] = [gate(), gate()];
    const plan = callTool("update_plan", { plan: [{ step: "Count to three", status: "in_progress" }] });
    const { open, profile, faults, server, project, connect } = await startWorkbench(context, {
      replies: [plan, [say("One."), waitFor(offline.opened), say("Two."), waitFor(ended.opened), say("Three.")]],
    });
    const line = { isUp: true, cut: () => Promise.resolve() };
    const tab = new Tab(await profile.newPage());
    await tab.page.routeWebSocket(/rpc/, async (socket) => {
      if (!line.isUp) return socket.close();
      const upstream = socket.connectToServer();
      line.cut = () => socket.close().then(() => upstream.close());
    });
    await tab.page.goto(server.url.href);
    await tab.send("count");
    await tab.shows("One.");
    line.isUp = false;
    await line.cut();
    await tab.shows("The connection is lost");
    await tab.composer.fill("my draft");
    await tab.composer.press("Enter");
    await tab.shows("The connection to the server was lost.");
    offline.open();
    line.isUp = true;
    await tab.shows("Two.");
    await tab.page.reload();
    await tab.shows("Count to three");
    ended.open();
    await tab.settles("Three.");
    expect(await tab.region("Transcript").textContent()).toBe("countOne.Two.Three.");
    expect((await (await connect()).request("thread/list", {})).data).toHaveLength(1);

    // Playwright's stand-in for a socket goes on sending while the real one closes, so this tab has none.
    const { hash } = new URL(tab.page.url());
    await tab.page.close();
    const plain = await open(hash);
    await plain.shows("Three.");
    server.run.child.kill("SIGTERM");
    await server.run.ended;
    const { url } = await serve(project, ["--no-open", "--port", server.url.port]);
    await plain.shows("with a new token");
    await plain.page.goto(url.href + hash);
    await plain.shows("Three.");
    expect(await plain.composer.inputValue()).toBe("my draft");
    // The browser itself logs each refused connection.
    faults.splice(
      0,
      Infinity,
      ...faults.filter((fault) => !/^WebSocket connection|^Failed to load resource/.test(fault)),
    );
  });

  test("threads are searched, renamed, archived and reached by keyboard, and a long one is drawn in part", async (context) => {
    const long = Array.from({ length: 200 }, (_, index) => say(`Line ${index}.`));
    const { open, connect } = await startWorkbench(context, { replies: [say("A pelican."), long] });
    const app = await connect();
    await app.ask("Name a bird");
    const tab = await open("#/thread/00000000-0000-7000-8000-000000000000");
    await tab.shows("This thread cannot be opened");
    await app.ask("Say a lot");
    await tab.follow("Say a lot");
    await tab.shows("Line 199.");
    expect(await tab.page.locator(".transcript-row").count()).toBeLessThan(60);
    await tab.page.setViewportSize({ width: 500, height: 400 });
    await tab.page.setViewportSize({ width: 1360, height: 850 });
    await tab.shows("Line 199.");
    expect(await tab.button("Go to the end").count()).toBe(0);
    await tab.region("Transcript").press("Home");
    await tab.shows("Line 0.");
    await tab.click("Go to the end");
    await tab.shows("Line 199.");

    const list = tab.page.getByRole("navigation", { name: "Threads", exact: true });
    await tab.fill({ "Search threads": "pelican" });
    await tab.shows("A pelican.", list);
    await expect.poll(() => list.locator(".thread-title").allTextContents()).toEqual(["Name a bird"]);
    await tab.fill({ "Search threads": "" });
    await tab.page.keyboard.press("Control+k");
    await tab.page.keyboard.type("pelican");
    await tab.shows("Name a bird", tab.page.getByRole("listbox"));
    await tab.expectAccessible();
    await tab.page.keyboard.press("Enter");
    await tab.shows("A pelican.", tab.region("Transcript"));
    await tab.page.keyboard.press("Alt+Shift+Digit2");
    await tab.shows("No changes yet");
    await tab.click("Rename");
    await tab.fill({ Name: "Birds" });
    await tab.confirm("Rename");
    await tab.shows("Birds", list);
    await tab.click("Archive");
    await list.getByText("Birds").waitFor({ state: "detached" });
    await tab.click("Archived threads");
    await tab.follow("Birds");
    await tab.shows("A pelican.", tab.region("Transcript"));
    await tab.expectAccessible();
    await tab.click("Bring it back");
    await tab.composer.waitFor();
    await tab.shows("No thread is archived.");
  });

  test("warnings, and lines about hooks, monitors and goals, keep their places after a reload", async (context) => {
    const hooks = { hooks: { PostToolUse: [{ hooks: [{ type: "command", command: "exit 7" }] }] } };
    const command = "until [ -e go ]; do sleep 0.02; done; echo tick-$((2+2)); while [ -e go ]; do sleep 0.1; done";
    const { open, project } = await startWorkbench(context, {
      config: `${FULL_ACCESS}project_doc_max_bytes = 4\nmisspelt = 1`,
      files: { "AGENTS.md": "Far too long." },
      homeFiles: { "hooks.json": JSON.stringify(hooks) },
      replies: [callTool("monitor_start", { command, description: "clock" }), say("On."), say("Seen."), say("Done.")],
    });
    const tab = await open("#/settings/hooks");
    // Only the rows in view are drawn.
    await tab.page.setViewportSize({ width: 1360, height: 2000 });
    await tab.click("Trust it");
    await tab.button("Trust it").waitFor({ state: "detached" });
    await tab.follow("New thread");
    await tab.send("watch");
    await tab.settles(/^On\.$/);
    project.write({ go: "" });
    await tab.settles("Seen.");
    await tab.send("/goal Pass");
    await tab.fill({ "Commands that must pass": "true" });
    await tab.confirm("Start");
    await tab.settles("Goal 1 was completed");
    const notices = async () =>
      (await tab.page.locator('[data-type="notice"]').allTextContents()).map((text) =>
        text.replace(/^(Worked).*/, "$1"),
      );
    const before = await notices();
    expect(before).toEqual([
      expect.stringContaining("project_doc_max_bytes"),
      expect.stringContaining("PostToolUse hook failed"),
      "Worked",
      "Monitor: clock\ntick-4",
      "Goal 1: round 1 of 10.",
      "Goal 1 was completed after 1 round.",
    ]);
    await tab.page.reload();
    await tab.shows("Goal 1 was completed");
    await tab.shows("misspelt");
    await expect.poll(notices).toEqual(before);
    expect(await tab.region("Transcript").textContent()).toMatch(
      /failed.*On\..*Worked.*tick-4.*Seen\..*round 1.*Done\./s,
    );
  });

  test("a thread that another process has open says so, and opens once it is free", async (context) => {
    const { open, project } = await startWorkbench(context, { replies: [say("Hello.")] });
    const other = await TestApp.open(project);
    const threadId = await other.startThread();
    await other.runTurn(threadId, "hi");
    const tab = await open(`#/thread/${threadId}`);
    await tab.shows("This thread cannot be opened");
    await tab.shows(/another process/);
    await other.client.close();
    await tab.click("Try again");
    await tab.shows("Hello.", tab.region("Transcript"));
  });
}
