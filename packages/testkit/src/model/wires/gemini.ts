import { fieldOf, joinTexts, type Json, objectsIn, textIn } from "../json.ts";
import { geminiRules } from "../rules/gemini.ts";
import type { ErrorStep } from "../steps.ts";
import { type ReplyWriter, type RequestView, type Send, type Wire } from "../wire.ts";

function writer(send: Send, replyId: string): ReplyWriter {
  let callCount = 0;
  const part = (each: Json): void => send({ candidates: [{ content: { role: "model", parts: [each] } }] });
  return {
    begin: () => {},
    say: ({ deltas }) => deltas.forEach((text) => part({ text })),
    think: (text) => part({ text, thought: true }),
    call({ name, arguments: json }, id) {
      const signature = callCount++ === 0 && { thoughtSignature: Buffer.from(`signed_${replyId}`).toString("base64") };
      part({ functionCall: { id, name, args: JSON.parse(json) as unknown }, ...signature });
    },
    search() {
      throw new Error("searchWeb() answers only Responses requests.");
    },
    complete({ input, output, cached }) {
      const usageMetadata = { promptTokenCount: input, cachedContentTokenCount: cached, candidatesTokenCount: output };
      send({ candidates: [{ finishReason: "STOP" }], usageMetadata });
    },
  };
}

function viewOf(body: Json): RequestView {
  const parts = objectsIn(body.contents).flatMap((content) => objectsIn(content.parts));
  const resultOf = (part: Json): unknown => fieldOf(part, "functionResponse", "response", "output");
  return {
    toolResults: parts.map(resultOf).filter((output) => typeof output === "string"),
    toolNames: objectsIn(body.tools).flatMap((tool) =>
      objectsIn(tool.functionDeclarations).map(({ name }) => String(name)),
    ),
    text: joinTexts([
      textIn(fieldOf(body, "systemInstruction", "parts")),
      ...parts.map((part) => part.text ?? resultOf(part) ?? JSON.stringify(fieldOf(part, "functionCall", "args"))),
    ]),
  };
}

const errorBody = ({ message, status }: ErrorStep): Json => ({ error: { code: status, message } });

export const geminiWire: Wire = {
  path: /:streamGenerateContent$/,
  rules: geminiRules,
  read: (body) => ({ view: viewOf(body), body, writer }),
  errorBody,
  errorEvent: errorBody,
};
