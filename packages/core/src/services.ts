import { keepWritePeriods } from "@codex/config";
import type { ConnectOptions } from "@codex/models";
import type { ConfigFlags } from "@codex/protocol";
import { Log, ThreadStore } from "@codex/state";
import { ShellEnvironment } from "@codex/tools";

export interface ServiceOptions extends Omit<ConnectOptions, "contextWindow"> {
  flags: ConfigFlags;
  /** The folder that holds the `apply_patch` executable, where there is one. */
  helperBin: string | null;
}

/** What all threads of a process share. */
export interface Services extends ServiceOptions {
  store: ThreadStore;
  log: Log;
  shell: ShellEnvironment;
  endWritePeriods: () => void;
}

export function openServices(options: ServiceOptions): Services {
  const { codexHome, env } = options;
  return {
    ...options,
    store: new ThreadStore(codexHome),
    log: new Log(codexHome),
    shell: new ShellEnvironment({ env, codexHome }),
    endWritePeriods: keepWritePeriods(codexHome),
  };
}

export function closeServices({ store, log, shell, endWritePeriods }: Services): void {
  endWritePeriods();
  shell.close();
  store.close();
  log.close();
}
