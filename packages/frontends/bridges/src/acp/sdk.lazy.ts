export { agent, PROTOCOL_VERSION, RequestError } from "@agentclientprotocol/sdk";
