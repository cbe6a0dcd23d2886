import { tryOr } from "@codex/protocol";
import { MIN_LENGTH } from "./recognize.ts";

/** One way in which a secret can appear in text. */
export interface Spelling {
  text: string;
  /** How it differs from the value as it stands, for the mask. */
  form?: string;
}

/** The characters that depend on `bytes` alone, for each of the three places at which they can start in longer data. */
function base64Cores(bytes: Buffer): string[] {
  return [0, 1, 2].map((shift) => {
    const encoded = Buffer.concat([Buffer.alloc(shift), bytes]).toString("base64");
    return encoded.slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3));
  });
}

function urlDecoded(value: string): string {
  return tryOr(() => decodeURIComponent(value), value);
}

/** A value of several lines is masked line by line, since tools number, indent and escape them. */
export function spellingsOf(value: string): Spelling[] {
  const lines = value.split(/\r?\n/).map((line, index) => ({ text: line.trim(), form: `line${index + 1}` }));
  const distinctive = lines.filter(({ text }) => text.length >= MIN_LENGTH && !/^-----.*-----$/.test(text));
  const bytes = Buffer.from(value);
  const json = JSON.stringify(value).slice(1, -1);
  const url = encodeURIComponent(bytes.toString());
  const cores = base64Cores(bytes);
  const as = (form: string, ...texts: string[]): Spelling[] => texts.map((text) => ({ text, form }));
  const escaped = [
    ...as("escaped", json, json.replaceAll("/", "\\/"), value.replaceAll(/["$`\\]/g, "\\$&")),
    ...as("escaped", value.replaceAll("'", "'\\''"), value.replaceAll("&", "&amp;").replaceAll("<", "&lt;")),
  ];
  const spellings = [
    ...(lines.length > 1 && distinctive.length > 0 ? distinctive : [{ text: value }, ...escaped]),
    ...as("url", url, url.replaceAll("%20", "+"), url.replaceAll("%2F", "/")),
    ...as(
      "url",
      url.replaceAll(/%../g, (escape) => escape.toLowerCase()),
    ),
    ...as(
      "url",
      url.replaceAll(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`),
    ),
    ...as("decoded", urlDecoded(value), value.replaceAll("&amp;", "&")),
    ...as("base64", bytes.toString("base64"), ...cores),
    ...as("base64", ...cores.map((core) => core.replaceAll("+", "-").replaceAll("/", "_"))),
    ...as("hex", bytes.toString("hex"), bytes.toString("hex").toUpperCase()),
  ];
  return spellings.filter(({ text, form }) => text.length >= MIN_LENGTH && (text !== value || form === undefined));
}
