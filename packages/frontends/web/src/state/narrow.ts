import { Store } from "./store.ts";

const query = matchMedia("(max-width: 679px)");

/** True at the width of a phone, as the style sheets reckon it. */
export const isNarrow = new Store(query.matches);
query.addEventListener("change", ({ matches }) => isNarrow.set(matches));
