// Hosted providers that need only a key, or their cloud's usual credentials.
import type { ProviderConfig } from "@codex/config";
import { awsRegion } from "./aws-region.ts";
import type { Quirk } from "./quirks.ts";

export type Cloud = "bedrock" | "vertex";

export interface Preset {
  config: ProviderConfig & { base_url: string };
  /** What is known ahead, so that no request has to be refused first. */
  quirks?: Quirk[];
  /** The header by which the provider sends a thread's requests to the machine that has their start cached. */
  sessionHeader?: string;
  /** Its models' names hold a slash, as in `openai/gpt-oss-20b`. */
  isGateway?: boolean;
  /** The cloud whose SDK addresses and signs the requests. */
  cloud?: Cloud;
}

export function vertexRegion(env: NodeJS.ProcessEnv): string {
  return env.CLOUD_ML_REGION || env.GOOGLE_CLOUD_LOCATION || "global";
}

function vertexHost(region: string): string {
  if (region === "global") return "aiplatform.googleapis.com";
  return region.includes("-") ? `${region}-aiplatform.googleapis.com` : `aiplatform.${region}.rep.googleapis.com`;
}

function chat(name: string, url: string, variable: string): Preset["config"] {
  return { name, base_url: url, wire_api: "chat", env_key: variable };
}

function messages(name: string, url: string, variable?: string): Preset["config"] {
  return { name, base_url: url, wire_api: "anthropic", env_key: variable };
}

/** By id, which is also the provider's section in the catalog. */
export function presets(env: NodeJS.ProcessEnv): Record<string, Preset> {
  return {
    bedrock: {
      config: messages(
        "Bedrock",
        `https://bedrock-runtime.${awsRegion(env)}.amazonaws.com`,
        "AWS_BEARER_TOKEN_BEDROCK",
      ),
      cloud: "bedrock",
    },
    vertex: { config: messages("Vertex AI", `https://${vertexHost(vertexRegion(env))}/v1`), cloud: "vertex" },
    deepseek: {
      config: chat("DeepSeek", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
      quirks: ["reasoningAlways", "schemaInPrompt", "statesReplyLimit"],
    },
    xai: { config: chat("xAI", "https://api.x.ai/v1", "XAI_API_KEY"), sessionHeader: "x-grok-conv-id" },
    mistral: {
      config: chat("Mistral", "https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
      quirks: ["nineCharacterIds", "replyAfterResults", "reasoningNever", "noUsageOption"],
      sessionHeader: "x-affinity",
    },
    groq: {
      config: chat("Groq", "https://api.groq.com/openai/v1", "GROQ_API_KEY"),
      quirks: ["reasoningNever", "schemaInPrompt"],
      isGateway: true,
    },
    cerebras: {
      config: chat("Cerebras", "https://api.cerebras.ai/v1", "CEREBRAS_API_KEY"),
      quirks: ["reasoningNever", "schemaInPrompt"],
    },
    together: {
      config: chat("Together", "https://api.together.ai/v1", "TOGETHER_API_KEY"),
      quirks: ["statesReplyLimit"],
      isGateway: true,
    },
    fireworks: {
      config: chat("Fireworks", "https://api.fireworks.ai/inference/v1", "FIREWORKS_API_KEY"),
      quirks: ["statesReplyLimit"],
      sessionHeader: "x-session-affinity",
    },
    moonshot: {
      config: chat("Moonshot", "https://api.moonshot.ai/v1", "MOONSHOT_API_KEY"),
      quirks: ["reasoningAlways", "statesReplyLimit"],
    },
    zai: {
      config: chat("Z.ai", "https://api.z.ai/api/paas/v4", "ZAI_API_KEY"),
      quirks: ["schemaInPrompt"],
    },
    minimax: {
      config: messages("MiniMax", "https://api.minimax.io/anthropic/v1", "MINIMAX_API_KEY"),
      quirks: ["schemaInPrompt"],
    },
  };
}
