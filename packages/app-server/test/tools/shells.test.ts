import { execFileSync } from "node:child_process";
import { needsProgram, runCommand, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const pathOf = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

async function outputs(calls, { profile = {}, env }) {
  const files = Object.fromEntries(Object.entries(profile).map(([name, text]) => [`../home/${name}`, text]));
  const app = await startApp({ files: { ...files, "a.py": "heron\n" }, env, replies: [calls, say("done")] });
  await app.ask("go");
  return app.model.requests.at(-1).toolResults.map((text) => text.split("Output:\n")[1].trim());
}

test("a variable given for the run beats the profile's, and lists of folders merge", async () => {
  const profile = {
    ".profile":
      "export CLOUD=production EMPTY=full OWN=mine MY_PATH=/lib:$MY_PATH PATH=/nvm/18:/usr/bin:/bin:/games; unset KEPT",
  };
  const env = {
    CLOUD: "staging",
    EMPTY: "",
    KEPT: "yes",
    MY_PATH: "/given",
    PATH: "/usr/local/bin:/nvm/22:/usr/bin:/bin",
  };
  const [variables, path] = await outputs(
    [runCommand("echo $CLOUD,$EMPTY,$OWN,$KEPT,$MY_PATH"), runCommand("echo $PATH")],
    { profile, env },
  );
  expect(variables).toBe("staging,,mine,yes,/given:/lib");
  expect(path).toMatch(/^\/usr\/local\/bin:\/nvm\/22:\/nvm\/18:\/usr\/bin:\/bin:\/games/);
});

test.for([
  ["zsh", { ".zshrc": "export OWN=mine" }],
  ["fish", { ".config/fish/config.fish": "set -gx OWN mine" }],
  ["tcsh", { ".tcshrc": "setenv OWN mine" }],
  ["dash", { ".profile": "export OWN=mine" }],
])("under %s, commands are bash's and have the profile's variables", async ([shell, profile], context) => {
  needsProgram(context, shell);
  const cases = {
    "echo $OWN": "mine",
    "grep -r heron --include=*.py .": "./a.py:heron",
    "echo === # a comment": "===",
    'words="a b"; for each in $words; do echo "<$each>"; done': "<a>\n<b>",
    "status=1; path=/x; ls a.py": "a.py",
    'read -ra list <<< "a B"; echo ${list[0]} ${list[1],,} ${#list[@]}': "a b 2",
  };
  const calls = Object.keys(cases).map((command) => runCommand(command));
  expect(await outputs(calls, { profile, env: { SHELL: pathOf(shell) } })).toEqual(Object.values(cases));
});

test("a command that asks for zsh gets it, and goes on past a pattern with no match", async (context) => {
  needsProgram(context, "zsh");
  const call = runCommand("echo === *.none ${ZSH_VERSION:+zsh}", { shell: pathOf("zsh") });
  expect(await outputs([call], { env: { SHELL: pathOf("zsh") } })).toEqual(["=== *.none zsh"]);
});
