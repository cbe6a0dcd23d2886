// The answers that hold "for this project". They are kept in the agent's home folder, where no command can write.
import { dirname, join } from "node:path";
import { findProject, readJsonFile, withSettingsLock } from "@codex/config";
import { replaceFile } from "@codex/host";
import { lazy, NetworkPolicyAmendment, tryOr } from "@codex/protocol";
import * as z from "zod";

const HostsFile = lazy(() =>
  z.object({ version: z.literal(1), projects: z.record(z.string(), z.array(NetworkPolicyAmendment())) }),
);

/** The project that `cwd` lies in. Its linked worktrees count as part of it. */
export class ProjectHosts {
  readonly root: string;
  readonly #file: string;

  constructor(codexHome: string, cwd: string) {
    this.root = findProject(cwd).trustRoot;
    this.#file = join(codexHome, "project-hosts.json");
  }

  list(): NetworkPolicyAmendment[] {
    return readJsonFile(this.#file, HostsFile())?.projects[this.root] ?? [];
  }

  /** None if the file cannot be read. The user hears of that when a command reaches for a host. */
  allowed(): string[] {
    return tryOr(() => this.list().flatMap(({ host, action }) => (action === "allow" ? host : [])), []);
  }

  /** Null forgets the host. */
  set(host: string, action: NetworkPolicyAmendment["action"] | null): Promise<void> {
    return withSettingsLock(dirname(this.#file), this.#file, () => {
      const { [this.root]: own = [], ...projects } = readJsonFile(this.#file, HostsFile())?.projects ?? {};
      const hosts = [...own.filter((each) => each.host !== host), ...(action ? [{ host, action }] : [])];
      if (hosts.length > 0) projects[this.root] = hosts;
      replaceFile(this.#file, `${JSON.stringify({ version: 1, projects }, null, 2)}\n`);
    });
  }
}
