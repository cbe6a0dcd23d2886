// Nearly all events of a long reply are text deltas, and parsing each by itself is most of the work of reading it. So
// deltas that arrived together become one event first. Only well-formed ones are touched, and the result is parsed as usual.

const TYPE = "response.output_text.delta";
const TYPE_PATTERN = TYPE.replaceAll(".", String.raw`\.`);

const UNESCAPED = String.raw`[^"\\\x00-\x1f]*`;
/** What stands between the quotes of a JSON string. */
const STRING = String.raw`${UNESCAPED}(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})${UNESCAPED})*`;
/** Those that we have no use for, unless they have nested values. */
const OTHER_FIELDS = String.raw`(?:,"(?!(?:type|item_id|delta)")\w+":(?:0|[1-9]\d*|\[\]|"${UNESCAPED}"))*`;
const SAME_ID = String.raw`,"item_id":"\k<id>"${OTHER_FIELDS}`;
const TEXT = `,"delta":"${STRING}"${OTHER_FIELDS}`;
const FIELDS = `"type":"${TYPE_PATTERN}"${OTHER_FIELDS}(?:${SAME_ID}${TEXT}|${TEXT}${SAME_ID})`;
const EVENT = String.raw`(?:event: ${TYPE_PATTERN}\n)?data: \{${FIELDS}\}\n\n`;
const FIRST_ID = String.raw`(?=(?:event: .*\n)?.*?,"item_id":"(?<id>${UNESCAPED})")`;

/** It starts at a blank line, which is what shows that an event begins there. */
const RUN_OF_DELTAS = new RegExp(String.raw`\n\n${FIRST_ID}(?:${EVENT}){2,}`, "g");
const EVENT_WITH_TEXT = new RegExp(String.raw`[^]*?,"delta":"(${STRING})"[^\n]*\n\n`, "gy");

/** Rewrites any piece of a stream of server-sent events into one that gives the same reply. */
export function joinDeltas(piece: string): string {
  return piece.replace(RUN_OF_DELTAS, (run, id: string) => {
    const text = run.replace(EVENT_WITH_TEXT, "$1");
    return `\n\ndata: {"type":"${TYPE}","item_id":"${id}","delta":"${text}"}\n\n`;
  });
}
