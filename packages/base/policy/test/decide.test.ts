import type { AskForApproval } from "@codex/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decide, onlyReads, type AccessRequest } from "../src/index.ts";
import { policyContextOf } from "./bounds.ts";

const workspace = { writable: ["/p", "/p/.git/granted"], protected: ["/p/.git"], hidden: ["/p/.env"], network: false };
const readOnly = { ...workspace, writable: [] };

const granular = (sandbox_approval): AskForApproval => ({
  granular: { sandbox_approval, rules: true, mcp_elicitations: true, skill_approval: true, request_permissions: true },
});
const read = (...paths): AccessRequest => ({ kind: "read", paths });
const write = (...paths): AccessRequest => ({ kind: "write", paths });
const command = (escalate): AccessRequest => ({
  kind: "command",
  script: "make",
  cwd: "/p",
  escalate,
  justification: "to install",
});

function outcome(request, approvalPolicy, confinement) {
  const decision = decide(request, policyContextOf(approvalPolicy, confinement));
  return decision.verdict === "ask" && decision.escalated ? "escalate" : decision.verdict;
}

test.each([
  // never, on-request, untrusted
  ["a read", read("/etc/hosts"), workspace, "allow allow allow"],
  ["a hidden read", read("/p/a", "/p/.env"), workspace, "refuse refuse refuse"],
  ["a write inside", write("/p/a", "/p/.gitignore"), workspace, "allow allow ask"],
  ["a write to a folder with a like name", write("/p2/a"), workspace, "refuse escalate escalate"],
  ["a protected write", write("/p/a", "/p/.git/config"), workspace, "refuse escalate escalate"],
  ["a granted write in a protected folder", write("/p/.git/granted/a"), workspace, "allow allow ask"],
  ["a write to a hidden file", write("/p/.env"), workspace, "refuse refuse refuse"],
  ["a write when read-only", write("/p/a"), readOnly, "refuse escalate escalate"],
  ["a write with no sandbox", write("/etc/a"), null, "allow allow ask"],
  ["a command", command(false), workspace, "allow allow ask"],
  ["a command that wants out", command(true), workspace, "refuse escalate escalate"],
  ["a command that wants out of no sandbox", command(true), null, "allow allow ask"],
])("%s", (_, request, confinement, expected) => {
  expect(["never", "on-request", "untrusted"].map((policy) => outcome(request, policy, confinement)).join(" ")).toBe(
    expected,
  );
});

test("the reason names what is out of bounds and the way out", () => {
  expect(decide(write("/p/a", "/q/b"), policyContextOf("never", workspace))).toEqual({
    verdict: "refuse",
    reason: expect.stringMatching(/writing \/q\/b\. .*Stay within \/p/),
  });
  expect(decide(command(true), policyContextOf("on-request", workspace))).toMatchObject({
    reason: "to install",
  });
});

test("only reads, and commands that can reach nothing, run side by side", () => {
  const parallel = (request, confinement) => onlyReads(request, confinement);
  expect([parallel(read("/a"), null), parallel(command(false), readOnly)]).toEqual([true, true]);
  for (const confinement of [null, workspace, { ...readOnly, network: true }]) {
    expect(parallel(command(false), confinement)).toBe(false);
  }
  expect([parallel({ kind: "opaque" }, readOnly), parallel(write("/a"), readOnly)]).toEqual([false, false]);
});

describe("for any call and sandbox", () => {
  const path = fc.array(fc.constantFrom("a", "ab", "b"), { maxLength: 3 }).map((parts) => `/${parts.join("/")}`);
  const paths = fc.array(path, { maxLength: 3 });
  const sandbox = fc.record({ writable: paths, protected: paths, hidden: paths, network: fc.boolean() });
  const request = fc.oneof(
    paths.map((some) => read(...some)),
    paths.map((some) => write(...some)),
    fc.boolean().map(command),
  );
  const policy = fc.constantFrom("never", "on-request", "on-failure", "untrusted", granular(true), granular(false));
  const strictness = (...args: Parameters<typeof outcome>) =>
    ["allow", "ask", "escalate", "refuse"].indexOf(outcome(...args));
  const options = { seed: 7, numRuns: 1000 };

  test("never asks nobody, and the other policies agree where they should", () => {
    const property = fc.property(request, fc.option(sandbox), (call, confinement) => {
      const under = (approval) => outcome(call, approval, confinement);
      expect(["allow", "refuse"]).toContain(under("never"));
      expect(under(granular(false))).toBe(under("never"));
      expect([under("on-failure"), under(granular(true))]).toEqual([under("on-request"), under("on-request")]);
      expect(under("on-request") === "allow").toBe(under("never") === "allow");
      expect(under("untrusted") === "allow").toBe(call.kind === "read" && under("never") === "allow");
    });
    fc.assert(property, options);
  });

  test("a write is allowed just where the nearest rule is writable and none hides it", () => {
    const property = fc.property(path, sandbox, (target, confinement) => {
      const parts = target.split("/");
      const upwards = parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join("/") || "/");
      const nearest = upwards.find((place) => [...confinement.writable, ...confinement.protected].includes(place));
      const isHidden = upwards.some((place) => confinement.hidden.includes(place));
      const expected = !isHidden && nearest !== undefined && !confinement.protected.includes(nearest);
      expect(outcome(write(target), "never", confinement) === "allow").toBe(expected);
    });
    fc.assert(property, options);
  });

  test("one more path, or one more restriction, never loosens the decision", () => {
    const property = fc.property(paths, path, policy, sandbox, (targets, extra, approval, confinement) => {
      const base = strictness(write(...targets), approval, confinement);
      expect(strictness(write(...targets, extra), approval, confinement)).toBeGreaterThanOrEqual(base);
      for (const rule of ["protected", "hidden"]) {
        const tighter = { ...confinement, [rule]: [...confinement[rule], extra] };
        expect(strictness(write(...targets), approval, tighter)).toBeGreaterThanOrEqual(base);
      }
    });
    fc.assert(property, options);
  });
});
