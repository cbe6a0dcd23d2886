export { Log, type LogLevel } from "./log.ts";
export type { ThreadRecorder } from "./recorder.ts";
export type { Cut } from "./rollout/cut.ts";
export { RECORDED_VERSION, type ThreadMeta } from "./rollout/meta.ts";
export type { ClientSettings, StoredSettings } from "./rollout/settings.ts";
export { previewOf, type ThreadSummary } from "./summary.ts";
export type { Filed } from "./thread-filing.ts";
export { type StoredThread, ThreadStore } from "./thread-store.ts";
export { threadIdOfRollout } from "./rollout/paths.ts";
