import { fieldOf, joinTexts, type Json, objectsIn, textIn } from "../json.ts";
import { anthropicRules, bindingOf } from "../rules/anthropic.ts";
import type { ErrorStep } from "../steps.ts";
import { type ReplyWriter, type RequestView, type Send, type Wire } from "../wire.ts";

function writer(send: Send, replyId: string, body: Json): ReplyWriter {
  let index = 0;
  let stopReason = "end_turn";

  function block(start: Json, deltas: Json[]): void {
    send({ type: "content_block_start", index, content_block: start });
    for (const delta of deltas) send({ type: "content_block_delta", index, delta });
    send({ type: "content_block_stop", index: index++ });
  }

  return {
    begin: () =>
      send({
        type: "message_start",
        message: { id: `msg_${replyId}`, role: "assistant", content: [], usage: { output_tokens: 1 } },
      }),
    say: ({ deltas }) =>
      block(
        { type: "text", text: "" },
        deltas.map((text) => ({ type: "text_delta", text })),
      ),
    think: (thinking) =>
      block({ type: "thinking", thinking: "", signature: "" }, [
        { type: "thinking_delta", thinking },
        { type: "signature_delta", signature: `signed_${replyId}_${bindingOf(body)}` },
      ]),
    call({ name, arguments: json }, id) {
      stopReason = "tool_use";
      block({ type: "tool_use", id, name, input: {} }, [{ type: "input_json_delta", partial_json: json }]);
    },
    search() {
      throw new Error("searchWeb() answers only Responses requests.");
    },
    complete({ input, output, cached }) {
      const usage = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output };
      send({ type: "message_delta", delta: { stop_reason: stopReason }, usage });
      send({ type: "message_stop" });
    },
  };
}

function viewOf(body: Json): RequestView {
  const blocks = objectsIn(body.messages).flatMap((message) => objectsIn(message.content));
  return {
    toolResults: blocks.filter((block) => block.type === "tool_result").map((block) => textIn(block.content)),
    toolNames: objectsIn([...objectsIn(body.tools), ...blocks.map((block) => fieldOf(block, "tool", "definition"))])
      .filter((tool) => !tool.defer_loading)
      .map((tool) => String(tool.name)),
    text: joinTexts([
      textIn(body.system),
      ...blocks.map((block) => block.text ?? block.thinking ?? JSON.stringify(block.input) ?? textIn(block.content)),
    ]),
  };
}

const errorBody = ({ message, code = "api_error" }: ErrorStep): Json => ({
  type: "error",
  error: { type: code, message },
});

export const anthropicWire: Wire = {
  path: /(\/messages|\/invoke-with-response-stream|:streamRawPredict)$/,
  rules: anthropicRules,
  read: (body) => ({ view: viewOf(body), body, writer: (send, replyId) => writer(send, replyId, body) }),
  errorBody,
  errorEvent: errorBody,
};
