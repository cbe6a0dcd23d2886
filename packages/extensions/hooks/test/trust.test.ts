import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCodex, startApp } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";

const groups = (commands: string[]) => commands.map((command) => ({ hooks: [{ type: "command", command }] }));

async function withHooks(options = {}) {
  const app = await startApp(options);
  const { cwd, codexHome } = app.project;
  const file = join(codexHome, "hooks.json");
  const write = (...commands: string[]) => writeFileSync(file, JSON.stringify({ hooks: { Stop: groups(commands) } }));
  const list = async () => (await app.request("hooks/list", { cwds: [cwd] })).data[0].hooks;
  const states = async () => (await list()).map((hook) => `${hook.command} ${hook.enabled ? hook.trustStatus : "off"}`);
  const change = ({ key, currentHash }, values) =>
    app.request("hooks/state/write", { cwd, changes: [{ key, currentHash, ...values }] });
  const trust = (hook) => change(hook, { trustedHash: hook.currentHash });
  return { app, file, write, list, states, change, trust, config: join(codexHome, "config.toml") };
}

test("trust that is stored by position follows a hook that moves, and is written back by position", async () => {
  const { file, write, list, states, trust, config } = await withHooks();
  write("guard");
  const [guard] = await list();
  const entry = (position) => `[hooks.state."${file}:stop:${position}:0"]\ntrusted_hash = "${guard.currentHash}"\n`;
  writeFileSync(config, `${readFileSync(config, "utf8")}\n${entry(0)}`);
  expect(await states()).toEqual(["guard trusted"]);
  write("new", "guard");
  expect(await states()).toEqual(["new untrusted", "guard trusted"]);
  await trust((await list())[0]);
  expect(await states()).toEqual(["new trusted", "guard trusted"]);
  expect(readFileSync(config, "utf8")).toContain(entry(1));
});

test("a choice from a list that is out of date reaches the hook that was shown, or none", async () => {
  const { write, list, states, change, trust } = await withHooks();
  write("a", "b");
  const [a, b] = await list();
  await trust(a);
  write("b", "a");
  await change(b, { enabled: false });
  expect(await states()).toEqual(["b off", "a trusted"]);
  write("a", "c");
  await expect(trust(b)).rejects.toThrow("changed or removed meanwhile");
  expect((await states())[0]).toBe("a trusted");
});

test("in any order of moves and choices, a hook runs exactly if it was last trusted", async () => {
  const { write, list, change, trust } = await withHooks();
  const names = ["a", "b", "c"];
  const step = fc.tuple(fc.shuffledSubarray(names, { minLength: 3 }), fc.nat(2), fc.boolean());
  const trusted = new Set<string>();
  for (const [order, index, trusts] of fc.sample(step, { seed: 29, numRuns: 25 })) {
    write(...order);
    const hooks = await list();
    expect(new Set(hooks.filter((hook) => hook.trustStatus === "trusted").map((hook) => hook.command))).toEqual(
      trusted,
    );
    await (trusts ? trust(hooks[index]) : change(hooks[index], { trustedHash: null }));
    trusted[trusts ? "add" : "delete"](order[index]);
  }
});

test("hooks are removed from hooks.json and config.toml, and the others keep their trust", async () => {
  const inToml = (command) => `[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "${command}" # why\n`;
  const { app, write, states, config } = await withHooks({
    provider: inToml("x") + inToml("y"),
    files: { ".codex/config.toml": inToml("theirs") },
  });
  write("a", "b", "c");
  await runCodex(app.project, ["hooks", "trust", "--all"]);
  expect((await runCodex(app.project, ["hooks", "remove", "1", "2", "4"])).status).toBe(0);
  expect(await states()).toEqual(["c trusted", "y trusted", "theirs trusted"]);
  expect(readFileSync(config, "utf8")).toContain(inToml("y"));
  expect((await runCodex(app.project, ["hooks", "remove", "3"])).stderr).toContain("Remove it there, or switch it off");
  write("a", "c");
  expect((await states())[0]).toBe("a untrusted");
});
