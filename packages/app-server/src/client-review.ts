import type { Extension, Participant, ThreadPort } from "@codex/extension";

function participant(thread: ThreadPort): Participant {
  return {
    async beforeTool({ callId, name: tool, input }, turn) {
      const params = { threadId: thread.id, turnId: turn.id, callId, tool, arguments: input };
      const answer = await thread.request("item/tool/review", params, turn.signal);
      return { refusal: answer ? (answer.refusal ?? undefined) : "The client reviews each call, and gave no answer." };
    },
  };
}

/** Asks a client that opted in to review each tool call. The client can refuse a call, but not widen its rights. */
export const clientReview: Extension = {
  name: "The client's review",
  join: (thread) => (thread.loaded.config.features?.client_reviews_calls ? participant(thread) : null),
};
