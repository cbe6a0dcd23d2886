// Tells secrets from ordinary settings. A masked word garbles all code that holds it, so the value counts with the name.
import { existsSync } from "node:fs";
import { isRecord, parseJson } from "@codex/protocol";

export interface Secret {
  /** The variable or key that holds it. */
  name: string;
  /** Set where it is only a piece of that value, such as a URL's password. */
  piece?: string;
  value: string;
  /** For a value that could also be a word in ordinary text: it is masked only after this name or user. */
  onlyAfter?: string;
}

/**
 * What makes a value secret. `name`: a secret-like name. `nameOrLook`: also the look of a token, as in a `.env` file.
 * `nameAndLook`: both, as in an example file.
 */
export type Evidence = "name" | "nameOrLook" | "nameAndLook";

export const MIN_LENGTH = 8;
const MAX_LENGTH = 16 * 1024;

const HINT = /secret|token|pass|pw|key|cred|auth|pat|salt|pepper|dsn|cookie|webhook|jwt|bearer|private|sk/i;
const SECRET_WORD =
  /^(\w*(secret|token|password|passwd|passphrase|(api|access|secret|private)key)|pass|pwd?|cred(ential)?s?|secrets|authorization|pat|salt|pepper|dsn|cookie|webhook|jwt|bearer|sk)$/;
/** These also name things that are no secret, as in `SORT_KEY`. */
const VAGUE_WORD = /^(keys?|auth|tokens|private)$/;
const SECRET_KEY = /(api|access|private|signing|encryption|master|license|deploy|app|service|admin) key/;
/** A name that ends in one of these says something about a secret, or about nothing secret at all. */
const ORDINARY_WORD =
  /^(file|path|dir|folder|home|sock|socket|name|type|header|user|username|email|host|hostname|domain|port|ttl|timeout|expiry|expires|expiration|in|at|lifetime|length|limit|count|size|rounds|algorithm|alg|method|mode|store|provider|backend|helper|command|cmd|issuer|audience|scopes?|prefix|enabled|required|version|region|bucket|model|env|var|instructions|sha|commit|digest|tag|image|arn|id|url|uri|endpoint)$/;
const ORDINARY_NAME = /^(old)?pwd$|(public|config|sort|cache|partition|primary|foreign|routing) key$/;
const COMMON_VALUE =
  /^(true|false|null|none|undefined|required|optional|enabled|disabled|default|test(ing)?|dev(elopment)?|prod(uction)?|local(host)?|postgres(ql)?|mysql|redis|mongo(db)?|root|admin|user|guest|pass(word)?|secret|token|example|dummy|fake|sample|empty|todo|ollama|lm-studio|not[-_ ]?(needed|set|used)|x-oauth-basic)$/i;
