import { plainText } from "@codex/ui-model/terminal";

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${plainText(text)}\n`);
}

/** A remark, on standard error. */
export function tell(text: string): void {
  process.stderr.write(`${plainText(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** A line break in a row's last cell goes on in that column. With no rows, the user is told `ifEmpty`. */
export function printTable(rows: string[][], ifEmpty?: string): void {
  if (rows.length === 0 && ifEmpty) return tell(ifEmpty);
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  for (const row of rows) {
    const start = row
      .slice(0, -1)
      .map((cell, column) => `${cell.padEnd(widths[column] ?? 0)}  `)
      .join("");
    print(start + (row.at(-1) ?? "").replaceAll("\n", `\n${" ".repeat(start.length)}`));
  }
}
