import { AppServerClient, type OpenTransport } from "@codex/app-server-client";
import { tell } from "./output.ts";

/** Returns the exit status. */
export type Command = (client: AppServerClient) => Promise<number>;

export async function runCommand(server: OpenTransport, command: Command): Promise<number> {
  const client = await AppServerClient.connect(server, { name: "codex_cli" });
  client.onNotification(({ method, params }) => {
    if (method === "warning") tell(`warning: ${params.message}`);
  });
  try {
    return await command(client);
  } finally {
    await client.close();
  }
}
