// A provider's `query_params`. As in Codex CLI they are written as they are sent, so a signature keeps its escapes.

/** What would end the value or the query, and a percent sign that begins no escape. `URL` escapes the rest. */
const UNSAFE_IN_VALUE = /[&#\s]|%(?![\da-f]{2})/gi;

function escaped(text: string): string {
  return text.replaceAll(UNSAFE_IN_VALUE, (character) => encodeURIComponent(character));
}

/** The query of `url` with `parameters`, which replace any of the same name. */
export function queryWith(url: URL, parameters: Record<string, string>): string {
  const added = new Map(
    Object.entries(parameters).map(([name, value]) => [escaped(name).replaceAll("=", "%3D"), escaped(value)]),
  );
  const kept = queryFields(url).filter((field) => !added.has(field.replace(/=.*/, "")));
  return [...kept, ...Array.from(added, ([name, value]) => `${name}=${value}`)].join("&");
}

/** Each `name=value` as it is sent. */
export function queryFields(url: URL): string[] {
  return url.search.slice(1).split("&").filter(Boolean);
}
