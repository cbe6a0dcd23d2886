import { type Query, useQuery } from "../connection/use-query.ts";

type Table = Record<string, unknown>;

/** The user's config.toml alone. A form that showed the merged config would copy flags and profiles into that file. */
export function useOwnConfig(): Query<Table> {
  const query = useQuery("config/read", { includeLayers: true });
  const own = query.data?.layers?.find(({ name }) => name.type === "user" && name.profile === null);
  return { ...query, data: query.data && (own?.config ?? {}) };
}
