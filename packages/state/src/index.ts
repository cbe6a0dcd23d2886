export { Log, type LogLevel } from "./log.ts";
export type { ThreadRecorder } from "./recorder.ts";
export { RECORDED_VERSION, type ThreadMeta } from "./rollout/meta.ts";
export type { StoredSettings } from "./rollout/settings.ts";
export { previewOf, type ThreadSummary } from "./summary.ts";
export { type StoredThread, ThreadStore } from "./thread-store.ts";
