import { AllowList } from "./allow-list.ts";

/** Decides which hosts the commands of one sandbox may reach. */
export class HostGate {
  #domains: string[] = [];
  #list = new AllowList([]);

  get list(): AllowList {
    return this.#list;
  }

  /** The policy's hosts. Throws a UserError if one is not a host. */
  setAllowed(domains: string[] | undefined = []): void {
    if (domains.join() === this.#domains.join() && domains.length === this.#domains.length) return;
    this.#list = new AllowList(domains);
    this.#domains = domains;
  }
}