const PLACEHOLDER =
  /^(your[-_ ]|<.*>$|\{\{|(\w+[-_])?(x+|\*+|\.+)$)|(change|replace)[-_ ]?(me|this|it)|placeholder|[-_ ]here$/i;
const REFERENCE = /^(\$(\{|\(|[a-z_]+$|[A-Z_][A-Z\d_]*$|\d$)|`|%\w+%$)/;
const SCHEME = /^(?:authorization: *)?(?:bearer|basic|token) +(?=\S+$)/i;
const URL_LOGIN = /:\/\/([^\s:/@"']{0,256})(?::([^\s/"']{1,1024}))?@/g;
const SETTING = /(?<![\w-])([\w-]{2,64})(?:=|(?<=authorization): *\w+ +)([^\s&;,"']+)/gi;

function wordsOf(name: string): string[] {
  const spaced = name.replaceAll(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return spaced.match(/[a-z]+/g) ?? [];
}

function rate(name: string): "secret" | "vague" | "ordinary" | "unknown" {
  const words = wordsOf(name);
  const phrase = words.join(" ");
  // Whoever has one of these addresses can use it.
  if (/webhook (\w+ )?ur[il]$/.test(phrase)) return "secret";
  if (ORDINARY_WORD.test(words.at(-1) ?? "") || ORDINARY_NAME.test(phrase)) {
    return phrase.endsWith("access key id") ? "secret" : "ordinary";
  }
  if (words.some((word) => SECRET_WORD.test(word)) || SECRET_KEY.test(phrase)) return "secret";
  return words.some((word) => VAGUE_WORD.test(word)) ? "vague" : "unknown";
}

/** True if some stretch switches between digits, capitals and small letters more often than names and words do. */
export function looksRandom(text: string): boolean {
  return (text.match(/[a-z\d+/]{12,}/gi) ?? []).some((run) => {
    const digitEdges = run.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
    const caseEdges = run.match(/[a-z](?=[A-Z])|[A-Z](?=[a-z])/g)?.length ?? 0;
    return digitEdges >= 4 || digitEdges + caseEdges >= 0.4 * run.length;
  });
}

function isPath(value: string): boolean {
  return /^(~|\.\.?|\$\w+)\//.test(value) || (value.startsWith("/") && (!looksRandom(value) || existsSync(value)));
}

function judged(secret: Secret, isVague: boolean, after: string): Secret[] {
  const { value } = secret;
  if (value.length < 4 || value.length > MAX_LENGTH || value === after || /^[\d.]{0,5}$/.test(value)) return [];
  if (COMMON_VALUE.test(value) || PLACEHOLDER.test(value) || REFERENCE.test(value) || isPath(value)) return [];
  if (isVague && /^[a-z]{0,12}([_.: -][a-z]{0,12})?$/.test(value) && !/secret/.test(value)) return [];
  const isWord = /^([A-Z]?[a-z]{0,15}|[A-Z]{0,15}|\d{0,11})$/.test(value);
  return [isWord || value.length < MIN_LENGTH ? { ...secret, onlyAfter: after } : secret];
}

/** The logins of URLs, and settings such as `password=…` in a connection string or a command line. */
export function secretsWithin(name: string, text: string): Secret[] {
  const logins = [...(text.includes("@") ? text.matchAll(URL_LOGIN) : [])].flatMap(([, user = "", password = ""]) => [
    ...(looksRandom(user) || (/^[\w-]{16,}$/.test(user) && !password) ? [{ name, piece: "user", value: user }] : []),
    ...judged({ name, piece: "password", value: password }, false, user),
  ]);
  const settings = [...(HINT.test(text) ? text.matchAll(SETTING) : [])].flatMap(([, key = "", value = ""]) => {
    const rating = rate(key);
    if (rating !== "secret" && !((rating === "vague" || key === "sig") && looksRandom(value))) return [];
    return judged({ name, piece: key.replace(/^-+/, ""), value }, false, key);
  });
  return [...logins, ...settings];
}

/** The secrets among the strings of a table. `evidence` may depend on the keys that lead to a string. */
export function secretsInTable(table: unknown, evidence: (keys: string[]) => Evidence, keys: string[] = []): Secret[] {
  if (typeof table === "string") return secretsOf(keys.at(-1) ?? "", table, evidence(keys));
  if (isRecord(table)) {
    return Object.entries(table).flatMap(([key, value]) => secretsInTable(value, evidence, [...keys, key]));
  }
  if (!Array.isArray(table)) return [];
  // Among a program's arguments, a value follows its flag.
  const flagBefore = (index: number): string[] => /^--([\w-]+)$/.exec(String(table[index - 1]))?.slice(1) ?? [];
  return table.flatMap((value: unknown, index) =>
    secretsInTable(value, evidence, String(value).startsWith("--") ? keys : [...keys, ...flagBefore(index)]),
  );
}

/** The secrets in one variable or setting. */
export function secretsOf(name: string, given: string, evidence: Evidence): Secret[] {
  const value = given.trim().replace(SCHEME, "");
  const json = value.startsWith("{") ? parseJson(value) : undefined;
  if (isRecord(json)) {
    return secretsInTable(json, () => "name").map((inner) => ({ ...inner, name, piece: inner.name }));
  }
  const within = secretsWithin(name, given);
  const rating = evidence === "nameOrLook" || HINT.test(name) ? rate(name) : "ordinary";
  const isUrl = /^[a-z][\w+.:-]{0,32}:\/\//i.test(value);
  const looksSecret = (): boolean =>
    /^[\w+/=.-]{12,}$/.test(value) && (looksRandom(value) || /(secret|token|password).*\d/i.test(value));
  const isSecret = isUrl
    ? within.length === 0 && /hook|secret/i.test(name) && rating === "secret" && !/\/\/localhost\b/.test(value)
    : rating !== "ordinary" && (rating !== "unknown" || (evidence === "nameOrLook" && looksSecret()));
  const found = [...(isSecret ? judged({ name, value }, rating === "vague", name) : []), ...within];
  return evidence === "nameAndLook" ? found.filter((secret) => looksRandom(secret.value)) : found;
}
