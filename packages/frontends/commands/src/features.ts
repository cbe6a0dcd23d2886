import type { AppServerClient } from "@codex/app-server-client";
import { type Result, UserError } from "@codex/protocol";
import { print, printJson, printTable } from "./output.ts";

async function allFeatures(client: AppServerClient): Promise<Result<"experimentalFeature/list">["data"]> {
  return (await client.request("experimentalFeature/list", { limit: 1000 })).data;
}

export async function listFeatures(client: AppServerClient, json = false): Promise<void> {
  const features = (await allFeatures(client)).toSorted((a, b) => a.name.localeCompare(b.name));
  if (json) printJson(features);
  else printTable(features.map(({ name, stage, enabled }) => [name, stage, String(enabled)]));
}

export async function switchFeature(client: AppServerClient, name: string, value: boolean): Promise<void> {
  if (!(await allFeatures(client)).some((feature) => feature.name === name)) {
    throw new UserError(`There is no feature "${name}". codex features list has their names.`);
  }
  const edit = { keyPath: `features.${name}`, value, mergeStrategy: "replace" } as const;
  const { filePath } = await client.request("config/value/write", edit);
  print(`${name} is ${value ? "on" : "off"} in ${filePath}.`);
}
