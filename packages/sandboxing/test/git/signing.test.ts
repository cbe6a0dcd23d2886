import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { beginWritePeriod, keepWritePeriods } from "@codex/config";
import { needsProgram, needsSandbox, tempFolder, until } from "@codex/testkit";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { CommitSigner } from "../../src/index.ts";

beforeEach((context) => {
  needsSandbox(context);
  for (const program of ["gpg", "gpgsm", "ssh-keygen", "ssh-agent"]) needsProgram(context, program);
});

/** A user with a repository, and a shell in which their key folders are empty. */
async function signingUser() {
  const root = tempFolder();
  const [home, project] = [join(root, "home"), join(root, "project")];
  const keyFolders = [join(home, ".ssh"), join(home, ".gnupg")];
  for (const folder of [...keyFolders, project]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const env = {
    PATH: `${project}/bin:${process.env.PATH}`,
    HOME: home,
    CODEX_HOME: join(home, ".codex"),
    SSH_AUTH_SOCK: join(home, ".ssh/agent"),
  };
  const outside = (script) => execFileSync("sh", ["-ec", script], { cwd: project, env, stdio: "pipe" }).toString();
  outside(`git init -q; git config --global user.name Ada; git config --global user.email ada@example.invalid
    git config --global commit.gpgsign true`);
  onTestFinished(() => void outside("gpgconf --kill all"));

  const stateFolder = join(root, "state");
  const confinement = { writable: [project], protected: [join(project, ".git")], hidden: keyFolders, network: false };
  const signer = new CommitSigner({ cwd: project, env });
  signer.distrust({ ...confinement, stateFolder });
  const server = createServer((socket) => signer.accept(socket)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    signer.close();
    server.close();
  });
  const { port } = server.address();
  const settings = await signer.settings();
  const insideEnv = { ...env, ...signer.variables(port), GIT_CONFIG_COUNT: String(settings.length) };
  for (const [index, [key, value]] of settings.entries()) {
    Object.assign(insideEnv, { [`GIT_CONFIG_KEY_${index}`]: key, [`GIT_CONFIG_VALUE_${index}`]: value });
  }
  const hiding = keyFolders.flatMap((folder) => ["--tmpfs", folder, "--remount-ro", folder]);
  const inside = (script) =>
    new Promise((done) => {
      const argv = ["--dev-bind", "/", "/", ...hiding, "bash", "-c", `set -o pipefail; (${script}) 2>&1 | cat`];
      execFile("bwrap", argv, { cwd: project, env: insideEnv }, (error, output) => done({ ok: !error, output }));
    });
  return { home, project, stateFolder, env, outside, inside };
}

const COMMIT = "git commit -q --allow-empty -m one";
const SSH_KEY = `ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/key; git config --global gpg.format ssh
  echo "ada@example.invalid $(cat ~/.ssh/key.pub)" > ~/.ssh/allowed
  git config --global gpg.ssh.allowedSignersFile '~/.ssh/allowed'`;
const SSH_FILE = `${SSH_KEY}; git config --global user.signingkey '~/.ssh/key'`;
const PGP_KEY = "gpg -q --batch --passphrase '' --quick-generate-key 'Ada <ada@example.invalid>' ed25519 sign";

