import { basename } from "node:path";
import { debugAdapterCatalog } from "@codex/dap";
import { languageServerCatalog } from "@codex/lsp";
import type { DoctorCheck } from "@codex/protocol";
import type { HelperCatalog, HelperPlace } from "@codex/tools";
import { ok, skipped, warning } from "./check.ts";

function checkCatalog(id: string, catalog: HelperCatalog, place: HelperPlace): DoctorCheck {
  const faults = catalog.specs
    .filter(({ isConfigured }) => isConfigured)
    .map((spec) => catalog.locate(spec, place))
    .filter((found) => typeof found === "string");
  if (faults.length > 0) return warning(id, faults.join("\n"), "Correct each, or give it enabled = false.");
  const asIfTrusted = { ...place, loaded: { ...place.loaded, trust: "trusted" as const } };
  const found = catalog.specs
    .map((spec) => catalog.locate(spec, asIfTrusted))
    .filter((each) => typeof each !== "string");
  if (found.length === 0)
    return skipped(id, "None is installed. docs/reference/code-tools.md lists those that are looked for.");
  const names = found.map((helper) => `${helper.id} (${basename(helper.program)})`).join(", ");
  const waitsForTrust = found.some((helper) => typeof catalog.locate(helper, place) === "string");
  return ok(id, `Found, not tried: ${names}.${waitsForTrust ? " Built-in ones start only in a trusted project." : ""}`);
}

/** Starts no program. */
export function checkCodeTools(place: HelperPlace): DoctorCheck[] {
  const { config } = place.loaded;
  const lsp = checkCatalog("lsp", languageServerCatalog(config), place);
  if (config.features?.shell_tool === false)
    return [lsp, ...["debugger", "monitors"].map((id) => skipped(id, "features.shell_tool is false."))];
  const debug = checkCatalog("debugger", debugAdapterCatalog(config), place);
  return [lsp, debug, ok("monitors", "On. They run as commands do, and need no other program.")];
}
