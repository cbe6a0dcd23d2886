import { execFile } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  needsProgram,
  runCommand,
  sandboxBackends,
  say,
  TestApp,
  TestProject,
  until,
  useBackend,
} from "@codex/testkit";
import { describe, expect, test, vi } from "vitest";
import { REGISTRY_HOST, startRegistry } from "./registry.ts";

/** Each project prints 42 once its `20` has become `21`. `made` is what an install leaves in the project. */
const TOOLCHAINS = {
  go: {
    program: "go",
    files: () => ({
      "go.mod": "module example.test/project\n\ngo 1.21\n\nrequire example.test/twice v1.0.0\n",
      "main.go": 'package main\n\nimport "example.test/twice"\n\nfunc main() { println(twice.Of(20)) }\n',
    }),
    env: (url) => ({ GOPROXY: url, GOSUMDB: "off", GOFLAGS: "-modcacherw" }),
    source: "main.go",
    install: "go mod tidy",
    offline: "export GOPROXY=off",
    run: "go run .",
    cache: "go",
  },
  rust: {
    program: "cargo",
    files: (url) => ({
      "Cargo.toml": '[package]\nname = "project"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\ntwice = "1"\n',
      "src/main.rs": 'fn main() { println!("{}", twice::of(20)); }\n',
      ".cargo/config.toml": `[source.crates-io]\nreplace-with = "test"\n[source.test]\nregistry = "sparse+${url}/"\n`,
    }),
    env: () => ({ RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(userInfo().homedir, ".rustup") }),
    source: "src/main.rs",
    install: "cargo fetch",
    offline: "cargo fetch --offline",
    run: "cargo run --quiet --offline",
    cache: ".cargo",
  },
  python: {
    program: "python3",
    files: () => ({ "requirements.txt": "twice\n", "main.py": "import twice\nprint(twice.of(20))\n" }),
    env: (url) => ({ PIP_INDEX_URL: url, PIP_TRUSTED_HOST: REGISTRY_HOST }),
    source: "main.py",
    install: "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt",
    run: ".venv/bin/python main.py",
    cache: ".cache/pip",
  },
  node: {
    program: "npm",
    files: () => ({
      "package.json": '{ "private": true, "dependencies": { "twice": "1" } }',
      "main.js": 'console.log(require("twice").of(20));\n',
    }),
    env: (url) => ({ npm_config_registry: url, npm_config_audit: "false", npm_config_update_notifier: "false" }),
    source: "main.js",
    install: "npm install",
    offline: "npm ci --offline",
    run: "node main.js",
    cache: ".npm",
  },
};

const SLOW_MS = 120_000;

async function setUp(name, commands) {
  const toolchain = TOOLCHAINS[name];
  const { url, proxy, visits } = await startRegistry(name);
  const files = {
    ...toolchain.files(url),
    ".gitignore": "node_modules\ntarget\n.venv\n",
    "../home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
  };
  const replies = commands.map((command) => (command ? runCommand(command, { yield_time_ms: SLOW_MS }) : say("Done.")));
  const project = await TestProject.create({ files, replies });
  project.commitAll("first");
  const env = { ...project.env, ...toolchain.env(url), http_proxy: proxy };
  vi.stubEnv("http_proxy", proxy);
  vi.stubEnv("no_proxy", "127.0.0.1");
  const app = await TestApp.open(project, { env });
  const asked = [];
  app.client.respondTo("item/commandExecution/requestApproval", ({ networkApprovalContext }) => {
    asked.push(networkApprovalContext?.host);
    return { decision: "acceptForSession" };
  });
  const inNewThread = async (approvalPolicy) => {
    const { turnId } = await app.startTurn(await app.startThread({ sandbox: "workspace-write", approvalPolicy }), "go");
    await until(() => app.seen("turn/completed").some(({ turn }) => turn.id === turnId), "the turn", SLOW_MS);
    return app.model.requests.at(-1).toolResults;
  };
  return { project, env, visits, asked, inNewThread };
}

