import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileOperands } from "@codex/policy";
import { tempFolder } from "@codex/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { blockedIn } from "../src/commands/blocked.ts";

function setUp(limitsMetadata = false) {
  const root = tempFolder({ "project/a": "", "other/a": "", "keys/a": "" });
  const cwd = join(root, "project");
  const confinement = { writable: [cwd], protected: [], hidden: [join(root, "keys")], network: false };
  const sandbox = { hasOwnLoopback: false, limitsMetadata, listeningPorts: async () => [] };
  const causes = (output, script = "make") => blockedIn({ script, cwd, confinement, output, exitCode: 1 }, sandbox);
  return { root, causes };
}

test.for([
  ["failed to create directory `../other/x`\n\nCaused by:\n  Read-only file system (os error 30)", "write"],
  ["error: Read-only file system", "write"],
  ["Error: EACCES: permission denied, mkdir '../other/x'", "write"],
  ["open ../keys/a: no such file or directory", "hidden"],
  ["ssh: Could not resolve hostname a.test: Temporary failure in name resolution", "direct"],
  ['sudo: The "no new privileges" flag is set, which prevents sudo from running as root.', "privileges"],
  ["sudo: PERM_SUDOERS: setresuid(-1, 1, -1): Invalid argument", "privileges"],
  ["cat: a: Permission denied", undefined],
  ["GET /api/users: permission denied", undefined],
  ["cat: ../keys/missing: No such file or directory", undefined],
  ["The host is allowed, but could not be reached (EAI_AGAIN).", undefined],
])("%j is caused by %s", async ([output, kind]) => {
  expect((await setUp().causes(output))[0]?.kind).toBe(kind);
});

test("a refused chmod in the project is the sandbox's only where it refuses those", async () => {
  const output = "chmod: changing permissions of 'a': Operation not permitted";
  expect([await setUp(true).causes(output), await setUp().causes(output)]).toEqual([[{ kind: "metadata" }], []]);
});

test("a socket or a hidden folder that only the script names is found", async () => {
  const { root, causes } = setUp();
  const path = join(root, "other/sock");
  const server = createServer().listen(path);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  expect(await causes("Couldn't connect to server", `curl --unix-socket ${path} x`)).toEqual([
    { kind: "socket", path },
  ]);
  expect(await causes("", "grep -r x ../keys")).toEqual([{ kind: "hidden", path: join(root, "keys") }]);
});

test("no script or output makes it throw, and a script's operands are absolute", async () => {
  const { causes } = setUp();
  const pieces = [
    "touch ",
    "cd ",
    "../",
    "'",
    '"',
    "~",
    ": ",
    "\0",
    "\n",
    ">",
    "$(",
    "x",
    "Permission denied",
    "EROFS",
  ];
  const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string())).map((parts) => parts.join(""));
  const property = fc.asyncProperty(text, text, async (script, output) => {
    await expect(causes(output, script)).resolves.toBeInstanceOf(Array);
    expect((fileOperands(script, "/p")?.write ?? []).filter((path) => !path.startsWith("/"))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
