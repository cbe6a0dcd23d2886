import type { Handlers } from "../handler.ts";
import { configHandlers } from "./config.ts";
import { handshakeHandlers } from "./handshake.ts";
import { threadOpenHandlers } from "./thread-open.ts";
import { threadReadHandlers } from "./thread-read.ts";
import { turnHandlers } from "./turn.ts";
import { workspaceHandlers } from "./workspace.ts";

export const handlers: Handlers = {
  ...handshakeHandlers,
  ...threadOpenHandlers,
  ...threadReadHandlers,
  ...turnHandlers,
  ...configHandlers,
  ...workspaceHandlers,
};
