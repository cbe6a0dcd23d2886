import { dirname, join } from "node:path";
import { realPath } from "@codex/host";
import { SandboxPolicy } from "@codex/protocol";
import { CODEX_BIN, tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { findCredentials } from "../../src/home/credentials.ts";
import { PathResolver } from "../../src/home/path-resolver.ts";
import { canEdit, canRead, canWrite, isCredential, resolveConfinement } from "../../src/index.ts";

function confine(home, { cwd = join(home, "project"), env = {}, paths = {}, writableRoots = [] } = {}) {
  const policy = SandboxPolicy().parse({ type: "workspaceWrite", writableRoots });
  return resolveConfinement(policy, { cwd, codexHome: join(home, ".codex"), env: { HOME: home, ...env }, paths });
}

test("a tool's own variable moves its credentials, and the usual place stays hidden too", () => {
  const names = [
    "k/a",
    "k/b",
    "gpg/key",
    "docker/config.json",
    ".docker/config.json",
    "xdg/gcloud/a",
    "rust/credentials.toml",
  ];
  const home = tempFolder(Object.fromEntries(names.map((name) => [name, ""])));
  const env = {
    KUBECONFIG: `${home}/k/a:../k/b`,
    GNUPGHOME: "~/gpg",
    DOCKER_CONFIG: `${home}/docker`,
    XDG_CONFIG_HOME: `${home}/xdg`,
    CARGO_HOME: `${home}/rust`,
    CLOUDSDK_CONFIG: home,
  };
  const confinement = confine(home, { env });
  const others = ["k/c", "rust/config.toml", "notes"];
  expect([...names, ...others].filter((name) => canRead(confinement, join(home, name)))).toEqual(others);
});

test("macOS has places of its own", () => {
  const home = tempFolder({
    "Library/Keychains/login.keychain-db": "",
    "Library/Application Support/Google/Chrome/a": "",
  });
  const paths = findCredentials(new PathResolver({ HOME: home }, home), "darwin").map(({ path }) => path);
  expect(paths).toEqual(
    expect.arrayContaining([`${home}/Library/Keychains`, `${home}/Library/Application Support/Google/Chrome`]),
  );
});

test("an approval can open a credential, but neither a store nor what the user denied", () => {
  const home = tempFolder({ ".codex/config.toml": "" });
  const names = [".ssh/id_rsa", ".aws/config", ".codex/auth.json", ".codex/config.toml", ".codex/sessions/a", "notes"];
  const confinement = confine(home, { paths: { deny: [`${home}/.aws`] } });
  expect(names.filter((name) => isCredential(confinement, join(home, name)))).toEqual([".ssh/id_rsa"]);
});

test("with the agent's own folder as the project, its stores stay hidden", () => {
  const home = tempFolder({ ".codex/config.toml": "", ".codex/state_5.sqlite-wal": "" });
  const confinement = confine(home, { cwd: `${home}/.codex` });
  const names = ["config.toml", "auth.json", "state_5.sqlite-wal", "sessions/a", "history.jsonl"];
  expect(names.filter((name) => canRead(confinement, join(home, ".codex", name)))).toEqual(["config.toml"]);
});

test("a folder in PATH is protected with the home folder as the project, and a project's own is not", () => {
  const home = tempFolder();
  const env = { PATH: `${home}/project/.venv/bin:${home}/tools:/usr/bin` };
  expect(canWrite(confine(home, { env, cwd: home }), `${home}/tools/git`)).toBe(false);
  expect(canWrite(confine(home, { env }), `${home}/project/.venv/bin/pytest`)).toBe(true);
});

test("what a start-up file reads is protected, but not what merely looks like it", () => {
  const home = tempFolder({
    ".zshrc": `source ~/project/a; [ -s "$HOME/project/b" ] && \\. "\${HOME}/project/b"
# source ~/project/c
ls .. ~/project/c; resource ~/project/c
venv() { source $PWD/activate; }`,
    "project/a": ". ~/project/d",
  });
  const confinement = confine(home, { env: { ENV: "test", PWD: `${home}/project` } });
  const names = ["a", "b", "c", "d", "activate", "test/a"];
  expect(names.filter((name) => !canWrite(confinement, `${home}/project/${name}`))).toEqual(["a", "b", "d"]);
});

test("an editor's settings can be the project, or be named as writable", () => {
  const home = tempFolder();
  const folder = `${home}/.config/fish`;
  const ways = [{ cwd: home }, { cwd: folder }, { cwd: home, writableRoots: [folder] }];
  expect(ways.map((way) => canWrite(confine(home, way), `${folder}/functions/a.fish`))).toEqual([false, true, true]);
});

test("codex's own bundle, its packages and Node are protected, and other packages are not", () => {
  const root = dirname(dirname(CODEX_BIN));
  const confinement = confine(tempFolder(), { cwd: root, writableRoots: [dirname(realPath(process.execPath))] });
  const paths = [
    CODEX_BIN,
    process.execPath,
    `${root}/node_modules/koffi/index.js`,
    `${root}/node_modules/vitest/a.js`,
  ];
  expect(paths.map((path) => canWrite(confinement, realPath(path)))).toEqual([false, false, false, true]);
});

test("file tools may write a nested .git that was named as writable", () => {
  const home = tempFolder();
  const path = `${home}/project/lib/.git/config`;
  const named = confine(home, { writableRoots: ["lib/.git"] });
  expect([canEdit(confine(home), path), canEdit(named, path)]).toEqual([false, true]);
});
