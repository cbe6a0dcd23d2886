import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import {
  callTool,
  makeCalls,
  needs,
  needsProgram,
  needsSandbox,
  runCodex,
  say,
  stall,
  startApp,
  tempFolder,
  TestProject,
  until,
} from "@codex/testkit";
import fc from "fast-check";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { parseChord } from "../src/keys.ts";
import { mapPoint, viewOf } from "../src/scale.ts";

const use = (action, rest = {}) => callTool("computer_use", { action, ...rest });

function start(program, args, options) {
  const child = spawn(program, args, options);
  onTestFinished(() => void child.kill());
  return child;
}

/** A display of the test's own, twice as large as a screenshot. */
async function startDisplay(context) {
  for (const program of ["Xvfb", "xdotool", "scrot", "xterm", "xev"]) needsProgram(context, program);
  const server = start("Xvfb", ["-displayfd", "1", "-screen", "0", "2560x1600x24", "-nolisten", "tcp", "-noreset"]);
  const display = `:${String(await once(server.stdout, "data")).trim()}`;
  const env = { PATH: process.env.PATH, DISPLAY: display, LANG: "C.UTF-8" };
  const open = (title, program, args) => {
    const child = start(program, args, { env });
    execFileSync("xdotool", ["search", "--sync", "--onlyvisible", "--name", title], { env, timeout: 15_000 });
    return child;
  };
  return { open, config: `desktop = { enabled = true, display = "${display}" }` };
}

