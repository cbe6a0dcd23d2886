// Tells secrets from ordinary settings. Masking a common word would garble all code that holds it, so both the name and
// the value are judged.
import { existsSync } from "node:fs";
import { isRecord, lazy, parseJson } from "@codex/protocol";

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

// Sets, since compiling long patterns would slow each start.
const wordSet = (text: string): Set<string> => new Set(text.split(/\s+/));

/** A quick test that rules out most names before the slower ones run. */
const HINT = /secret|token|pass|pw|key|cred|auth|pat|salt|pepper|dsn|cookie|webhook|jwt|bearer|private|sk/i;
const secretWords = lazy(() =>
  wordSet(`pass pw pwd cred creds credential credentials secrets authorization pat salt pepper dsn cookie webhook
    jwt bearer sk`),
);
/** Also at the end of a word, as in `PGPASSWORD`. */
const SECRET_ENDINGS = "secret token password passwd passphrase apikey accesskey secretkey privatekey".split(" ");
/** These also name things that are no secret, as in `SORT_KEY`. */
const VAGUE_WORD = /^(keys?|auth|tokens|private)$/;
const SECRET_KEY = /(api|access|private|signing|encryption|master|license|deploy|app|service|admin) key/;
/** A name that ends in one of these says something about a secret, or about nothing secret at all. */
const ordinaryWords = lazy(() =>
  wordSet(`file path dir folder home sock socket name type header user username email host hostname domain port ttl
    timeout expiry expires expiration in at lifetime length limit count size rounds algorithm alg method mode
    store provider backend helper command cmd issuer audience scope scopes prefix enabled required version
    region bucket model env var instructions sha commit digest tag image arn id url uri endpoint`),
);
const ORDINARY_NAME = /^(old)?pwd$|(public|config|sort|cache|partition|primary|foreign|routing) key$/;
const commonValues = lazy(() =>
  wordSet(`true false null none undefined required optional enabled disabled default test testing dev development
    prod production local localhost postgres postgresql mysql redis mongo mongodb root admin user guest pass
    password secret token example dummy fake sample empty todo ollama lm-studio not-needed not-set not-used
    x-oauth-basic`),
);
const PLACEHOLDER =
  /^(your[-_ ]|<.*>$|\{\{|(\w+[-_])?(x+|\*+|\.+)$)|(change|replace)[-_ ]?(me|this|it)|placeholder|[-_ ]here$/i;
const REFERENCE = /^(\$(\{|\(|[a-z_]+$|[A-Z_][A-Z\d_]*$|\d$)|`|%\w+%$)/;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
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
  if (ordinaryWords().has(words.at(-1) ?? "") || ORDINARY_NAME.test(phrase)) {
    return phrase.endsWith("access key id") ? "secret" : "ordinary";
  }
  if (
    words.some((word) => secretWords().has(word) || SECRET_ENDINGS.some((ending) => word.endsWith(ending))) ||
    SECRET_KEY.test(phrase)
  )
    return "secret";
  return words.some((word) => VAGUE_WORD.test(word)) ? "vague" : "unknown";
}

/** True if some stretch switches between digits, capitals and small letters more often than names and words do. */
export function looksRandom(text: string): boolean {
  return (text.match(/[\w+/-]{12,}/g) ?? []).some((run) => {
    if (/^[A-Z]?[a-z]+([A-Z][a-z]+)*$/.test(run)) return false;
    const caseEdges = run.match(/[a-z](?=[A-Z])|[A-Z](?=[a-z])/g)?.length ?? 0;
    const isMixed = (piece: string): boolean => piece.length >= 12 && digitEdges(piece) >= 4;
    return digitEdges(run) + caseEdges >= 0.35 * run.length || run.split(/[_-]/).some(isMixed) || UUID.test(run);
  });
}

function digitEdges(text: string): number {
  return text.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
}

function isPath(value: string): boolean {
  return /^(~|\.\.?|\$\w+)\//.test(value) || (value.startsWith("/") && (!looksRandom(value) || existsSync(value)));
}

function judged(secret: Secret, isVague: boolean, after: string): Secret[] {
  const { value } = secret;
  if (value.length < 4 || value.length > MAX_LENGTH || value === after || /^[\d.]{0,5}$/.test(value)) return [];
  if (commonValues().has(value.toLowerCase()) || PLACEHOLDER.test(value) || REFERENCE.test(value) || isPath(value))
    return [];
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
  const settings = [...(/[= ]/.test(text) && HINT.test(text) ? text.matchAll(SETTING) : [])].flatMap(
    ([, key = "", value = ""]) => {
      const rating = rate(key);
      if (rating !== "secret" && !((rating === "vague" || key === "sig") && looksRandom(value))) return [];
      return judged({ name, piece: key.replace(/^-+/, ""), value }, false, key);
    },
  );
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
  const kept = (found: Secret[]): Secret[] =>
    found.filter((secret) => evidence !== "nameAndLook" || looksRandom(secret.value));
  const rating = evidence === "nameOrLook" || HINT.test(name) ? rate(name) : "ordinary";
  if (rating === "ordinary") return kept(within);
  const isUrl = /^[a-z][\w+.:-]{0,32}:\/\//i.test(value);
  const looksSecret = (): boolean =>
    /^[\w+/=.-]{12,}$/.test(value) && (looksRandom(value) || /(secret|token|password).*\d/i.test(value));
  const isSecret = isUrl
    ? within.length === 0 && /hook|secret/i.test(name) && rating === "secret" && !/\/\/localhost\b/.test(value)
    : rating !== "unknown" || (evidence === "nameOrLook" && looksSecret());
  return kept([...(isSecret ? judged({ name, value }, rating === "vague", name) : []), ...within]);
}
