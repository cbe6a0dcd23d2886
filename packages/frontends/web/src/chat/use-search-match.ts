import { inputText, SearchQuery } from "@codex/protocol";
import type { Row } from "@codex/ui-model";
import { type RefObject, useEffect, useRef } from "react";
import type { VirtualizerHandle } from "virtua";
import { currentRoute } from "../shell/route.ts";
import { useStore } from "../state/store.ts";

const HIGHLIGHT = "search";
/** Rows are measured after they are drawn, so the match moves for a few frames. */
const SETTLING_FRAMES = 20;

function messageOf(row: Row): string {
  if (row.kind !== "item") return "";
  const { item } = row;
  if (item.type === "userMessage") return inputText(item.content);
  return item.type === "agentMessage" ? item.text : "";
}

function rangesIn(element: Element, query: SearchQuery): Range[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes: { node: Node; start: number }[] = [];
  let text = "";
  for (let node; (node = walker.nextNode()); text += node.textContent) nodes.push({ node, start: text.length });
  const pointAt = (offset: number): [Node, number] => {
    const { node, start } = nodes.findLast((each) => each.start <= offset) ?? { node: element, start: offset };
    return [node, offset - start];
  };
  return query.ranges(text).map(([start, end]) => {
    const range = new Range();
    range.setStart(...pointAt(start));
    range.setEnd(...pointAt(end));
    return range;
  });
}

/**
 * Scrolls to the message that the address's search finds, and marks the words. `onFound` is called first. Give the
 * result to the list as its `ref`.
 */
export function useSearchMatch(rows: Row[], onFound: () => void): RefObject<VirtualizerHandle | null> {
  const list = useRef<VirtualizerHandle>(null);
  const route = useStore(currentRoute);
  const search = route.view === "thread" ? route.search : undefined;
  useEffect(() => {
    const query = new SearchQuery(search ?? "");
    const ranks = search ? rows.map((row) => query.rank(messageOf(row))) : [];
    const index = ranks.includes(2) ? ranks.indexOf(2) : ranks.indexOf(1);
    const key = rows[index]?.key;
    if (key === undefined) return undefined;
    onFound();
    let frames = 0;
    let frame = requestAnimationFrame(function reveal() {
      const element = document.querySelector(`[data-row="${CSS.escape(key)}"]`);
      const ranges = element ? rangesIn(element, query) : [];
      CSS.highlights.set(HIGHLIGHT, new Highlight(...ranges));
      const shown = ranges[0]?.startContainer.parentElement ?? element;
      if (shown) shown.scrollIntoView({ block: "center" });
      else list.current?.scrollToIndex(index);
      if (++frames < SETTLING_FRAMES) frame = requestAnimationFrame(reveal);
    });
    return () => {
      cancelAnimationFrame(frame);
      CSS.highlights.delete(HIGHLIGHT);
    };
  }, [search]);
  return list;
}