test("a window is seen, clicked and typed into", async (context) => {
  const { open, config } = await startDisplay(context);
  const typed = `${tempFolder()}/typed`;
  open("Notes", "xterm", [
    "-T",
    "Notes",
    "-bg",
    "#ff0000",
    "-geometry",
    "80x24+2000+1000",
    "-e",
    "sh",
    "-c",
    `cat > ${typed}`,
  ]);
  const calls = [
    use("screenshot"),
    use("screen_size"),
    use("mouse_click", { x: 1050, y: 550 }),
    use("cursor_position"),
    use("type", { text: "wrong" }),
    use("key", { key: "Ctrl+U" }),
    use("type", { text: "--help $(id) é\r\nb" }),
    use("key", { key: "+" }),
    use("key", { key: "enter" }),
    use("wait", { duration_ms: 10 }),
    use("mouse_move", { x: 1280, y: 0 }),
    use("key", { key: "windowkill" }),
    use("mouse_click", { x: 5 }),
  ];
  const { app, told } = await makeCalls(calls, { config });
  await until(() => readFileSync(typed, "utf8").includes("+"), "the text");
  expect(readFileSync(typed, "utf8")).toBe("--help $(id) é\nb+\n");
  expect(told[1]).toMatch(/^1280x800 .* 2560x1600/);
  expect(told[3]).toContain("1050,550");
  expect(told.slice(-3).join("\n")).toMatch(/off the screen[^]*is not a key[^]*y.*mouse_click needs it/);
  const [, base64] = /data:image\/png;base64,([^"]+)/.exec(JSON.stringify(app.model.requests[1].body));
  const { width, height, data } = PNG.sync.read(Buffer.from(base64, "base64"));
  const colourAt = (x, y) => data.toString("hex", (y * width + x) * 4, (y * width + x) * 4 + 3);
  expect([width, height, colourAt(1050, 550), colourAt(990, 550)]).toEqual([1280, 800, "ff0000", "000000"]);
});

test("an interrupt in the middle of a drag does not leave the button held", async (context) => {
  const { open, config } = await startDisplay(context);
  const { stdout } = open("Events", "xev", ["-name", "Events", "-geometry", "900x900+0+0", "-event", "button"]);
  let log = "";
  stdout.on("data", (chunk) => (log += chunk));
  const app = await startApp({ config, replies: [use("mouse_drag", { x: 10, y: 10, to_x: 200, to_y: 300 }), stall()] });
  const turn = await app.startTurn(await app.startThread(), "go");
  await until(() => log.includes("ButtonPress"), "the press");
  await app.request("turn/interrupt", turn);
  await app.finish(turn);
  await expect.poll(() => log).toContain("ButtonRelease");
});

test("clicks, drags and the wheel arrive at the screen's own coordinates", async (context) => {
  const { open, config } = await startDisplay(context);
  let log = "";
  open("Events", "xev", ["-name", "Events", "-geometry", "900x900+0+0", "-event", "button"]).stdout.on(
    "data",
    (chunk) => (log += chunk),
  );
  const calls = [
    use("mouse_click", { x: 100, y: 50, button: "right", count: 2 }),
    use("mouse_drag", { x: 10, y: 10, to_x: 200, to_y: 300 }),
    use("scroll", { direction: "down", count: 1 }),
  ];
  await makeCalls(calls, { config });
  const events = () =>
    [...log.matchAll(/Button(\w+) event[^]*?root:\((.*?)\)[^]*?button (\d)/g)].map((match) => match.slice(1).join(" "));
  await until(() => events().length === 8, "the events");
  const click = ["Press 201,101 3", "Release 201,101 3"];
  expect(events()).toEqual([
    ...click,
    ...click,
    "Press 21,21 1",
    "Release 401,601 1",
    "Press 401,601 5",
    "Release 401,601 5",
  ]);
});

test("it needs full access or an approval, and works in the built program", async (context) => {
  needsSandbox(context);
  const { config } = await startDisplay(context);
  const project = await TestProject.create({
    config,
    replies: [use("screenshot"), say("No."), use("screenshot"), say("Yes.")],
  });
  for (const mode of ["workspace-write", "danger-full-access"])
    await runCodex(project, ["exec", "--sandbox", mode, "go"]);
  expect(project.model.requests[1].toolResults[0]).toContain("It acts outside the sandbox");
  expect(project.model.requests[3].toolResults[0]).toContain("1280x800 is attached");
});

test("it is off until enabled, and says what it lacks", async () => {
  const told = async (options) => (await makeCalls([use("screenshot")], options)).told[0];
  expect(await told({})).toContain("There is no tool named computer_use");
  const bare = `desktop = { enabled = true, display = "unused" }\nshell_environment_policy.set.PATH = "${tempFolder()}"`;
  expect(await told({ config: bare })).toContain("apt install xdotool scrot");
});

test("a Wayland desktop is refused by name", async (context) => {
  needs(context, process.platform === "linux", "Linux");
  const options = { config: "desktop.enabled = true", env: { WAYLAND_DISPLAY: "unused" } };
  expect((await makeCalls([use("screenshot")], options)).told[0]).toContain("Wayland");
});

test("a point comes back from any screen as it went", () => {
  const side = fc.integer({ min: 1, max: 8000 });
  const property = fc.property(side, side, fc.nat(), fc.nat(), (width, height, x, y) => {
    const size = { width, height };
    const view = viewOf(size);
    const point = { x: x % view.width, y: y % view.height };
    expect(view.width <= 1280 && view.height <= 800).toBe(true);
    expect(mapPoint(mapPoint(point, view, size), size, view)).toEqual(point);
  });
  fc.assert(property, { seed: 1 });
});

test("a chord reads the same in any case and spacing", () => {
  const modifiers = fc.subarray(["ctrl", "alt", "shift", "super"], { minLength: 1 });
  const property = fc.property(modifiers, fc.constantFrom("a", "+", "f5", "page_up"), (held, key) => {
    const chord = parseChord([...held, key].join("+"));
    expect(chord.modifiers).toEqual(held);
    expect(parseChord([...held, key].join(" + ").toUpperCase())).toEqual(chord);
  });
  fc.assert(property, { seed: 1 });
});

test("letters that the keyboard lacks reach a busy program, with their case", async (context) => {
  const { open, config } = await startDisplay(context);
  const typed = `${tempFolder()}/typed`;
  const terminal = open("Notes", "xterm", [
    "-T",
    "Notes",
    "-geometry",
    "80x24+0+0",
    "-e",
    "sh",
    "-c",
    `cat > ${typed}`,
  ]);
  const stutter = `while kill -STOP ${terminal.pid}; do sleep 0.02; kill -CONT ${terminal.pid}; sleep 0.005; done`;
  const stutterer = start("sh", ["-c", stutter], {});
  const text = "École à Łódź, 日本 😀\n";
  try {
    await makeCalls([use("mouse_click", { x: 50, y: 50 }), use("type", { text })], { config });
  } finally {
    stutterer.kill();
    await once(stutterer, "exit");
    terminal.kill("SIGCONT");
  }
  await until(() => readFileSync(typed, "utf8").includes("\n"), "the text");
  expect(readFileSync(typed, "utf8")).toBe(text);
});
