/** `content` is text that the model asked for by name. `mixed` has both, or is a log that the model filtered. */
export type OutputPurpose = "log" | "content" | "mixed";

const VIEWER =
  /^(cat|bat|nl|head|tail|sed|awk|cut|sort|uniq|tr|[ef]?grep|rg|ls|tree|find|fd|diff|jq|yq|xxd|od|hexdump|strings|base64|man|curl|pdftotext)( |$)/;
const VERSION_CONTROL = /^git( -[Cc] \S+| --\S+)* (diff|show|log|blame|grep|status|ls-files|cat-file|stash show)\b/;
const OTHER_REQUEST = /^gh \w+ (view|diff)\b| --help$/;
/** These add nothing, or only a label, to the output. */
const NEUTRAL = /^(cd|pwd|echo|export|set|true|sleep|for|done|fi|wc|test|\[)( |$)|^$/;
const QUOTED = /'[^']*'|"[^"]*"|\\./gs;
const PREFIX = /^(?:(?:do|then|else|if|time|sudo|xargs(?: -\S+)*|\w+=\S*) )+/;

function isViewer(command: string): boolean {
  return VIEWER.test(command) || VERSION_CONTROL.test(command) || OTHER_REQUEST.test(command);
}

/** A guess from the programs in a script. It decides only how output is shortened, so it need not parse the shell. */
export function purposeOf(script: string): OutputPurpose {
  const commands = script
    .replaceAll(QUOTED, "_")
    .split(/[;|\n(){}]|&&/)
    .map((command) => command.trim().replace(PREFIX, ""))
    .map((command) => command.replace(/^\/\S*\//, ""))
    .filter((command) => !NEUTRAL.test(command));
  if (!commands.some(isViewer)) return "log";
  return commands.every(isViewer) ? "content" : "mixed";
}
