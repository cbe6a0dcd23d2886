import { readFileSync } from "node:fs";
import { say, startCodex, TestProject, TestTerminal, until } from "@codex/testkit";
import { describe, expect, test, type TestContext } from "vitest";
import { startWorkbench } from "../workbench.ts";

const CONFIG = `approval_policy = "untrusted"
sandbox_workspace_write = { network_access = true, writable_roots = ["/opt/shared"] }
permissions.guarded = { extends = ":workspace", filesystem = { ":workspace_roots" = { "private" = "deny" } } }
`;
const OPTIONS = { config: CONFIG, replies: () => say("Noted.") };

const CHOICES = {
  "Read only": { key: "1", modeId: "read-only" },
  Workspace: { key: "2", modeId: "auto" },
  "Full access": { key: "3", modeId: "full-access" },
  guarded: { key: "4", modeId: "profile:guarded" },
};
type Label = keyof typeof CHOICES;

const WORKSPACE = { type: "workspace-write", network_access: true, writable_roots: ["/opt/shared"] };
const TABLE: [Label[], { approval_policy: string; sandbox_policy: object }, hidesFiles: boolean][] = [
  [["Read only"], { approval_policy: "untrusted", sandbox_policy: { type: "read-only" } }, false],
  [["Read only", "Workspace"], { approval_policy: "untrusted", sandbox_policy: WORKSPACE }, false],
  [["Full access"], { approval_policy: "never", sandbox_policy: { type: "danger-full-access" } }, false],
  [["Full access", "Workspace"], { approval_policy: "untrusted", sandbox_policy: WORKSPACE }, false],
  [
    ["Full access", "guarded"],
    { approval_policy: "untrusted", sandbox_policy: { type: "workspace-write", network_access: false } },
    true,
  ],
];

/** What the newest thread's last turn ran with, as the server recorded it. */
function rightsIn(project: TestProject) {
  const lines = readFileSync(project.rollouts().sort().at(-1)!, "utf8").trimEnd().split("\n");
  const { payload } = lines.map((line) => JSON.parse(line)).findLast(({ type }) => type === "turn_context");
  return { ...payload, hidesFiles: /"private":"deny"/.test(JSON.stringify(payload)) };
}

const FRONT_ENDS = {
  async chat(labels: Label[]) {
    const project = await TestProject.create(OPTIONS);
    const terminal = new TestTerminal(project, []);
    await terminal.shows(/gpt-5\.5 .*·/);
    for (const label of labels) {
      await terminal.submit("/permissions");
      await terminal.shows("no sandbox and no questions");
      terminal.press(CHOICES[label].key);
      if (label === "Full access") await terminal.shows("unasked?").then(() => terminal.press("y"));
      await terminal.settles(`${label}, from the next turn`);
    }
    await terminal.submit("go");
    await terminal.settles("Noted.");
    return project;
  },

  async page(labels: Label[], context: TestContext) {
    const { project, open } = await startWorkbench(context, OPTIONS);
    const tab = await open();
    await tab.send("first");
    await tab.settles("Noted.");
    const picker = tab.page.getByLabel("Permissions", { exact: true });
    for (const label of labels) {
      await picker.selectOption({ label });
      if (label === "Full access") await tab.confirm("Give full access");
      await expect.poll(() => picker.locator("option:checked").textContent()).toBe(label);
    }
    await tab.send("go");
    await project.model.request(1);
    return project;
  },

  async acp(labels: Label[]) {
    const project = await TestProject.create(OPTIONS);
    const run = startCodex(project, ["acp"], { input: null });
    let lastId = 0;
    const call = async (method: string, params: object) => {
      const id = ++lastId;
      run.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
      const { result, error } = await until(() => run.events.find((each) => each.id === id), method);
      expect(error).toBeUndefined();
      return result as { sessionId?: string };
    };
    await call("initialize", { protocolVersion: 1 });
    const { sessionId } = await call("session/new", { cwd: project.cwd, mcpServers: [] });
    for (const label of labels) await call("session/set_mode", { sessionId, modeId: CHOICES[label].modeId });
    await call("session/prompt", { sessionId, prompt: [{ type: "text", text: "go" }] });
    return project;
  },
};

export function permissionTests() {
  describe("the same choice gives the same rights", () => {
    for (const [name, choose] of Object.entries(FRONT_ENDS))
      for (const [labels, rights, hidesFiles] of TABLE)
        test(`${name}: ${labels.join(", then ")}`, async (context) => {
          expect(rightsIn(await choose(labels, context))).toMatchObject({ ...rights, hidesFiles });
        });
  });

  test("a fork keeps the files hidden that a resumed thread hides", async (context) => {
    const { project, open, connect } = await startWorkbench(context, {
      ...OPTIONS,
      config: CONFIG.replace('":workspace",', '":workspace", network.enabled = true,'),
    });
    const app = await connect();
    const original = (await app.request("thread/start", { cwd: project.cwd, permissions: "guarded" })).thread.id;
    await app.runTurn(original, "first");
    // The config does not give the network, so this copy has the limits of the profile under the id ":workspace".
    const { thread, activePermissionProfile } = await app.request("thread/fork", { threadId: original });
    expect(activePermissionProfile?.id).toBe(":workspace");
    const tab = await open(`#/thread/${thread.id}`);
    await tab.shows("Noted.");
    await tab.click("Go on in a copy");
    await expect.poll(() => tab.page.url()).not.toContain(thread.id);
    await tab.shows("Noted.");
    await tab.send("go");
    await project.model.request(1);
    expect(project.rollouts()).toHaveLength(3);
    expect(rightsIn(project).hidesFiles).toBe(true);
  });
}
