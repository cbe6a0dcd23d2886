import { plainText } from "@codex/ui-model/terminal";
import type { NotificationParams } from "@codex/protocol";
import type { ExecOptions } from "../options.ts";

const STYLES = { plain: 0, bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
const BAR_CELLS = 24;
const ERASE_LINE = "\r\u001b[K";

export type Style = keyof typeof STYLES;
type Progress = NotificationParams<"turn/progress">;

function wantsColor(color: ExecOptions["color"]): boolean {
  if (color !== "auto") return color === "always";
  return process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

function amount({ done, total, unit }: Progress): string {
  if (unit === "seconds") return `${(total ?? done) - done} s`;
  const format = (count: number): string => String(unit === "bytes" ? Math.round(count / 1e6) : count);
  return `${format(done)}${total === null ? "" : ` of ${format(total)}`}${unit === "bytes" ? " MB" : ""}`;
}

/** Standard error, where progress goes. All text is made harmless on its way there. */
export class Screen {
  readonly isTerminal = process.stderr.isTTY;
  readonly #colors: boolean;
  #unfinished: "text" | "bar" | null = null;
  #lastMilestone = "";

  constructor(color: ExecOptions["color"]) {
    this.#colors = wantsColor(color);
  }

  line(text: string, style: Style = "plain"): void {
    this.endLine();
    process.stderr.write(`${this.#styled(text, style)}\n`);
  }

  append(text: string): void {
    if (this.#unfinished === "bar") this.endLine();
    process.stderr.write(plainText(text));
    this.#unfinished = text.endsWith("\n") ? null : "text";
  }

  endLine(): void {
    if (this.#unfinished) process.stderr.write(this.#unfinished === "bar" ? ERASE_LINE : "\n");
    this.#unfinished = null;
  }

  /** A bar on a terminal, and elsewhere a line for each tenth, or one line for a wait. */
  progress(progress: Progress): void {
    const { label, done, total } = progress;
    const share = total ? Math.min(done / total, 1) : 0;
    if (!this.isTerminal && progress.unit === "seconds") {
      if (done === 0) this.line(`${label}: ${amount(progress)}`, "dim");
      return;
    }
    if (!this.isTerminal) {
      const milestone = `${label} ${Math.floor(share * 10)}`;
      if (milestone !== this.#lastMilestone) this.line(`${label}: ${amount(progress)}`, "dim");
      this.#lastMilestone = milestone;
      return;
    }
    this.endLine();
    if (done === total) return;
    const bar = "█".repeat(share * BAR_CELLS).padEnd(BAR_CELLS, "░");
    const text = `${bar} ${amount(progress)} · ${label}`.slice(0, (process.stderr.columns || 80) - 1);
    process.stderr.write(this.#styled(text, "dim"));
    this.#unfinished = "bar";
  }

  #styled(text: string, style: Style): string {
    const plain = plainText(text);
    return this.#colors && style !== "plain" ? `\u001b[${STYLES[style]}m${plain}\u001b[0m` : plain;
  }
}
