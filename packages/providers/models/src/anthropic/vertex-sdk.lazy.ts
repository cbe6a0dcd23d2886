export { AnthropicVertex } from "@anthropic-ai/vertex-sdk";
export { GoogleAuth, OAuth2Client } from "google-auth-library";
