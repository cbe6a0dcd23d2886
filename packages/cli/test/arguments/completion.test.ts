import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { CODEX_BIN, needsProgram, runCodex, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

const ASK = {
  bash: 'eval "$(codex completion)"; read -ra COMP_WORDS <<< "$LINE"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _codex; echo "${COMPREPLY[@]}"',
  fish: "codex completion fish | source; complete -C $LINE | cut -f1",
  // Completion runs only in the line editor, so the shell gets a terminal of its own.
  zsh: `zmodload zsh/zpty; zpty inner zsh -f
    zpty -w inner 'autoload compinit; compinit -Du; eval "$(codex completion zsh)"'
    zpty -w inner "$LINE"$'\\t\\C-aprint -r -- \\C-e END-$((1+1))'
    zpty -r inner seen '*END-2*'; print -r -- \${\${seen% END-2*}##* }`,
  // The same holds here. Its start-up file asks the completer, and ends the shell.
  elvish: `echo 'use str; eval (codex completion elvish | slurp)
      $edit:completion:arg-completer[codex] (str:split " " $E:LINE) | to-lines > ~/found; exit' > ~/rc.elv
    script -qc 'elvish -rc ~/rc.elv' /dev/null > /dev/null; cat ~/found`,
  pwsh: `codex completion powershell | Out-String | Invoke-Expression
    (TabExpansion2 $env:LINE $env:LINE.Length).CompletionMatches.CompletionText`,
};

test.for(Object.keys(ASK))("%s completes commands, flags and their values", async (shell, context) => {
  needsProgram(context, shell);
  const project = await TestProject.create();
  symlinkSync(CODEX_BIN, `${project.home}/codex`);
  const complete = (LINE) => {
    const env = { ...project.env, PATH: `${project.home}:${project.env.PATH}`, LINE };
    return spawnSync(shell, ["-c", ASK[shell]], { env, encoding: "utf8", timeout: 20_000 }).stdout.trim();
  };
  expect(complete("codex -m exec unarc")).toBe("unarchive");
  expect(complete("codex e resume --output-l")).toBe("--output-last-message");
  expect(complete("codex exec -s work")).toBe("workspace-write");
});

test("a shell that is not known is named", async () => {
  const run = await runCodex(await TestProject.create(), ["completion", "csh"]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("bash, zsh, fish") });
});
