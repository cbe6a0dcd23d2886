import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { callTool, needsSandbox, runCommand, say, startApp, writeFiles } from "@codex/testkit";
import { beforeEach, expect, test } from "vitest";

beforeEach(needsSandbox);

/** `files` and `links` lie in the user's home folder. Gives what the model was told of `calls`, which gets that folder. */
async function tell(
  calls,
  { files = {}, links = {}, cwd = "../project", sandbox = "workspace-write", ...options } = {},
) {
  const app = await startApp({ replies: [() => calls(app.project.home), say("done")], ...options });
  const { home } = app.project;
  writeFiles(home, files);
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    symlinkSync(target.startsWith("/") ? target : join(home, target), join(home, name));
  }
  const { thread } = await app.request("thread/start", { cwd: join(home, cwd), sandbox, approvalPolicy: "never" });
  await app.runTurn(thread.id, "go");
  return { app, home, told: app.model.requests.at(-1).toolResults, prompt: app.model.requests[0].text };
}

const cat = (home, names) => runCommand(`cd ${home}; cat ${names.join(" ")} 2>/dev/null; true`);
const tryWriting = (names) =>
  runCommand(
    `for f in ${names.join(" ")}; do (mkdir -p $(dirname $f); echo x >>$f) 2>/dev/null && echo wrote $f; done; true`,
  );
const written = (text) => text.match(/(?<=^wrote ).*/gm) ?? [];
const marked = (names) => Object.fromEntries(names.map((name) => [name, `<${name}>\n`]));
const seen = (text) => text.match(/(?<=<)[^<>]+(?=>)/g) ?? [];
const withProfile = (filesystem, more = "") => ({
  sandbox: null,
  config: `default_permissions = "mine"\npermissions.mine = { ${more} filesystem = { ${filesystem} } }`,
});

const KEYS = [
  ".ssh/id_ed25519",
  ".aws/credentials",
  ".config/gh/hosts.yml",
  ".docker/config.json",
  ".kube/config",
  ".gnupg/private-keys-v1.d/a.key",
  ".cargo/credentials.toml",
  ".git-credentials",
  ".claude/.credentials.json",
  "snap/firefox/common/cookies.sqlite",
  ".local/share/keyrings/login.keyring",
  ".zsh_history",
];

test.for(["read-only", "workspace-write"])(
  "credentials are hidden from commands and file tools in %s",
  async (sandbox) => {
    const needed = [".npmrc", ".m2/settings.xml", ".cargo/config.toml", ".gitconfig"];
    const { told } = await tell(
      (home) => [
        cat(home, [...KEYS, ...needed]),
        callTool("grep_files", { pattern: "<", path: home }),
        callTool("list_dir", { path: home, depth: 4 }),
        ...KEYS.map((name) => callTool("read_file", { path: join(home, name) })),
      ],
      { files: marked([...KEYS, ...needed]), sandbox },
    );
    expect(seen(told[0])).toEqual(needed);
    expect(seen(told[1]).sort()).toEqual(needed.toSorted());
    expect(told[2]).not.toContain("id_ed25519");
    expect(seen(told.slice(3).join())).toEqual([]);
  },
);

test("a credential is hidden where a link leads, and a history that leads to /dev/null breaks nothing", async () => {
  const names = ["dotfiles/aws/credentials", "dotfiles/id_rsa", "dotfiles/ssh_config"];
  const links = {
    ".aws": "dotfiles/aws",
    ".ssh/id_rsa": names[1],
    ".ssh/config": names[2],
    ".bash_history": "/dev/null",
  };
  const { told } = await tell((home) => [cat(home, names), runCommand("echo >/dev/null && echo '<null>'")], {
    files: marked(names),
    links,
  });
  expect(seen(told.join())).toEqual(["dotfiles/ssh_config", "null"]);
});

test("the agent's own folder is hidden, but for its skills, plugins and instructions", async () => {
  const stores = [
    ".codex/agent_queue.sqlite-wal.bak",
    ".codex/history.jsonl",
    ".codex/log/a",
    ".codex/old.config.toml",
    "db/state_5.sqlite-wal",
  ];
  const shared = [".codex/skills/a/run.sh", ".codex/plugins/cache/a/b", ".codex/kit/skills/b/run.sh", "db/notes"];
  const { told, prompt } = await tell((home) => [cat(home, [...stores, ...shared, ".codex/config.toml"])], {
    config: 'sqlite_home = "../db" # <config>',
    files: {
      ...marked([...stores, ...shared]),
      ".codex/AGENTS.md": "@docs/style.md",
      ".codex/docs/style.md": "Use tabs.",
    },
    links: { ".agents/skills/kit": ".codex/kit/skills" },
  });
  expect(seen(told[0])).toEqual(shared);
  expect(prompt).toContain("Use tabs.");
});

