// `dist/sdk.js`. It shares the command's bundle, which it loads on first use.
import type * as Sdk from "@codex/sdk";
import { runBundle } from "./run-bundle.ts";

let loaded: Promise<unknown> | undefined;

export const startCodex: typeof Sdk.startCodex = async (options) => {
  const sdk = (await (loaded ??= runBundle().exports.loadSdk?.())) as typeof Sdk;
  return sdk.startCodex(options);
};
