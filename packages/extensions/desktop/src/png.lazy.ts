export { PNG } from "pngjs";
