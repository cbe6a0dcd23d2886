export { monitors } from "./monitors.ts";
