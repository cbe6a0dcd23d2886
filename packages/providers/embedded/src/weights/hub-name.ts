/** `owner/repo`, `owner/repo:QUANT` or `owner/repo/file.gguf`. */
export interface HubName {
  repo: string;
  quant?: string;
  file?: string;
}

/** Names become paths under the home folder, so no part may climb out of it or hide among our own dot files. */
export function isSafePath(path: string): boolean {
  return path.split("/").every((part) => /^\w[\w.+=@ -]*$/.test(part));
}

export function parseHubName(text: string): HubName | undefined {
  const match = /^(?<repo>[\w.-]+\/[\w.-]+)(?::(?<quant>\w+)|\/(?<file>.+\.gguf))?$/i.exec(text);
  const { repo, quant, file } = match?.groups ?? {};
  if (repo === undefined || !isSafePath(repo)) return undefined;
  if (file !== undefined) return isSafePath(file) ? { repo, file } : undefined;
  return quant === undefined ? { repo } : { repo, quant: quant.toUpperCase() };
}

export function formatHubName({ repo, quant, file }: HubName): string {
  if (file !== undefined) return `${repo}/${file}`;
  return quant === undefined ? repo : `${repo}:${quant}`;
}
