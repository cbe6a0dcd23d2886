// The clouds' SDKs and the image library load late, so only the built program shows that they are packed right.
import { callTool, pngOf, rawServer, runCodex, say, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

const OFF_CLOUD = { TEST_MODEL_KEY: "", AWS_EC2_METADATA_DISABLED: "true", METADATA_SERVER_DETECTION: "none" };

async function awsProfile(project) {
  project.write({ "../home/.aws/credentials": "[default]\naws_access_key_id = ID\naws_secret_access_key = s\n" });
  return OFF_CLOUD;
}

async function googleAccount(project) {
  const issuer = await rawServer((_, response) => {
    response.setHeader("content-type", "application/json").end('{"access_token": "from-google", "expires_in": 3600}');
  });
  const account = {
    type: "external_account",
    audience: "test",
    subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
    token_url: issuer,
    credential_source: { file: project.path("../home/subject") },
  };
  project.write({
    "../home/subject": "subject",
    "../home/.config/gcloud/application_default_credentials.json": JSON.stringify(account),
  });
  return { ...OFF_CLOUD, GOOGLE_CLOUD_PROJECT: "p1" };
}

test.each([
  ["gemini", async () => ({})],
  ["bedrock", awsProfile],
  ["vertex", googleAccount],
])("%s carries a turn with a scaled image", async (builtIn, credentials) => {
  const replies = [callTool("view_image", { path: "wide.png" }), say("Done.")];
  const project = await TestProject.create({ builtIn, replies, files: { "wide.png": pngOf(4000, 10) } });
  const run = await runCodex(project, ["exec", "go"], { env: await credentials(project) });
  expect([run.stdout, run.stderr]).toEqual(["Done.\n", expect.not.stringMatching(/warn|error/i)]);
  expect(project.model.requests[1].toolResults[0]).toContain("scaled from 4000x10 to 2000x5");
});
