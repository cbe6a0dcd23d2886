import { COMPATIBLE_VERSION, UserError, VERSION } from "@codex/protocol";
import type { Handlers } from "../handler.ts";

export const handshakeHandlers = {
  initialize(handshake, { connection, services }) {
    if (connection.handshake) throw new UserError("Already initialized.");
    connection.handshake = handshake;
    const name = handshake.clientInfo.name.replaceAll(/[^\w.-]/g, "_") || "codex";
    return {
      // Clients read the first version, and refuse one that they think too old.
      userAgent: `${name}/${COMPATIBLE_VERSION} codex-agent/${VERSION} (${process.platform}; ${process.arch})`,
      codexHome: services.codexHome,
      platformFamily: "unix",
      platformOs: process.platform === "darwin" ? "macos" : process.platform,
    };
  },

  "server/read": () => ({ pid: process.pid, version: VERSION }),
} satisfies Partial<Handlers>;
