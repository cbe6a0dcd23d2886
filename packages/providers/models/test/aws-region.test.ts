import { tempFolder, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";
import { resolveProvider } from "../src/providers.ts";

const CONFIG = `\uFEFF[default]\r
region=us-west-2\r
\r
[profile ada.dev]\r
region = eu-north-1 # near the office\r
[profile plain]\r
output = json\r
[profile odd]\r
region = example.com/\r
`;

test.each([
  [{}, "us-west-2"],
  [{ AWS_PROFILE: "ada.dev" }, "eu-north-1"],
  [{ AWS_PROFILE: "ada.dev", AWS_DEFAULT_REGION: "ap-south-1" }, "ap-south-1"],
  [{ AWS_PROFILE: "plain" }, "us-east-1"],
  [{ AWS_PROFILE: "odd" }, "us-east-1"],
])("with %j, Bedrock's address is in %s", (env, region) => {
  const HOME = tempFolder();
  writeFiles(HOME, { ".aws/config": CONFIG });
  expect(resolveProvider("bedrock", {}, { HOME, ...env }).baseUrl).toBe(
    `https://bedrock-runtime.${region}.amazonaws.com`,
  );
});
