// Node's own parser differs by version. In Node 20 a stray line swallows the next name.
export { parse } from "dotenv";
