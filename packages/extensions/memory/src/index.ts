export { Memories, placeOf } from "./memories.ts";