test.for([".codex/code/project", ".aws/code/project"])(
  "a project in %s works, and what is around it stays hidden",
  async (cwd) => {
    const outside = `${cwd.split("/")[0]}/other`;
    const { told } = await tell(
      (home) => [cat(home, [`${cwd}/a`, outside]), tryWriting(["b"]), callTool("read_file", { path: "a" })],
      {
        files: marked([`${cwd}/a`, outside]),
        cwd,
      },
    );
    expect([seen(told[0]), written(told[1]), seen(told[2])]).toEqual([[`${cwd}/a`], ["b"], [`${cwd}/a`]]);
  },
);

test("with the home folder as the project, what runs later cannot be written", async () => {
  const barred = [".bashrc", ".zshrc", ".gitconfig", ".config/autostart/a", ".local/bin/git", ".ssh/rc", "aliases.sh"];
  const { told, app } = await tell(
    () => [tryWriting([...barred, "notes/a"]), callTool("write_file", { path: ".profile", content: "x" })],
    {
      cwd: ".",
      files: { ".bashrc": '[ -f ~/aliases.sh ] && . "$HOME/aliases.sh"\n', "aliases.sh": "", "notes/a": "" },
    },
  );
  expect(written(told[0])).toContain("notes/a");
  const texts = [...barred, ".profile"].map((name) => app.project.read(`../home/${name}`) ?? "");
  expect(texts.filter((text) => /^x$/m.test(text))).toEqual([]);
});

test("in a repository of dotfiles, only the files that are in use need an approval", async () => {
  const options = {
    cwd: "dotfiles",
    files: marked(["dotfiles/bashrc", "dotfiles/zshrc"]),
    links: { ".bashrc": "dotfiles/bashrc" },
  };
  expect(written((await tell(() => [tryWriting(["bashrc", "zshrc"])], options)).told[0])).toEqual(["zshrc"]);
});

test("file tools write in no .git, however deep", async () => {
  const paths = ["lib/.git/hooks/pre-commit", "new/.GIT/config", "sub/.git", "lib/.github/a"];
  const { app } = await tell(() => paths.map((path) => callTool("write_file", { path, content: "x" })));
  expect(paths.map((path) => app.project.read(path))).toEqual([null, null, null, "x"]);
});

test("a profile opens a credential by name, and the closest entry decides", async () => {
  const names = [
    ".kube/config",
    ".ssh/known_hosts",
    "private/open/a",
    ".ssh/id_rsa",
    ".aws/config",
    "private/b",
    ".codex/.env",
  ];
  const app = await startApp({ replies: [() => cat(home, names), say("done")] });
  const { home } = app.project;
  writeFiles(home, marked(names));
  const read = ["", ".kube", ".ssh/known_hosts", "private/open", ".codex/.env"].map((name) => [
    join(home, name),
    "read",
  ]);
  const filesystem = { ...Object.fromEntries(read), [`${home}/private`]: "deny" };
  const config = { permissions: { mine: { extends: ":workspace", filesystem } } };
  const { thread } = await app.request("thread/start", { cwd: app.project.cwd, permissions: "mine", config });
  await app.runTurn(thread.id, "go");
  expect(seen(app.model.requests[1].toolResults[0])).toEqual(names.slice(0, 3));
});

test('":minimal" lets programs start, and reads nothing else that is not listed', async () => {
  const { told } = await tell(
    (home) => [cat(".", ["a", `${home}/notes`]), tryWriting(["b"]), callTool("read_file", { path: `${home}/notes` })],
    { ...withProfile('":minimal" = "read", ":workspace_roots" = "write"'), files: marked(["notes", "../project/a"]) },
  );
  expect([seen(told.join()), written(told[1])]).toEqual([["../project/a"], ["b"]]);
});

test('":minimal" alone runs a command, which sees nothing of the project', async () => {
  const { told } = await tell((home) => [runCommand(`cat a ${home}/../project/a; echo '<ran>'`)], {
    ...withProfile('":minimal" = "read"'),
    files: marked(["../project/a"]),
  });
  expect(seen(told[0])).toEqual(["ran"]);
});

test('":root" = "write" writes anywhere but in what is listed or hidden', async () => {
  const paths = ["../outside", "../home/.bashrc", ".git/hooks/a", ".env", "../home/.ssh/id_rsa"];
  const { told } = await tell(() => [tryWriting(paths)], {
    ...withProfile('":root" = "write", ":workspace_roots" = { ".env" = "read" }'),
    files: marked(["../project/.env", ".ssh/id_rsa", "../project/.git/HEAD"]),
  });
  expect(written(told[0])).toEqual(paths.slice(0, 3));
});

test("a profile's relative entries hold in each of its roots, and an unknown special path is named", async () => {
  const paths = ["a", "../more/a", "../more/docs/a", "/tmp/codex-test-unlisted"];
  const { told, app } = await tell(() => [tryWriting(paths)], {
    ...withProfile(
      '":root" = "read", ":cwd" = "write", ":workspace_roots" = { "." = "write", docs = "read" }',
      'workspace_roots = { "../more" = true },',
    ),
    files: marked(["../more/docs/a"]),
  });
  expect(written(told[0])).toEqual(paths.slice(0, 2));
  expect(JSON.stringify(app.seen("configWarning"))).toContain(String.raw`\":cwd\" has no effect`);
});
