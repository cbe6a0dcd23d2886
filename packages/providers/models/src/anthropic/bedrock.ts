import { awsRegion, withProfileRegion } from "../aws-region.ts";
import { AnthropicBedrock, fromNodeProviderChain } from "./bedrock-sdk.lazy.ts";
import type { Cloud } from "./cloud.ts";

/** A Bedrock API key counts first, then AWS's variables, then a profile, single sign-on or the machine's role. */
export function bedrock(env: NodeJS.ProcessEnv): Cloud {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey, AWS_PROFILE: profile } = env;
  const files = { filepath: env.AWS_SHARED_CREDENTIALS_FILE, configFilepath: env.AWS_CONFIG_FILE };
  const region = awsRegion(withProfileRegion(env));
  // One chain serves all of a thread's requests, since it remembers credentials until they expire.
  const credentials =
    accessKeyId && secretAccessKey && !profile
      ? () => Promise.resolve({ accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN })
      : fromNodeProviderChain({ profile, ...files, ignoreCache: true, clientConfig: { region } });
  return {
    version: "bedrock-2023-05-31",
    advice: "Set AWS_PROFILE or AWS_BEARER_TOKEN_BEDROCK, or run aws sso login.",
    client: (options, { key }) =>
      new AnthropicBedrock({
        ...options,
        awsRegion: region,
        apiKey: key?.value ?? "",
        providerChainResolver: () => Promise.resolve(credentials),
      }),
  };
}
