// A catalog that speaks the MCP registry's API.
import { readBody, sendRequest } from "@codex/host";
import { type Infer, lazy, parseJson, timeoutSignal, UserError } from "@codex/protocol";
import * as z from "zod";
import { isWebAddress } from "../settings.ts";
import type { Entry, Variable } from "./entry.ts";

const TIMEOUT_MS = 10_000;
const MAX_ANSWER_BYTES = 8 * 1024 * 1024;

const Input = lazy(() =>
  z.object({
    type: z.string().optional(),
    name: z.string().optional(),
    valueHint: z.string().optional(),
    description: z.string().default(""),
    value: z.string().optional(),
    default: z.string().optional(),
    isRequired: z.boolean().default(false),
    isSecret: z.boolean().default(false),
  }),
);
type Input = Infer<typeof Input>;

const Listed = lazy(() => {
  const inputs = z.array(Input()).catch([]);
  const published = z.object({
    registryType: z.string(),
    // One that starts with a dash would be an option of the launcher.
    identifier: z.string().regex(/^[\w@]/),
    version: z.string().optional(),
    transport: z.object({ type: z.string() }).optional(),
    packageArguments: inputs,
    environmentVariables: inputs,
  });
  return z.object({
    server: z.object({
      name: z.string(),
      description: z.string().default(""),
      packages: z.array(published).catch([]),
      remotes: z.array(z.object({ url: z.string(), headers: inputs })).catch([]),
    }),
  });
});
type Server = Infer<typeof Listed>["server"];
type Package = Server["packages"][number];

function variable(input: Input, name: string, use: Variable["use"], fallback?: string): Variable {
  const { description, isRequired, isSecret } = input;
  return { name, description, isRequired, isSecret, use, fallback };
}

function placeholders(text: string): string[] {
  return [...text.matchAll(/\{([\w-]+)\}/g)].map(([, name = ""]) => name);
}

function textVariables(text: string, description = ""): Variable[] {
  return placeholders(text).map((name) => ({ name, description, isRequired: true, isSecret: false, use: "text" }));
}

function launcher({ registryType, identifier, version }: Package, names: string[]): string[] | null {
  const pinned = version ? `${identifier}@${version}` : identifier;
  if (registryType === "npm") return ["npx", "-y", pinned];
  if (registryType === "pypi") return ["uvx", pinned];
  if (registryType === "oci")
    return ["docker", "run", "-i", "--rm", ...names.flatMap((name) => ["-e", name]), identifier];
  return null;
}

function fromPackage(published: Package): Pick<Entry, "launch" | "variables"> | null {
  const variables = published.environmentVariables.flatMap((input) =>
    input.name ? [variable(input, input.name, "env", input.value ?? input.default)] : [],
  );
  const [command, ...args] =
    launcher(
      published,
      variables.map(({ name }) => name),
    ) ?? [];
  if (!command || (published.transport?.type ?? "stdio") !== "stdio") return null;
  for (const input of published.packageArguments) {
    if (input.value === undefined && !input.isRequired) continue;
    const label = (input.valueHint ?? input.name ?? `argument${args.length}`).replaceAll(/^-+|[^\w-]/g, "");
    const value = input.value ?? input.default ?? `{${label}}`;
    args.push(...(input.type === "named" && input.name ? [input.name, value] : [value]));
    variables.push(...textVariables(value, input.description));
  }
  return { launch: { command, args }, variables };
}

function fromRemote({ url, headers }: Server["remotes"][number]): Pick<Entry, "launch" | "variables"> {
  const ofHeaders = headers.flatMap((input) => {
    if (!input.name) return [];
    const [name] = placeholders(input.value ?? "");
    const template = name ? (input.value ?? "") : `{${input.name}}`;
    return [
      variable(
        input,
        name ?? input.name,
        { header: input.name, template },
        name ? undefined : (input.value ?? input.default),
      ),
    ];
  });
  return { launch: { url }, variables: [...textVariables(url), ...ofHeaders] };
}

/** Servers that we have no way to run are left out. */
export async function searchRegistry(source: string, address: string, query: string): Promise<Entry[]> {
  if (!isWebAddress(address)) throw new UserError("Its url must start with http:// or https://.");
  const url = new URL(address);
  const base = url.pathname.replace(/\/+$/, "").replace(/\/servers$/, "");
  url.pathname = /\/v\d[\d.]*$/.test(base) ? `${base}/servers` : `${base}/v0.1/servers`;
  for (const [key, value] of Object.entries({ search: query, version: "latest", limit: "100" }))
    url.searchParams.set(key, value);
  const response = await sendRequest(url, {
    headers: { accept: "application/json" },
    signal: timeoutSignal(TIMEOUT_MS),
  });
  const body = await readBody(response, MAX_ANSWER_BYTES);
  if (response.statusCode !== 200) throw new UserError(`It answered with status ${response.statusCode}.`);
  const servers = z.object({ servers: z.array(z.unknown()) }).safeParse(parseJson(body)).data?.servers;
  if (!servers) throw new UserError("Its answer is not that of an MCP registry.");
  return servers.flatMap((each) => {
    const server = Listed().safeParse(each).data?.server;
    const way = server && [...server.packages.map(fromPackage), ...server.remotes.map(fromRemote)].find(Boolean);
    return server && way ? [{ id: server.name, source, description: server.description, ...way }] : [];
  });
}
