import type { Flow, FlowOptions } from "./flows.ts";

/** Loads the OpenID library, which no other start of the program needs. */
export async function startFlow(kind: "browser" | "device", options: FlowOptions): Promise<Flow> {
  const { startBrowserFlow, startDeviceFlow } = await import("./flows.ts");
  return kind === "browser" ? startBrowserFlow(options) : startDeviceFlow(options);
}
