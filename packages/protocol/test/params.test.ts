import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as z from "zod";
import { isMethod, unsupportedParams, methods } from "../src/index.ts";
import { paramPaths } from "./param-paths.mjs";

/** Fields of those forms of a method that are refused whole, by their `type`. */
const OF_REFUSED_FORMS = [
  /^account\/login\/start\.(accessToken|chatgptAccountId|chatgptPlanType|providerId|region|accessKeyId|secretAccessKey|sessionToken)$/,
  /^modelProvider\/config\/write\.settings\.(profile|region|credentialFile|location|projectId)$/,
];

const theirs = readFileSync(new URL("codex-cli-params.txt", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(" "))
  .filter(([method]) => isMethod(method))
  .flatMap(([method, ...paths]) => paths.map((path) => `${method}.${path}`));

const ours = Object.entries(methods).flatMap(([method, spec]) => {
  const schema = z.toJSONSchema(spec.params(), { io: "input", unrepresentable: "any" });
  return paramPaths(schema, schema.$defs).map((path) => `${method}.${path}`);
});

const lacking = unsupportedParams.flatMap((group) => group.params);

test("each parameter of Codex CLI is taken, or listed as lacking", () => {
  const isListed = (name) => lacking.some((each) => name === each || name.startsWith(`${each}.`));
  const isOfRefusedForm = (name) => OF_REFUSED_FORMS.some((pattern) => pattern.test(name));
  expect(theirs.filter((name) => !ours.includes(name) && !isListed(name) && !isOfRefusedForm(name))).toEqual([]);
});

test("each lacking parameter is one of Codex CLI's that is not taken, and is listed once", () => {
  expect(lacking.filter((name) => !theirs.includes(name) || ours.includes(name))).toEqual([]);
  expect(lacking).toEqual([...new Set(lacking)]);
});
