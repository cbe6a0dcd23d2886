// The package's main entry also loads its stream and async parsers, which start-up has no use for.
declare module "@iarna/toml/parse-string.js" {
  export default function parseString(text: string): Record<string, unknown>;
}
