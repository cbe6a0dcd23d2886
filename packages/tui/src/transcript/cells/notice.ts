import { plainText } from "@codex/ui-model/terminal";
import { hangWrapped, oneLine, padEnd, wrap } from "../../text/layout.ts";
import { asStep, bullet, type Cell, type Outcome } from "../cell.ts";

const MAX_NOTICE_LENGTH = 4000;

export function noticeCell(level: "info" | "warning" | "error", message: string): Cell {
  return ({ theme, width, plain }) => {
    const text = plainText(message.slice(0, MAX_NOTICE_LENGTH));
    if (level === "info") return wrap(theme.dim(text), width);
    const [symbol, word, paint] =
      level === "error" ? (["✗", "Error:", theme.bad] as const) : (["!", "Warning:", theme.warning] as const);
    return hangWrapped(`${paint(plain ? word : symbol)} `, paint(text), width);
  };
}

/** One line for something that was done, such as a search of the web. */
export function actionCell(verb: string, object: string, outcome: Outcome = "good"): Cell {
  return asStep((renderContext) =>
    hangWrapped(
      bullet(outcome, renderContext),
      `${renderContext.theme.bold(verb)} ${oneLine(object, 500)}`.trimEnd(),
      renderContext.width,
    ),
  );
}

/** The trace of an approval. */
export function answerCell(message: string): Cell {
  return asStep(({ theme, width, plain }, whole) => {
    const text = oneLine(message, whole || plain ? MAX_NOTICE_LENGTH : width * 2 - 20);
    return hangWrapped(plain ? "" : `${theme.warning("◆")} `, theme.dim(text), width);
  });
}

/** The line that closes a turn. */
export function summaryCell(summary: string): Cell {
  return ({ theme, width, plain }) =>
    hangWrapped(plain || summary.length + 3 > width ? "" : `${theme.border("──")} `, theme.dim(summary), width);
}

/** A titled list of labels and values. */
export function factsCell(title: string, facts: [label: string, value: string][]): Cell {
  return ({ theme, width }) => {
    const labelWidth = Math.min(Math.max(...facts.map(([label]) => label.length)), Math.floor(width / 3));
    const rows = facts.flatMap(([label, value]) =>
      hangWrapped(`  ${theme.dim(padEnd(plainText(label), labelWidth))}  `, plainText(value), width),
    );
    return [theme.bold(title), ...rows];
  };
}
