import type { McpCatalogEntry } from "@codex/protocol";

export interface Variable {
  name: string;
  description: string;
  isRequired: boolean;
  isSecret: boolean;
  /** `text` takes the place of `{NAME}` in the arguments or the address. `token` is a bearer token. */
  use: "env" | "text" | "token" | { header: string; template: string };
  fallback?: string;
}

export interface Entry extends Pick<McpCatalogEntry, "id" | "source" | "description"> {
  launch: { command: string; args: string[] } | { url: string };
  variables: Variable[];
}
