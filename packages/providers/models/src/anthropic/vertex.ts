import { vertexRegion } from "../presets.ts";
import type { Cloud } from "./cloud.ts";
import { AnthropicVertex, GoogleAuth, OAuth2Client } from "./vertex-sdk.lazy.ts";

/** A key, such as the output of a token command, is taken as an access token. Otherwise Google's default credentials count. */
export function vertex(env: NodeJS.ProcessEnv): Cloud {
  const projectId = env.ANTHROPIC_VERTEX_PROJECT_ID || env.GOOGLE_CLOUD_PROJECT || null;
  // One instance serves all of a thread's requests, since it remembers a token until it expires.
  const googleAuth = new GoogleAuth({
    scopes: "https://www.googleapis.com/auth/cloud-platform",
    keyFilename: env.GOOGLE_APPLICATION_CREDENTIALS,
    projectId: projectId ?? undefined,
  });
  return {
    version: "vertex-2023-10-16",
    advice: "Run gcloud auth application-default login, and set GOOGLE_CLOUD_PROJECT.",
    client: (options, { key }) =>
      new AnthropicVertex({
        ...options,
        region: vertexRegion(env),
        projectId,
        ...(key ? { authClient: new OAuth2Client({ credentials: { access_token: key.value } }) } : { googleAuth }),
      }),
  };
}
