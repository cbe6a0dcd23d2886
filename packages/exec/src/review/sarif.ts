// A review as SARIF 2.1.0, which code scanning services take.
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { VERSION } from "@codex/protocol";
import type { Finding, ReviewReport } from "./report.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** By priority. */
const RULES = [
  { level: "error", text: "Breaks the product or its data" },
  { level: "error", text: "Should be fixed before merging" },
  { level: "warning", text: "Should be fixed some time" },
  { level: "note", text: "Minor" },
];

/** In a SARIF message, braces mark a placeholder and brackets a link. */
function literal(text: string): string {
  return text.replaceAll(/[{}]/g, "$&$&").replaceAll(/[[\]]/g, "\\$&");
}

function artifactLocation(file: string): object {
  if (isAbsolute(file)) return { uri: pathToFileURL(file).href };
  return { uri: pathToFileURL(`/${file}`).pathname.slice(1).replaceAll(":", "%3A"), uriBaseId: "%SRCROOT%" };
}

function result({ file, lines, priority, title, body }: Finding): object {
  const region = { startLine: lines.start, endLine: lines.end };
  return {
    ruleId: `P${priority}`,
    level: RULES[priority]?.level,
    message: { text: literal(`${title}\n\n${body}`.trim()) },
    locations: [{ physicalLocation: { artifactLocation: artifactLocation(file), region } }],
  };
}

export function sarifLog({ findings }: ReviewReport): object {
  const rules = RULES.map(({ level, text }, priority) => ({
    id: `P${priority}`,
    shortDescription: { text },
    fullDescription: { text: `A finding of codex review with priority ${priority}.` },
    help: { text: "A model wrote this finding. Check it against the code." },
    defaultConfiguration: { level },
  }));
  const tool = { driver: { name: "codex review", version: VERSION, rules } };
  return { $schema: SCHEMA, version: "2.1.0", runs: [{ tool, results: findings.map(result) }] };
}
