import { editUserConfig, type LoadedConfig } from "@codex/config";
import { isRecord, UserError } from "@codex/protocol";
import { readSettings } from "./settings.ts";

/** Such as `localhost:3000/mcp` or `example.com/mcp`, which no program is called. */
const BARE_ADDRESS =
  /^(\w+:\/\/|(localhost|[\w-]+(\.[\w-]+)+):\d+|(localhost|[\d.]{7,}|[\w.-]+\.(com|org|net|io|dev|ai))(\/|$))/i;

function hasServer(written: Record<string, unknown>, name: string): boolean {
  return isRecord(written.mcp_servers) && Object.hasOwn(written.mcp_servers, name);
}

/** Sets or removes one entry, and tells whether there was one before. */
async function writeServer(codexHome: string, name: string, value: object | null): Promise<boolean> {
  let existed = false;
  await editUserConfig(codexHome, (written) => {
    existed = hasServer(written, name);
    return [{ path: ["mcp_servers", name], value }];
  });
  return existed;
}

/** True if it took the place of another. */
export function addServer(codexHome: string, name: string, config: object, loaded: LoadedConfig): Promise<boolean> {
  if (!/^[\w:@/.-]+$/.test(name) || name === "__proto__")
    throw new UserError(`"${name}" cannot name a server. Use letters, digits, - and _.`);
  const { problem, ignoredKeys, config: read } = readSettings(name, config, loaded.requirements, codexHome);
  if (BARE_ADDRESS.test(read.command ?? ""))
    throw new UserError(`${read.command} is not a program. An address has to begin with http:// or https://.`);
  const fault = problem ?? (ignoredKeys.length > 0 ? `These keys are not known: ${ignoredKeys.join(", ")}.` : null);
  if (fault !== null) throw new UserError(`The MCP server ${name} was not added. ${fault}`);
  return writeServer(codexHome, name, config);
}

export function removeServer(codexHome: string, name: string): Promise<boolean> {
  return writeServer(codexHome, name, null);
}
