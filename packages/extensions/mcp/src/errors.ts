import { adviceOn, UserError } from "@codex/protocol";

export class SignInNeeded extends UserError {
  constructor(name: string) {
    super(`It needs ${adviceOn("mcpSignIn", name)}`);
  }
}

/** The connection is of no more use. */
export class ConnectionLost extends UserError {}

/** The server no longer knows our session, so it did not act on the request. */
export class SessionEnded extends ConnectionLost {}
