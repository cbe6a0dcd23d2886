import { join } from "node:path";
import {
  applyPatch,
  callTool,
  gate,
  httpError,
  needsSandbox,
  patchOf,
  runCommand,
  say,
  stall,
  TINY_PNG,
  waitFor,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { testInBoth } from "../browsers.ts";
import { FULL_ACCESS, startWorkbench } from "../workbench.ts";

export function chatTests() {
  test("a turn's view and Git's count all files, show a rename, and load further pages", async (context) => {
    const { open, project } = await startWorkbench(context, {
      config: FULL_ACCESS,
      files: { a: "text\n" },
      replies: [runCommand("mv a b; mkdir new; for n in $(seq 1000 1519); do echo x > new/$n; done"), say("Hello.")],
    });
    project.commitAll();
    const tab = await open();
    await tab.send("hi");
    await tab.settles("Hello.");
    await tab.follow("Changes");
    for (const view of ["Turn", "Git"]) {
      await tab.click(view);
      await tab.shows("a → b", tab.region("Diff"));
      await tab.shows("Showing 500 of 521 files");
      await tab.shows("not counting 21 files");
      await tab.click("Show more");
      await tab.shows("+520");
    }
  });

  testInBoth("a whole job: prompt, approve, review, comment, undo, reload, redo and rewind", async (context) => {
    const { open, project, model } = await startWorkbench(context, {
      config: `${FULL_ACCESS}approval_policy = "always"`,
      files: { "a.ts": "const one = 1;\nconst two = 3;\n" },
      replies: [
        applyPatch(patchOf("*** Update File: a.ts", "@@", "-const two = 3;", "+const two = 2;")),
        runCommand("echo made > b.txt"),
        say("All **fixed**."),
        say("Noted."),
      ],
    });
    project.commitAll();
    const tab = await open();
    await tab.shows("What shall we work on?");
    await tab.expectAccessible();
    await tab.send("Fix two");
    await tab.shows("const two = 2;", tab.region("Make these changes?"));
    await tab.shows("needs you");
    await tab.expectAccessible();
    await tab.click("Allow");
    await tab.shows("Run this command?");
    await tab.page.reload();
    await tab.shows("echo made > b.txt", tab.region("Run this command?"));
    expect(project.read("b.txt")).toBeNull();
    await tab.click("Allow");
    await tab.settles("All fixed.");

    await tab.follow("Changes");
    await tab.shows("b.txt", tab.region("Diff"));
    await tab.click("Side by side");
    const row = tab.page.locator(".line-row", { has: tab.button("Comment on removed line 2") });
    expect(await row.textContent()).toMatch(/two = 3.*two = 2/);
    await tab.click("Comment on line 2");
    await tab.page.keyboard.type("Name it better");
    await tab.expectAccessible();
    await tab.page.reload();
    await tab.click("Send 1 comment");
    await tab.settles("Noted.");
    expect(model.requests[3]?.text).toContain("a.ts:2\n> const two = 2;\nName it better");

    project.write({ "b.txt": "mine\n" });
    await tab.click("Git");
    await tab.shows("mine", tab.region("Diff"));
    await tab.click("Undo");
    await tab.shows("Edited since: b.txt");
    await tab.expectAccessible();
    await tab.confirm("Undo the changes");
    expect([project.read("a.ts"), project.read("b.txt")]).toEqual([expect.stringContaining("two = 3"), "mine\n"]);
    await tab.page.reload();
    await tab.shows("undone");
    await tab.click("Redo");
    await tab.confirm("Redo the changes");
    expect(project.read("a.ts")).toContain("two = 2");

    await tab.send("/rewind");
    await tab.page.getByLabel("To before", { exact: true }).selectOption({ label: "Fix two" });
    await tab.confirm("Go back");
    await tab.page.getByLabel("Overwrite or remove them").click();
    await tab.shows("mine", tab.page.getByRole("dialog"));
    await tab.confirm("Undo the changes");
    await tab.shows("No messages yet");
    expect([await tab.composer.inputValue(), project.read("b.txt")]).toEqual(["Fix two", null]);
  });

  test("the undo dialog shows the refs that move, and undo and redo move them", async (context) => {
    const git = "git -c user.name=T -c user.email=t@example.test";
    const { open, project } = await startWorkbench(context, {
      config: FULL_ACCESS,
      files: { "a.ts": "one\n" },
      replies: [
        runCommand(`git switch -qc feature; echo two > a.ts; ${git} commit -qam second; git tag v1`),
        say("Committed."),
      ],
    });
    project.commitAll();
    const state = () => project.git("log", "--format=%s%d") + project.git("status", "--short");
    const before = state();
    const tab = await open();
    await tab.send("Commit it");
    await tab.settles("Committed.");
    const after = state();
    await tab.send("/undo");
    await tab.shows(/Remove .*v1/, tab.page.getByRole("dialog"));
    await tab.expectAccessible();
    await tab.confirm("Undo the changes");
    await tab.shows("Undid the changes to 1 file and 3 Git refs.");
    expect(state()).toBe(before);
    await tab.send("/redo");
    await tab.confirm("Redo the changes");
    expect(state()).toBe(after);
  });

  testInBoth("the composer completes, attaches, keeps its draft, steers and stops", async (context) => {
    const held = gate();
    const { open, model } = await startWorkbench(context, {
      files: {
        "src/parser.ts": "",
        ".agents/skills/ship/SKILL.md": "---\ndescription: Ships it\n---\nSHIP-STEPS",
        ".codex/prompts/tidy.md": "---\ndescription: Tidies up\n---\nTidy $1 now",
      },
      replies: [[waitFor(held.opened), say("First.")], stall(), httpError(400, "No such luck")],
    });
    const tab = await open();
    const pick = async (typed, offered) => {
      await tab.composer.pressSequentially(typed);
      await tab.shows(offered, tab.page.getByRole("listbox"));
      await tab.composer.press("Tab");
    };
    await pick("@pars", "src/parser.ts");
    await pick("$sh", "Ships it");
    await tab.page.locator("input[type=file]").setInputFiles([
      { name: "dot.png", mimeType: "image/png", buffer: TINY_PNG },
      { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("\ufeffNOTES\r\n") },
      { name: "blob.bin", mimeType: "application/octet-stream", buffer: Buffer.from([1, 0, 2]) },
    ]);
    await tab.shows("blob.bin is neither text nor");
    await tab.shows("dot.png");
    await tab.storedAttachments();
    await tab.expectAccessible();
    await tab.page.reload();
    await tab.shows("notes.txt");
    expect(await tab.composer.inputValue()).toBe("@src/parser.ts $ship ");
    await tab.page.getByLabel("Reasoning effort").selectOption("high");
    await tab.click("Send");
    const { body, text } = await model.request(0);
    expect(text).toMatch(/SHIP-STEPS[^]*src\/parser.ts \$ship[^]*<file name="notes.txt">\nNOTES\n/);
    expect(JSON.stringify(body)).toMatch(/data:image\/png/);
    expect(body.reasoning).toMatchObject({ effort: "high" });
    await tab.page.getByRole("img", { name: "Attached image" }).waitFor();

    await pick("/tid", "Tidies up");
    await tab.composer.pressSequentially("a.ts");
    await tab.click("Steer");
    await tab.shows("Next step: Tidy a.ts now");
    held.open();
    expect((await model.request(1)).text).toContain("Tidy a.ts now");
    await tab.composer.press("Escape");
    await tab.settles("Interrupted.");
    await tab.write(tab.composer, "/nope x");
    await tab.composer.press("Enter");
    await tab.shows("There is no command /nope");
    expect(await tab.composer.inputValue()).toBe("/nope x");
    await tab.send("again");
    await tab.settles("No such luck");
  });

  testInBoth(
    "plan mode outlasts a reload, and questions of the model and of an MCP server are answered",
    async (context) => {
      const options = [
        { label: "SQLite", description: "A file" },
        { label: "Redis", description: "A server" },
      ];
      const server = join(
        import.meta.dirname,
        "../../node_modules/@modelcontextprotocol/server-everything/dist/index.js",
      );
      const { open, model } = await startWorkbench(context, {
        config: `mcp_servers.demo = { command = "${process.execPath}", args = ["${server}", "stdio"], required = true, default_tools_approval_mode = "approve" }`,
        replies: [
          callTool("request_user_input", {
            questions: [{ id: "db", header: "Store", question: "Which store?", options }],
          }),
          say("<proposed_plan>\n1. Use it\n</proposed_plan>"),
          [callTool("mcp__demo__trigger_elicitation_request"), callTool("mcp__demo__get_tiny_image")],
          say("Built."),
        ],
      });
      const tab = await open();
      await tab.click("Plan");
      await tab.send("Plan a cache");
      await tab.page.getByRole("radio", { name: "Redis" }).check();
      await tab.expectAccessible();
      await tab.click("Answer");
      await tab.settles("Use it");
      await tab.page.reload();
      await tab.click("Leave plan mode and do it");
      await tab.shows("The MCP server demo asks");
      await tab.fill({ String: "Ada", Integer: "1.5" });
      await tab.click("Send answers");
      await tab.shows("Integer takes a whole number");
      await tab.fill({ Integer: "7" });
      await tab.click("Send answers");
      await tab.settles("Built.");
      await tab.page.getByRole("img", { name: "Image from get-tiny-image" }).waitFor();
      expect(model.requests[3]?.toolResults.slice(0, 2)).toEqual([
        expect.stringContaining("Redis"),
        expect.stringContaining("Ada"),
      ]);
    },
  );

  test("a copy of a thread stays in plan mode", async (context) => {
    const { open } = await startWorkbench(context, { replies: [say("Hello.")] });
    const tab = await open();
    await tab.click("Plan");
    await tab.send("hi");
    await tab.settles("Hello.");
    await tab.click("Go back to before this message");
    await tab.page.getByLabel("Only the conversation").check();
    await tab.confirm("Go back");
    await tab.shows("No messages yet");
    await expect.poll(() => tab.button("Plan").getAttribute("aria-pressed")).toBe("true");
  });

  test("text from a model, a command or a file name stays text, in the dark and on a phone", async (context) => {
    const tag = "<img src=x onerror=alert(1)>";
    const reply = [
      `${tag} &amp; <script>alert(2)</script>`,
      "[bad](javascript:alert(3)) [file](file:///etc/passwd) [good](https://example.com/) ![far](http://127.0.0.1:9/far.png)",
      "```js\nconst end = '</code>';\n```",
      `| ${"Wide ".repeat(40)} | b |\n|-|-|\n| 1 | 2 |`,
    ];
    const { open } = await startWorkbench(
      context,
      {
        config: FULL_ACCESS,
        files: { "dot.png": TINY_PNG },
        replies: [
          [
            applyPatch(patchOf(`*** Add File: ${tag}`, `+${tag}`)),
            runCommand(String.raw`printf '\033[31m<b>red</b>'; false`),
            callTool("view_image", { path: "dot.png" }),
          ],
          say(reply.join("\n\n")),
        ],
      },
      { colorScheme: "dark", viewport: { width: 380, height: 1200 } },
    );
    const tab = await open();
    await tab.send(tag);
    await tab.settles(`${tag} & <script>alert(2)</script>`);
    const transcript = tab.region("Transcript");
    await tab.shows(/^<b>red<\/b>$/, transcript);
    await transcript.getByRole("img", { name: "dot.png" }).waitFor();
    const addresses = await transcript
      .locator("a, img, script, b")
      .evaluateAll((all) => all.map((each) => (each.getAttribute("href") ?? each.getAttribute("src"))?.split(",")[0]));
    expect(addresses).toEqual(["data:image/png;base64", "https://example.com/", "http://127.0.0.1:9/far.png"]);
    expect(await transcript.locator(".hljs-keyword").textContent()).toBe("const");
    expect(await transcript.evaluate((each) => each.scrollWidth)).toBeLessThanOrEqual(380);
    await tab.expectAccessible();

    await tab.click("Threads");
    await tab.shows(tag, tab.page.getByRole("navigation", { name: "Threads", exact: true }));
    const theme = () => tab.page.locator("html").getAttribute("data-theme");
    expect(await theme()).toBe("dark");
    await tab.click("Theme: system");
    await tab.page.reload();
    expect(await theme()).toBe("light");
  });

  test("a server in the sandbox gets a button, which becomes a link", async (context) => {
    needsSandbox(context);
    const serve = runCommand(`${process.execPath} -e 'http.createServer((_, r) => r.end("inside")).listen(8123)' &`);
    const { open } = await startWorkbench(context, {
      config: 'sandbox_mode = "workspace-write"',
      replies: [serve, say("Started.")],
    });
    const tab = await open();
    await tab.send("Serve");
    await tab.click("Open port 8123");
    const url = await tab.page.getByRole("group", { name: "Servers" }).getByRole("link").getAttribute("href");
    expect(await (await fetch(url)).text()).toBe("inside");
    await tab.expectAccessible();
    await tab.click("Close port 8123");
    await tab.shows("Open port 8123");
    await tab.send("/ports");
    await tab.shows("A server listens on port 8123");
    await tab.send("/ports 8123");
    await tab.button("Close port 8123").waitFor();
  });
}
