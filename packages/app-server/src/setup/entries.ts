// Reads what a user types or pastes as an address or a key. No error repeats the text, which may hold a key.
import { keyCredential } from "@codex/auth";
import { errorMessage, type SetupFault, UserError } from "@codex/protocol";

const EXAMPLE = "such as http://localhost:8080/v1";
const IS_NEARBY = /^(localhost|[\d.]+|\[.*\]|[^./]+|[^/]+\.(local|lan|internal))(:\d+)?(\/|$)/i;
const REQUEST_PATH = /(\/(chat\/completions|completions|responses|messages|models))?\/*$/;
const VARIABLE = /^\$(?:(\w+)|\{(\w+)\})$/;
/** Keys have small letters, or else are long and have no underscore. */
const USUAL_NAME = /^(?=.{1,15}$|.*_)[A-Z_][A-Z\d_]*$/;

/** An entry that cannot be saved as it is. */
export class BadEntry extends UserError {
  readonly field: SetupFault["field"];

  constructor(field: SetupFault["field"], message: string) {
    super(message);
    this.field = field;
  }
}

/** Adds a missing scheme, and drops the path of a single request. */
export function readAddress(typed: string): string {
  const text = typed.trim();
  if ((text.match(/https?:\/\//gi)?.length ?? 0) > 1)
    throw new BadEntry("address", `That is two addresses run together. Give one, ${EXAMPLE}.`);
  const whole = text.includes("://") ? text : `${IS_NEARBY.test(text) ? "http" : "https"}://${text}`;
  // A single word with no port is more likely a pasted key than a host, and must not be sent to a name server.
  const isWord = /^[\w-]+$/.test(text) && text !== "localhost";
  const url = !isWord && !/\s/.test(text) && URL.canParse(whole) ? new URL(whole) : null;
  if (!url || !/^https?:$/.test(url.protocol)) throw new BadEntry("address", `That is not an address, ${EXAMPLE}.`);
  if (url.username || url.password || [...url.searchParams.keys()].some((name) => /key|token|secret|sig/i.test(name)))
    throw new BadEntry("address", "The address is saved in plain text, so leave the password or key out of it.");
  return url.origin + url.pathname.replace(REQUEST_PATH, "") + url.search;
}

export type KeyEntry = { type: "apiKey"; key: string } | { type: "variable"; name: string };

/** A name is taken for a variable if it has a `$`, or is set. Only then can it reach the config. */
export function readKeyEntry(typed: string, env: NodeJS.ProcessEnv): KeyEntry {
  const text = typed.trim();
  const [, bare, braced] = VARIABLE.exec(text) ?? [];
  const name = bare ?? braced;
  if (name !== undefined) {
    if (Object.hasOwn(env, name) || USUAL_NAME.test(name)) return { type: "variable", name };
    throw new BadEntry("key", "No variable has that name. If it is the key itself, leave out the $.");
  }
  if (Object.hasOwn(env, text)) return { type: "variable", name: text };
  // As it is copied from a shell's profile or a header.
  const key = text.replace(/^(Bearer |(export )?[A-Z\d]+_[A-Z\d_]+=(?=[^=]))/, "").replace(/^(["'])(.*)\1$/, "$2");
  try {
    keyCredential(key);
  } catch (error) {
    throw new BadEntry("key", errorMessage(error));
  }
  return { type: "apiKey", key: key.trim() };
}

/** Whether a key may have been meant as the name of a variable that is not set. */
export function resemblesVariable(key: string): boolean {
  return key.includes("_") && USUAL_NAME.test(key);
}
