import { chmodSync } from "node:fs";
import { isRunning, KEY, runCommand, say, stall, until } from "@codex/testkit";
import { expect, test } from "vitest";
import { lastMessage, openChat, readyChat, stable } from "../chat.ts";

const replies = (_: unknown, index: number) => say(`reply-${index}`);
const CONFIG = "../home/.codex/config.toml";

test("/model, /permissions and /theme take effect, and the lasting ones are saved", async () => {
  const { terminal, model, project } = await readyChat({ replies });
  await terminal.submit("/model");
  await terminal.shows("gpt-5.5 (current)");
  expect(stable(terminal.screen)).toMatchSnapshot();
  terminal.press(KEY.enter);
  await terminal.shows("Reasoning effort");
  terminal.press(KEY.down, KEY.enter);
  await terminal.settles("with high effort");
  await terminal.submit("/permissions");
  await terminal.shows("Full access");
  expect(stable(terminal.screen)).toMatchSnapshot();
  terminal.press("1");
  await terminal.shows(/gpt-5\.5 high .*read-only/);
  await terminal.submit("/theme");
  await terminal.shows("+ retries = 3");
  terminal.press("3");
  await terminal.settles("Read only");
  await terminal.submit("go");
  expect((await model.request(0)).body.reasoning).toEqual({ effort: "high" });
  expect(project.read(CONFIG)).toMatch(/model_reasoning_effort = "high"[^]*theme = "light"/);
});

test("a read-only config file does not stop a change", async () => {
  const { terminal, project } = await readyChat();
  await terminal.submit("/model a b c");
  await terminal.shows("nothing more");
  chmodSync(project.path(CONFIG), 0o400);
  await terminal.submit("/model other");
  await terminal.shows(/not saved[^]*other · /);
});

test("/status, /context, and a command that does not exist", async () => {
  const { terminal } = await openChat({ replies, args: ["go"], files: { "AGENTS.md": "Rule." }, rows: 60 });
  await terminal.settles("reply-0");
  await terminal.submit("/status");
  await terminal.settles("Context");
  await terminal.submit("/context");
  await terminal.settles("Compacts at");
  await terminal.submit("/nothing here");
  await terminal.settles("There is no command");
  // The estimates move with every word of the prompt and with the length of the folder's name.
  expect(
    stable(terminal.history).replace(/Context: about[^]*?(?=  Compacts)/, (rows) =>
      rows.replaceAll(/[ \d,■]+$|[\d,]+ /gm, ""),
    ),
  ).toMatchSnapshot();
});

test("/rename, /new, /resume, /fork and /compact move between threads", async () => {
  const { terminal, model, project } = await openChat({ replies, args: ["first words"] });
  await terminal.settles("reply-0");
  const steps = [
    ["/rename Mine", "is named"],
    ["/new", "This is a new thread"],
    ["other words", "reply-1"],
    ["/resume Mine", "reply-1\n\n› first words"],
    ["/fork", "This is a copy"],
    ["/compact", "Compacted"],
    ["last words", "reply-3"],
  ];
  for (const [line, outcome] of steps) {
    await terminal.submit(line!);
    await terminal.settles(outcome!);
  }
  expect(model.requests[1]?.text).not.toContain("first words");
  expect([model.requests[3]?.text.match(/(first|other|last) words|reply-\d/g), project.rollouts().length]).toEqual([
    ["first words", "reply-2", "last words"],
    3,
  ]);
});

test("/diff pages the changes, and /review reviews a chosen commit", async () => {
  const { terminal, project, model } = await readyChat({
    replies: [say("Looks right.")],
    files: { a: "old\n", gone: "bye\n" },
  });
  project.commitAll("The subject");
  project.git("rm", "--quiet", "gone");
  project.write({ a: "new\n", fresh: "hello\n" });
  await terminal.submit("/diff");
  await terminal.shows("Uncommitted changes");
  expect(terminal.screen).toMatchSnapshot();
  terminal.press("q");
  await terminal.submit("/review");
  await terminal.shows("What should be reviewed?");
  terminal.press("3");
  await terminal.shows("The subject");
  terminal.press(KEY.enter);
  await terminal.settles("Looks right.");
  expect(lastMessage(model.requests[0]!)).toContain(project.git("rev-parse", "HEAD").trim());
});

