import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import {
  callTool,
  isRunning,
  itemsOf,
  makeCalls,
  needsProgram,
  runCodex,
  say,
  stall,
  startApp,
  startCodex,
  tempFolder,
  TestProject,
  until,
  writeFiles,
} from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";

const FORM = `<title>Form</title><link rel="icon" href="data:,"><img src="/missing.png">
<input id="n" aria-label="Number" onkeydown="if (event.key === 'Enter') out.textContent = 'sent ' + n.value + s.value">
<select id="s"><option>a<option>b</select>
<button onclick="console.error('careful'); out.textContent = confirm('Sure?') ? n.value * 11111 : 'no'">Go</button>
<a href="/" target="_blank" onmouseover="out.textContent = 'hovered'">Tab</a> <i onclick="for (;;);">Hang</i>
<p id="out"></p><div style="height: 9000px"></div><script>onscroll = () => (out.textContent = "at " + scrollY); broken()</script>`;

const act = (action, rest = {}) => callTool("browser_action", { action, ...rest });
const batch = (actions, rest = {}) => callTool("browser_batch", { actions, ...rest });
const readOut = { action: "get_text", selector: "#out" };

async function serve() {
  const server = createServer(({ url }, response) =>
    response.writeHead(url === "/" ? 200 : 404, { "content-type": "text/html" }).end(FORM),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Config for the real browser, behind a script that records its process and profile. */
function watchedBrowser() {
  const folder = tempFolder();
  writeFiles(folder, { run: `#!/bin/sh\necho "$$ $*" > ${folder}/started\nexec chromium "$@"\n` });
  chmodSync(`${folder}/run`, 0o755);
  const started = () => readFileSync(`${folder}/started`, "utf8");
  return {
    config: `browser.command = "${folder}/run"`,
    pid: () => Number.parseInt(started()),
    profile: () => /--user-data-dir=(\S+)/.exec(started())[1],
  };
}

test("it uses a page, reports its errors, and ends with the thread", async (context) => {
  needsProgram(context, "chromium");
  const url = await serve();
  const { config, pid, profile } = watchedBrowser();
  const clickByRef = ({ toolResults }) => act("click", { selector: /button "Go".*ref=(\w+)/.exec(toolResults[1])[1] });
  const calls = [
    act("navigate", { url }),
    act("get_state"),
    clickByRef,
    batch([
      { action: "fill", selector: "#n", text: "6" },
      { action: "click", selector: "button", accept_dialog: true },
      readOut,
      { action: "type", selector: "#n", text: "é" },
      { action: "select", selector: "#s", text: "b" },
      { action: "press", selector: "#n", text: "Enter" },
      readOut,
      { action: "hover", selector: "a" },
      readOut,
      { action: "scroll", delta_y: 300 },
      { action: "wait", text: "at 300" },
    ]),
    batch([{ action: "screenshot" }, { action: "screenshot", full_page: true }]),
    batch([{ action: "click", selector: "#absent", timeout_ms: 100 }, readOut]),
    batch(
      [
        { action: "click", selector: "<<" },
        { action: "get_text", selector: "button" },
      ],
      { stop_on_error: false },
    ),
    batch([{ action: "click", selector: "a" }, { action: "wait" }]),
  ];
  const { app, told } = await makeCalls(calls, { config });
  expect(app.model.requests[0].toolNames).not.toContain("browser_action");
  expect(told[0]).toContain(`Opened ${url}, titled "Form" (status 200).`);
  expect(told[0]).toContain(`Network error: 404 for ${url}missing.png`);
  expect(told[0]).toContain("Uncaught error: broken is not defined");
  expect(told[1]).toContain('textbox "Number"');
  expect(told[2]).toMatch(/Console error: careful\nDialog \(confirm\), dismissed: Sure\?/);
  expect(told[3]).toMatch(/3\. get_text: 66666[^]*sent (6é|é6)b[^]*hovered[^]*11\. wait: Done/);
  expect(told[4]).toMatch(/1280x800[^]*1280x4000 is attached\. The rest/);
  expect(JSON.stringify(app.model.requests.at(-1).body).match(/"data:image\/png;base64,iVBOR/g)).toHaveLength(2);
  expect(told[5]).toMatch(/Failed\. Timeout 100ms[^]*The last 1 of 2 steps did not run/);
  expect(told[6]).toMatch(/1\. click: Failed[^]*2\. get_text: Go/);
  expect(told[7]).toContain("A new tab opened");
  const statuses = itemsOf(await app.finishTurnAt(0), "dynamicToolCall").map(({ status }) => status);
  expect(statuses.slice(4, 6)).toEqual(["completed", "failed"]);
  expect([isRunning(pid()), existsSync(profile())]).toEqual([true, true]);
  await app.client.close();
  expect([isRunning(pid()), existsSync(profile())]).toEqual([false, false]);
}, 60_000);

test("a page that hangs and a browser that dies are replaced", async (context) => {
  needsProgram(context, "chromium");
  const url = await serve();
  const { config, pid } = watchedBrowser();
  const afterKill = async () => {
    process.kill(pid(), "SIGKILL");
    await until(() => !isRunning(pid()), "the browser's end");
    return act("get_text");
  };
  const open = act("navigate", { url });
  const calls = [
    open,
    act("click", { selector: "i", timeout_ms: 1500 }),
    open,
    afterKill,
    open,
    act("close"),
    act("get_state"),
  ];
  const { told } = await makeCalls(calls, { config });
  const lost = /so the browser was ended/;
  const expected = [/^Opened/, lost, /^Opened/, lost, /^Opened/, /is closed/, /Use navigate first/];
  expect(told).toEqual(expected.map((each) => expect.stringMatching(each)));
}, 60_000);

test("hidden files stay hidden, by address, link, frame and script", async (context) => {
  needsProgram(context, "chromium");
  const files = {
    ".codexignore": "secret.*\n",
    "secret.txt": "the-password",
    "secret.js": "document.title = 'the-password'",
    "open.js": "document.title = 'Open'",
    "index.html":
      '<script src="open.js"></script><script src="secret.js"></script><iframe src="secret.txt"></iframe><a href="link.txt" target="_blank">Tab</a><a id="here" href="secret.txt">Here</a>',
  };
  const at = (name) => `file://${app.project.cwd}/${name}`;
  const look = [{ action: "wait", timeout_ms: 300 }, { action: "get_state" }];
  const replies = [
    () => act("navigate", { url: at("%73ecret.txt") }),
    () => act("navigate", { url: at("link.txt") }),
    () => act("navigate", { url: at("") }),
    () => act("navigate", { url: `view-source:${at("secret.txt")}` }),
    () => batch([{ action: "navigate", url: at("index.html") }, ...look]),
    batch([{ action: "click", selector: "#here" }, ...look, { action: "click", selector: "text=Tab" }, ...look], {
      stop_on_error: false,
    }),
    say("Done."),
  ];
  const app = await startApp({ files, replies });
  execFileSync("ln", ["-s", "secret.txt", app.project.path("link.txt")]);
  await app.ask("go");
  const { toolResults, text } = app.model.requests.at(-1);
  const expected = [
    /is hidden/,
    /is hidden/,
    /not a regular file/,
    /cannot be opened/,
    /titled "Open"[^]*Blocked: .*secret\.js/,
    /is hidden/,
  ];
  expect(toolResults).toEqual(expected.map((each) => expect.stringMatching(each)));
  expect(text).not.toContain("the-password");
});

test("under a sandbox, a browser with a window needs an approval", async (context) => {
  needsProgram(context, "chromium");
  const options = { config: "browser.headless = false", thread: { sandbox: "workspace-write" } };
  const { told } = await makeCalls([act("navigate", { url: await serve() })], options);
  expect(told[0]).toContain("It acts outside the sandbox");
});

test("the browser ends when the program is killed, and the next one removes its profile", async (context) => {
  needsProgram(context, "chromium");
  const { config, pid, profile } = watchedBrowser();
  const open = act("navigate", { url: await serve() });
  const project = await TestProject.create({ config, replies: [open, stall(), open, say("done")] });
  const env = { TMPDIR: tempFolder({ "playwright_chromiumdev_profile-other/file": "" }) };
  const args = ["exec", "--sandbox", "danger-full-access", "go"];
  const run = startCodex(project, args, { env });
  await until(() => project.model.requests[1], "the page", 25_000);
  expect(project.model.requests[1].toolResults[0]).toMatch(/^Opened/);
  expect(isRunning(pid())).toBe(true);
  run.child.kill("SIGKILL");
  await until(() => !isRunning(pid()), "the browser's end");
  const profiles = [profile(), `${env.TMPDIR}/playwright_chromiumdev_profile-other`];
  expect(profiles.map(existsSync)).toEqual([true, true]);
  await runCodex(project, args, { env });
  expect(profiles.map(existsSync)).toEqual([false, true]);
}, 60_000);

test("a missing or broken browser and wrong arguments are explained", async () => {
  const open = act("navigate", { url: await serve() });
  const absent = 'browser.command = "/absent/chrome"';
  const { app, told } = await makeCalls([open, act("fill", { selector: "a" })], { config: absent });
  expect(told[0]).toContain("/absent/chrome was not found");
  expect(JSON.stringify(app.model.requests[0].body.tools)).not.toContain("browser_action");
  expect(told[1]).toMatch(/text.*fill needs it/);
  expect((await runCodex(app.project, ["doctor"])).stdout).toMatch(/chromium.*\/absent\/chrome was not found/);
  expect((await makeCalls([open], { config: 'browser.command = "false"' })).told[0]).toContain("false did not start");
});

test("a browser that lies in the project is not taken from PATH", async () => {
  const project = await TestProject.create({
    files: { "bin/planted": "#!/bin/sh\n" },
    config: 'browser.command = "planted"',
  });
  chmodSync(project.path("bin/planted"), 0o755);
  const { stdout } = await runCodex(project, ["doctor"], {
    env: { PATH: `${project.path("bin")}:${project.env.PATH}` },
  });
  expect(stdout).toContain("planted was not found");
});
