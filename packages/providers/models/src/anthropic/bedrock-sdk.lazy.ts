export { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
export { fromNodeProviderChain } from "@aws-sdk/credential-providers";