describe.each(sandboxBackends())("under %s", (backend) => {
  useBackend(backend);

  test.for(Object.keys(TOOLCHAINS))(
    "a %s project goes from install to commit with one question, and the next thread needs no network",
    { timeout: SLOW_MS },
    async (name, context) => {
      const { program, source, install, offline = "true", run, cache } = TOOLCHAINS[name];
      needsProgram(context, program);
      const fix = `sed -i s/20/21/ ${source} && ${run} && git add -A && git commit -qm fix`;
      const { project, asked, inNewThread } = await setUp(name, [
        `${install} && ${run}`,
        fix,
        null,
        `${offline} && ${run}`,
        null,
      ]);
      expect(await inNewThread("on-request")).toEqual([
        expect.stringMatching(/code 0\n[^]*\n40\n$/),
        expect.stringMatching(/code 0\n[^]*\n42\n$/),
      ]);
      expect([asked, project.git("log", "--format=%s"), project.git("status", "--short")]).toEqual([
        [REGISTRY_HOST],
        "fix\nfirst\n",
        "",
      ]);
      expect(await inNewThread("never")).toEqual([expect.stringMatching(/code 0\n[^]*\n42\n$/)]);
      expect(existsSync(join(project.home, cache))).toBe(false);
    },
  );

  test(
    "dotnet makes, builds and runs a project, with the user's sources and packages",
    { timeout: SLOW_MS },
    async (context) => {
      needsProgram(context, "dotnet");
      const script = `dotnet new console --no-restore -o app && cd app &&
      sed -i 's|</Project>|<ItemGroup><PackageReference Include="twice" Version="1.0.0"/></ItemGroup>&|' app.csproj &&
      dotnet run && dotnet nuget list source`;
      const files = {
        "../home/.nuget/NuGet/NuGet.Config":
          '<configuration><packageSources><add key="mine" value="." /></packageSources></configuration>',
        "../home/.nuget/packages/twice/1.0.0/.nupkg.metadata": '{ "version": 2, "contentHash": "AA==" }',
        "../home/.nuget/packages/twice/1.0.0/twice.nuspec":
          "<package><metadata><id>twice</id><version>1.0.0</version></metadata></package>",
      };
      const project = await TestProject.create({
        files,
        replies: [runCommand(script, { yield_time_ms: SLOW_MS }), say("Done.")],
      });
      const env = { ...project.env, DOTNET_CLI_TELEMETRY_OPTOUT: "1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
      const app = await TestApp.open(project, { env });
      await app.startTurn(await app.startThread({ sandbox: "workspace-write", approvalPolicy: "never" }), "go");
      await until(() => app.seen("turn/completed").length > 0, "the turn", SLOW_MS);
      expect(app.model.requests.at(-1).toolResults).toEqual([
        expect.stringMatching(/code 0\n[^]*Hello, World![^]*mine/),
      ]);
      expect(existsSync(join(project.home, ".dotnet"))).toBe(false);
    },
  );

  test.for(["go", "rust", "node"])(
    "what the user has downloaded for %s is found offline, and their cache stays as it was",
    { timeout: SLOW_MS },
    async (name, context) => {
      const { program, install, offline, run, cache } = TOOLCHAINS[name];
      needsProgram(context, program);
      const spoil = `find ~/${cache} -type f -delete 2>/dev/null; touch ~/${cache}/planted`;
      const { project, env, visits, inNewThread } = await setUp(name, [`${offline} && ${run}`, spoil, null]);
      await promisify(execFile)("sh", ["-c", install], { cwd: project.cwd, env });
      rmSync(project.path("node_modules"), { recursive: true, force: true });
      const listing = () => readdirSync(join(project.home, cache), { recursive: true });
      const before = { listing: listing(), visits: visits.length };
      expect((await inNewThread("never"))[0]).toMatch(/code 0\n[^]*\n40\n$/);
      expect({ listing: listing(), visits: visits.length }).toEqual(before);
    },
  );
});