test("/init asks for AGENTS.md; /copy and /export give the answer; /export overwrites nothing", async () => {
  const { terminal, project, model } = await readyChat({ replies: [say("The **answer**.")], env: { SSH_TTY: "1" } });
  await terminal.submit("/init");
  await terminal.settles("The answer.");
  await terminal.submit("/copy");
  await terminal.shows("clipboard");
  for (const outcome of ["Saved to", "Cannot write"]) {
    await terminal.submit("/export notes.md");
    await terminal.settles(outcome);
  }
  await terminal.submit("/export ~/notes.md");
  await terminal.settles("home/notes.md");
  expect(project.read("../home/notes.md")).toBe(project.read("notes.md"));
  expect(lastMessage(model.requests[0]!)).toContain("AGENTS.md");
  expect(terminal.output).toContain(`]52;c;${btoa("The **answer**.")}`);
  expect(project.read("notes.md")).toMatch(/## You[^]*## Codex\n\nThe \*\*answer\*\*\.\n$/);
});

test("! runs the user's command, /ps lists the model's, and /stop ends them", async () => {
  const serve = runCommand("echo $$ > pid; exec sleep 600", { yield_time_ms: 250 });
  const { terminal, project } = await openChat({ replies: [serve, say("Started.")], args: ["--yolo", "go"] });
  await terminal.settles("Still running");
  await terminal.submit("!echo mine-$((1+1))");
  await terminal.settles("mine-2");
  await terminal.submit("/ps");
  await terminal.shows(/Running commands\n.*sleep 600/);
  const pid = await until(() => project.read("pid"), "the command");
  await terminal.submit("/stop");
  await terminal.settles("No command is running");
  expect(isRunning(pid)).toBe(false);
});

test("a command that needs an idle thread says so, and the status line is the user's own", async () => {
  const config = `tui.status_line_command = "grep -o '\\"model\\":[^,]*'"`;
  const { terminal } = await openChat({ replies: [stall()], args: ["go"], config });
  await terminal.shows(/interrupts[^]*"model":"gpt-5\.5"/);
  await terminal.submit("/fork");
  await terminal.shows(/has to wait[^]*› \/fork/);
});

test.for([
  { form: "file", file: "work.config.toml", config: "", saved: /^model = "other"/ },
  { form: "table", file: "config.toml", config: 'profiles.work.model = "gpt-5.5"', saved: /work\.model = "other"/ },
])(
  "/model saves to the profile in use, as a $form, and leaves the default alone",
  async ({ form, file, config, saved }) => {
    const files = form === "file" ? { "../home/.codex/work.config.toml": 'model = "gpt-5.5"\n' } : {};
    const { terminal, project } = await readyChat({ files, config, args: ["-p", "work"] });
    await terminal.submit("/model other");
    await terminal.shows("in new threads");
    expect(project.read(`../home/.codex/${file}`)).toMatch(saved);
    expect(project.read("../home/.codex/config.toml")).not.toMatch(/^model = "other"/m);
  },
);

test("/diff counts all files, shows a rename, and goes on past the first page", async () => {
  const many = Array.from({ length: 520 }, (_, n) => [`new/${1000 + n}`, "x\n"]);
  const { terminal, project } = await readyChat({ files: { a: "text\n" } });
  project.commitAll();
  project.git("mv", "a", "b");
  project.write(Object.fromEntries(many));
  await terminal.submit("/diff");
  await terminal.shows(/Renamed a → b\n[^]*Uncommitted changes in 521 files/);
  terminal.press("G");
  await terminal.shows("new/1498");
  await until(() => (terminal.press("G"), terminal.screen.includes("new/1519")), "the last file");
});
