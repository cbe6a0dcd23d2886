export { isProbablyReaderable, Readability } from "@mozilla/readability";
export { parseHTML } from "linkedom";
export { default as Turndown } from "turndown";
