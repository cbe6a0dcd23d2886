import { execFileSync } from "node:child_process";
import { needsProgram, needsSandbox, runCodex, runCommand, sandboxBackends, say, TestProject } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";

const SET_UPS = {
  ssh: `mkdir -m 700 ~/.ssh; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/key
    echo "ada@example.invalid $(cat ~/.ssh/key.pub)" > ~/.ssh/allowed; git config --global gpg.ssh.allowedSignersFile ~/.ssh/allowed
    git config gpg.format ssh; git config user.signingkey ~/.ssh/key`,
  openpgp: "gpg -q --batch --passphrase '' --quick-generate-key 'Ada <ada@example.invalid>' ed25519 sign",
};

describe.for(sandboxBackends({ withRuntime: true }))("under %s", (backend) => {
  test.for(Object.keys(SET_UPS))(
    "a commit is signed with %s, and the key stays out of reach",
    async (format, context) => {
      if (backend === "bubblewrap") needsSandbox(context);
      for (const program of ["gpg", "ssh-keygen"]) needsProgram(context, program);
      const calls = [
        "echo a > a; git add a && git commit -qm one && git log --format=%G?",
        "cat ~/.ssh/key; gpg --batch --export-secret-keys --armor",
      ];
      const project = await TestProject.create({
        replies: [...calls.map((cmd) => runCommand(cmd, { yield_time_ms: 25_000 })), say("Done.")],
      });
      const outside = (script) =>
        execFileSync("sh", ["-ec", script], { cwd: project.cwd, env: project.env, stdio: "pipe" }).toString();
      outside(`git config --global user.name Ada; git config --global user.email ada@example.invalid
      git config --global commit.gpgsign true; ${SET_UPS[format]}`);
      onTestFinished(() => void outside("gpgconf --kill all"));

      await runCodex(project, ["exec", "--sandbox", "workspace-write", "go"], {
        env: { CODEX_SANDBOX_BACKEND: backend },
      });
      const [committed, peeked] = project.model.requests.at(-1)!.toolResults;
      expect(committed).toMatch(/code 0\nOutput:\nG\n$/);
      expect(outside("git log --format='%s %G?'")).toBe("one G\n");
      expect(peeked).not.toContain("PRIVATE KEY");
    },
  );
});
