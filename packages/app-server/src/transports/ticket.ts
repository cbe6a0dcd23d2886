import { randomBytes } from "node:crypto";
import { clockMs } from "@codex/protocol";
import { secretCheck } from "./auth.ts";

/** Long enough for a browser's first start. */
const LIFETIME_MS = 120_000;

/** A secret that works once, and only for a short time. It stands in for the token where other users can read it. */
export class Ticket {
  readonly text = randomBytes(24).toString("hex");
  readonly #matches = secretCheck(this.text);
  #expiresAt = clockMs() + LIFETIME_MS;

  redeem(given: string): boolean {
    if (!this.#matches(given) || clockMs() > this.#expiresAt) return false;
    this.#expiresAt = -Infinity;
    return true;
  }
}