describe("SSH", () => {
  test.for([
    ["a key file", "git config user.signingkey '~/.ssh/key'"],
    ["a public key file and the agent", "git config user.signingkey ~/.ssh/key.pub; rm ~/.ssh/key"],
    ["a key in the config", 'git config user.signingkey "key::$(cat ~/.ssh/key.pub)"; rm ~/.ssh/key'],
    ["a command that names the key", `git config gpg.ssh.defaultKeyCommand "sh -c 'ssh-add -L'"; rm ~/.ssh/key`],
  ])("signs and verifies with %s", async ([, configure]) => {
    const { env, stateFolder, outside, inside } = await signingUser();
    const agent = spawn("ssh-agent", ["-D", "-a", env.SSH_AUTH_SOCK], { stdio: "ignore" });
    onTestFinished(() => void agent.kill());
    await until(() => existsSync(env.SSH_AUTH_SOCK), "the agent");
    outside(`${SSH_KEY}; ssh-add ~/.ssh/key; ${configure}`);

    expect(await inside(`${COMMIT} && git tag -s -m v1 v1 && ls -A ~/.ssh`)).toEqual({ ok: true, output: "" });
    expect(outside("git verify-tag v1; git log --format=%G?")).toBe("G\n");
    expect((await inside("git verify-commit HEAD")).output).toContain('Good "git" signature for ada@example.invalid');
    expect(readdirSync(stateFolder)).toEqual([]);
  });

  test("a revoked key does not verify", async () => {
    const { outside, inside } = await signingUser();
    outside(`${SSH_FILE}; ${COMMIT}; git config --global gpg.ssh.revocationFile ~/.ssh/key.pub`);
    expect((await inside("git verify-commit HEAD")).ok).toBe(false);
  });

  test("another key of the user's is refused, and a key of the project's own signs inside", async () => {
    const { outside, inside } = await signingUser();
    outside(`${SSH_FILE}; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/other`);
    const other = await inside(`${COMMIT} -S$HOME/.ssh/other`);
    expect(other).toEqual({ ok: false, output: expect.stringContaining("only the key in the user's own Git config") });
    expect((await inside(`ssh-keygen -q -t ed25519 -N '' -f own && ${COMMIT} -S$PWD/own`)).ok).toBe(true);
    expect(outside("git log --format=%GF").trim()).toBe(outside("ssh-keygen -lf own").split(" ")[1]);
  });

  test("text that is no commit or tag is refused, and so is a wrong token", async () => {
    const { project, outside, inside } = await signingUser();
    outside(SSH_FILE);
    const { output } = await inside(
      'echo hi > note; "$(git config gpg.ssh.program)" -Y sign -n git -f ~/.ssh/key note',
    );
    expect(output).toContain("only commits and tags are signed");
    expect(existsSync(join(project, "note.sig"))).toBe(false);
    expect((await inside(`CODEX_SIGNER=\${CODEX_SIGNER}0 ${COMMIT}`)).output).toContain("not from this sandbox's Git");
  });

  test("a repository's config that an earlier run could have written names no program", async () => {
    const { home, project, env, outside, inside } = await signingUser();
    outside(`${SSH_FILE}; printf '#!/bin/sh\\ntouch ~/ran\\n' > ~/other; chmod +x ~/other`);
    const endPeriod = keepWritePeriods(env.CODEX_HOME);
    beginWritePeriod(env.CODEX_HOME, [project]);
    outside("sleep 0.05; git config gpg.ssh.program ~/other");
    endPeriod();
    expect([(await inside(COMMIT)).ok, existsSync(join(home, "ran"))]).toEqual([true, false]);
  });

  test("runs the user's own program, and none that the project holds or names", async () => {
    const { home, project, outside, inside } = await signingUser();
    const logging = (path, name) => {
      writeFileSync(path, `#!/bin/sh\necho ${name} >> ${home}/ran\nPATH=/usr/bin:/bin exec ssh-keygen "$@"\n`);
      chmodSync(path, 0o755);
    };
    outside(`${SSH_FILE}; mkdir bin; git config --global gpg.ssh.program ~/wrapper`);
    logging(join(home, "wrapper"), "user");
    logging(join(project, "bin/ssh-keygen"), "project");
    outside("git config include.path ../team; git config -f team gpg.ssh.program $PWD/bin/ssh-keygen");
    expect((await inside(COMMIT)).ok).toBe(true);
    outside("git config --global --unset gpg.ssh.program");
    expect((await inside(COMMIT)).ok).toBe(true);
    expect(readFileSync(join(home, "ran"), "utf8")).toBe("user\n");
  });
});

describe("OpenPGP", () => {
  test.for([
    ["a configured key", "git config --global user.signingkey ada@example.invalid"],
    ["the committer's key", "true"],
  ])("signs and verifies with %s", async ([, configure]) => {
    const { outside, inside } = await signingUser();
    outside(`${PGP_KEY}; ${configure}`);
    expect(await inside(`${COMMIT} && git tag -s -m v1 v1`)).toEqual({ ok: true, output: "" });
    expect(outside("git verify-tag v1; git log --format=%G?")).toBe("G\n");
    expect((await inside("git log --show-signature")).output).toContain('Good signature from "Ada');
  });

  test("says why the user's program failed", async () => {
    const { inside } = await signingUser();
    const { ok, output } = await inside(COMMIT);
    expect(ok).toBe(false);
    expect(output).toMatch(/signing program failed outside the sandbox \(.*No secret key\)/);
  });
});

test("X.509 signs, and says why it does not verify", async () => {
  const { outside, inside } = await signingUser();
  outside(`cd ~/.gnupg; echo disable-crl-checks > gpgsm.conf
    printf 'Key-Type: RSA\\nKey-Length: 2048\\nKey-Usage: sign,cert\\nSerial: random\\nName-DN: CN=Ada\\nName-Email: ada@example.invalid\\n' > request
    echo | gpgsm --batch --pinentry-mode loopback --passphrase-fd 0 --generate-key request > certificate; gpgsm --import certificate
    echo "$(gpgsm --with-colons -K | awk -F: '/^fpr/ { print $10; exit }') S relax" > trustlist.txt; gpgconf --kill all
    git config --global gpg.format x509; git config --global user.signingkey ada@example.invalid`);
  expect(await inside(COMMIT)).toEqual({ ok: true, output: "" });
  expect(outside("git log --format=%G?")).toBe("G\n");
  expect((await inside("git verify-commit HEAD")).output).toContain("an X.509 signature is not checked outside");
});
