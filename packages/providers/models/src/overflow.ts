// Each server has its own words for a request that does not fit, so a refusal is judged by what it speaks of.

const SUBJECT = /context|prompt|input|messages|conversation|tokens?\b|上下文|输入/i;
const SIZE = /tokens?\b|length|context|too (long|large)|too_large|长度|超长/i;
const EXCESS =
  /exceed|too[ _](long|large|many)|(longer|greater|larger|more) than|maximum|is only|reduce the|range of|must (be|have) (<=|less|at most)|overflow|超/i;
/** Other things that can be too large. */
const OTHER_SUBJECT =
  /image|call.?id|\bname\b|description|schema|number of tools|budget_tokens|string_above_max_length|string too long/i;
/** Words that settle it, though the refusal goes on to count images or schemas among the tokens. */
const WINDOW_LIMIT =
  /maximum (context|prompt) length|(context (window|length|size)|model length)\b.{0,20}exceed|exceed.{0,30}(context (window|length|size)|model length)/i;
/** A limit on the reply alone, though the refusal may mention the window or the input. */
const REPLY_LIMIT_ALONE = /(?<!\+ .?)max_(completion_|output_|new_)?tokens.? must be/;
const REPLY_LIMIT = /max_(completion_|output_|new_)?tokens|maxOutputTokens/;
const REQUEST_SIZE = /context|prompt|input|in request|messages/i;

/** No model's window is smaller, and error codes and years are. */
const SMALLEST_WINDOW = 2048;

/** Finds the window's size where the words around it leave no doubt. */
const NAMED_WINDOW =
  /(?:context|prompt) length is (?:only )?(\d+)|model length of (\d+)|> (\d+) maximum|context (?:size|length) \((\d+)|tokens allowed \((\d+)|token limit: (\d+)|should be \[1, (\d+)\]|(\d+) maximum context length/i;

export function isOverflow(reason: string): boolean {
  if (REPLY_LIMIT_ALONE.test(reason)) return false;
  if (WINDOW_LIMIT.test(reason)) return true;
  const isAboutReply = REPLY_LIMIT.test(reason) && !REQUEST_SIZE.test(reason);
  return (
    SUBJECT.test(reason) && SIZE.test(reason) && EXCESS.test(reason) && !OTHER_SUBJECT.test(reason) && !isAboutReply
  );
}

export function namedWindow(reason: string): number | undefined {
  return (
    Number(
      NAMED_WINDOW.exec(reason.replaceAll(/(?<=\d),(?=\d{3}\b)/g, ""))
        ?.slice(1)
        .find(Boolean),
    ) || undefined
  );
}

/**
 * For a refusal in words that we do not know: if it gives about the size of the request and a smaller size, the smaller
 * is the window.
 */
export function windowByFigures(reason: string, requestTokens: number): number | undefined {
  const figures = (reason.match(/(?<![\w.-])\d+(,\d{3})*(?![\w-])/g) ?? []).map((text) =>
    Number(text.replaceAll(",", "")),
  );
  const sizes = figures.filter((figure) => figure >= SMALLEST_WINDOW);
  const [window = 0, sent = 0] = sizes.toSorted((a, b) => a - b);
  const isRequestSize = sent > requestTokens * 0.6 && sent < requestTokens * 1.6;
  return sizes.length === 2 && window < sent && isRequestSize && !REPLY_LIMIT.test(reason) ? window : undefined;
}
