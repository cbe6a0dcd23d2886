// OpenRouter's form of signed reasoning, which has to go back with the calls that it led to.
import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";

const Detail = lazy(() => {
  const text = z.string().nullish();
  return z.looseObject({ type: z.string(), index: z.number().nullish(), text, summary: text, signature: text });
});
type Detail = Infer<typeof Detail>;

/** A block streams in fragments, and its signature holds only for the whole. `batches` has each chunk's list. */
export function joinedDetails(batches: unknown[]): Detail[] {
  const details: Detail[] = [];
  for (const fragment of batches.flat().flatMap((each) => Detail().safeParse(each).data ?? [])) {
    const last = details.at(-1);
    if (fragment.type === "reasoning.encrypted" || last?.type !== fragment.type || last.index !== fragment.index) {
      details.push(fragment);
      continue;
    }
    if (fragment.text) last.text = (last.text ?? "") + fragment.text;
    if (fragment.summary) last.summary = (last.summary ?? "") + fragment.summary;
    if (fragment.signature) last.signature = fragment.signature;
  }
  return details;
}
