import { type Helper, HelperGone } from "./helper/helper.ts";

/** A helper that is kept for forking. It is made on first use, and again after a command has killed it. */
export class PersistentHelper {
  readonly #make: () => Promise<Helper>;
  #helper: Helper | undefined;

  constructor(make: () => Promise<Helper>) {
    this.#make = make;
  }

  /** Calls must not overlap. */
  async fork(): Promise<Helper> {
    try {
      if (this.#helper?.isAlive) return await this.#helper.fork();
    } catch (error) {
      if (!(error instanceof HelperGone)) throw error;
    }
    this.#helper = await this.#make();
    return this.#helper.fork();
  }

  close(): void {
    this.#helper?.close();
  }
}

/** Gives `helper` once `setUp` is through, and closes it if that fails. */
export async function setUpHelper(helper: Helper, setUp: (helper: Helper) => Promise<unknown>): Promise<Helper> {
  try {
    await setUp(helper);
    return helper;
  } catch (error) {
    helper.close();
    throw error;
  }
}
