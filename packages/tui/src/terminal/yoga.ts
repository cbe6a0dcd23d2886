// The bundle gives Ink this in place of `yoga-layout`, whose top-level await would rule out the code cache.
import { loadYoga } from "yoga-layout/load";

const yoga = {};
export default yoga;

/** Must have finished before Ink renders. */
export async function prepareYoga(): Promise<void> {
  Object.assign(yoga, await loadYoga());
}
