// The user's config.toml alone. A form that showed the merged config would copy flags and profiles into that file.
import type { Result } from "@codex/protocol";
import { request } from "../connection/connection.ts";
import { type Query, useQuery } from "../connection/use-query.ts";

type Table = Record<string, unknown>;

const WITH_LAYERS = { includeLayers: true, includeOrigins: false };

function ownLayer({ layers }: Result<"config/read">): Table {
  return layers?.find(({ name }) => name.type === "user" && name.profile === null)?.config ?? {};
}

export function useOwnConfig(): Query<Table> {
  const query = useQuery("config/read", WITH_LAYERS);
  return { ...query, data: query.data && ownLayer(query.data) };
}

export async function readOwnConfig(): Promise<Table> {
  return ownLayer(await request("config/read", WITH_LAYERS));
}
