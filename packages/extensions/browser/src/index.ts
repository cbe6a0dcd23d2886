export { browser } from "./browser.ts";
export { locateBrowser } from "./locate.ts";
