import type { AppServerClient } from "@codex/app-server-client";
import type { Params } from "@codex/protocol";
import { printJson, printTable } from "./output.ts";

export async function doctor(
  client: AppServerClient,
  params: Params<"doctor/run">,
  { json, summary }: { json?: boolean; summary?: boolean },
): Promise<number> {
  const report = await client.request("doctor/run", params);
  const rows = report.checks.map(({ id, status, detail, fix }) => [
    status,
    id,
    fix ? `${detail}\nFix: ${fix}` : detail,
  ]);
  if (json) printJson(report);
  else printTable(summary ? rows.map((row) => row.slice(0, 2)) : rows);
  return report.ok ? 0 : 1;
}
