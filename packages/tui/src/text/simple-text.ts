// Setting up ICU's segmenter and the emoji pattern takes a quarter of the chat's start, and most text needs neither.
// The build gives Ink and its libraries these short cuts too.
import { lazy } from "@codex/protocol";

/** Latin letters, punctuation and the chat's own symbols. Each is one grapheme, one cell wide. */
const NARROW = String.raw` -~\u00a0-\u00a8\u00b0-\u017f\u2010-\u2027\u2039\u203a\u2190-\u2193\u2500-\u25a9\u25b8\u25c6\u25cb\u25cf\u2713\u2717\u2800-\u28ff`;
const ALL_NARROW = new RegExp(`^[${NARROW}]*$`);
const ALL_SINGLE = new RegExp(`^[\\n\\u001b${NARROW}]*$`);
// oxlint-disable-next-line no-control-regex -- a style begins with Escape
const STYLES = /\u001b\[[\d;]*m/g;

interface Segment {
  segment: string;
  index: number;
}

type Segments = Iterable<Segment> & { containing(index: number): Segment | undefined };

const fullSegmenter = lazy(() => new Intl.Segmenter());

/** The width of styled text, or null where it takes `string-width` to tell. */
export function simpleWidth(text: string): number | null {
  const bare = text.replaceAll(STYLES, "");
  return ALL_NARROW.test(bare) ? bare.length : null;
}

export const segmenter = {
  segment(text: string): Segments {
    if (!ALL_SINGLE.test(text)) return fullSegmenter().segment(text);
    const segments = text.split("").map((segment, index) => ({ segment, index }));
    return Object.assign(segments, { containing: (index: number) => segments[index] });
  },
};
