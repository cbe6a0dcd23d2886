export { desktop } from "./desktop.ts";
export { locateDesktop } from "./locate.ts";
