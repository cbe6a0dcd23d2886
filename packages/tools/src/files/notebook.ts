import { lazy, parseJson } from "@codex/protocol";
import * as z from "zod";
import { plainText } from "../logs/plain-text.ts";
import { truncateMiddle } from "../output-buffer.ts";

const MAX_OUTPUT_BYTES = 2000;
const HEADING =
  "[A Jupyter notebook, shown by cell. The file is JSON, so an edit must quote one source line as JSON has it.]";

const Text = lazy(() => z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]));
const Output = lazy(() =>
  z.object({
    text: Text().optional(),
    data: z.looseObject({ "text/plain": Text().optional() }).optional(),
    ename: z.string().optional(),
    evalue: z.string().optional(),
    traceback: z.array(z.string()).optional(),
  }),
);
const Notebook = lazy(() =>
  z.object({
    cells: z.array(z.object({ cell_type: z.string(), source: Text(), outputs: z.array(Output()).optional() })),
  }),
);

function outputText({ text, data = {}, ename, evalue, traceback = [] }: z.output<ReturnType<typeof Output>>): string {
  const pictures = Object.keys(data).flatMap((type) => (type.startsWith("image/") ? [`[${type}, not shown]`] : []));
  const parts = [text, data["text/plain"], ...pictures, ename && `${ename}: ${evalue ?? ""}`, ...traceback];
  return truncateMiddle(plainText(parts.filter(Boolean).join("\n")).trimEnd(), MAX_OUTPUT_BYTES);
}

/** A notebook's cells and their outputs. Null if `json` is no notebook. */
export function notebookText(json: string): string | null {
  const cells = Notebook().safeParse(parseJson(json)).data?.cells;
  if (!cells) return null;
  const shown = cells.flatMap(({ cell_type, source, outputs = [] }, index) => [
    `[Cell ${index + 1}: ${cell_type}]`,
    source.trimEnd(),
    ...(outputs.length > 0 ? ["[Output]", ...outputs.map(outputText)] : []),
  ]);
  return [HEADING, ...shown].join("\n");
}
