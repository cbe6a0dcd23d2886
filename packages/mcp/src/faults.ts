import { UserError } from "@codex/protocol";

export class SignInNeeded extends UserError {
  constructor(name: string) {
    super(`It needs a sign-in: run codex mcp login ${name}.`);
  }
}

/** The connection is of no more use. */
export class ConnectionLost extends UserError {}

/** The server no longer knows our session, so it did not act on the request. */
export class SessionEnded extends ConnectionLost {}

/** Settles as `work` does, or rejects as soon as `signal` aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(new UserError("It was interrupted."));
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
