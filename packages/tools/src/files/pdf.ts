import { setImmediate as nextTick } from "node:timers/promises";
import { errorMessage } from "@codex/protocol";
import { ToolError } from "../tool.ts";

/** The text of a PDF, page by page, so that a reader who has enough can stop. `name` is for errors. */
export async function* pdfPages(
  bytes: Uint8Array,
  name: string,
  signal: AbortSignal,
): AsyncGenerator<string, void, void> {
  const { getDocumentProxy } = await import("./unpdf.lazy.ts");
  const refuse = (error: unknown): never => {
    throw new ToolError(`Cannot read ${name} as a PDF: ${errorMessage(error)}`);
  };
  // At any other verbosity the library writes warnings to our standard output.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(refuse);
  try {
    for (let number = 1; number <= pdf.numPages; number++) {
      // The library never yields to the event loop, which has to see an interrupt.
      await nextTick();
      if (signal.aborted) throw new ToolError("The call was aborted.");
      const page = await pdf.getPage(number).catch(refuse);
      const { items } = await page.getTextContent().catch(refuse);
      const text = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
      yield `[Page ${number} of ${pdf.numPages}]\n${text.trim() || "[No text. The page may be a picture.]"}\n`;
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
}
