import { AppServerClient, type OpenTransport } from "@codex/app-server-client";
import { tell } from "./output.ts";

/** May return an exit status. Without one, it has succeeded. */
export type Command = (client: AppServerClient) => Promise<number | void>;

export async function runCommand(server: OpenTransport, command: Command): Promise<number> {
  const client = await AppServerClient.connect(server, { name: "codex_cli" });
  client.onNotification(({ method, params }) => {
    if (method === "warning") tell(`warning: ${params.message}`);
  });
  try {
    return (await command(client)) ?? 0;
  } finally {
    await client.close();
  }
}
