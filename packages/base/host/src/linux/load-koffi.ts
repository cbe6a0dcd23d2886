import { createRequire } from "node:module";
import type koffi from "koffi";

/** What Koffi's addon has by itself. */
export type Koffi = Pick<typeof koffi, "load" | "errno" | "address">;

/** A command waits meanwhile, and Koffi takes several times as long to find its addon as the addon takes to load. */
export function loadKoffi(): Koffi {
  const load = createRequire(import.meta.url);
  try {
    return load(`@koromix/koffi-linux-${process.arch}/linux_${process.arch}/koffi.node`) as Koffi;
  } catch {
    // Another processor, or musl.
    return load("koffi") as Koffi;
  }
}
