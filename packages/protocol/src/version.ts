/** This program's version. A test keeps it equal to the one in package.json. */
export const VERSION = "0.2.0";

/** The release of OpenAI's Codex CLI whose flags, protocol and files this program matches. */
export const COMPATIBLE_VERSION = "0.177.3";
