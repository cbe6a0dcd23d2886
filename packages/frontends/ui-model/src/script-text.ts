import type { ItemOf } from "@codex/protocol";

const WRAPPED = /^(?:\/usr)?(?:\/local)?\/bin\/(?:ba|z|da|k)?sh -l?c (?:([\w@%+:,./-]+)|'(.*)')$/s;
const QUOTE = String.raw`'\''`;

/** What was typed, without the shell around it. */
export function scriptOf({ command }: Pick<ItemOf<"commandExecution">, "command">): string {
  const [, bare, quoted] = WRAPPED.exec(command) ?? [];
  const isOneWord = quoted !== undefined && !quoted.replaceAll(QUOTE, "").includes("'");
  return bare ?? (isOneWord ? quoted.replaceAll(QUOTE, "'") : command);
}
