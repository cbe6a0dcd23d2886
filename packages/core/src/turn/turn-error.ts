import { ModelError } from "@codex/models";
import { errorMessage, type TurnError, UserError } from "@codex/protocol";
import type { ThreadChannel } from "../thread-channel.ts";

/** Logs what ended a turn, and gives it in the form that clients get. */
export function turnError(error: unknown, channel: ThreadChannel): TurnError {
  const message = errorMessage(error);
  if (error instanceof ModelError || error instanceof UserError) channel.log("error", message);
  else channel.logFault(error);
  return {
    message,
    codexErrorInfo: error instanceof ModelError ? error.details.info : "other",
    additionalDetails: null,
  };
}
