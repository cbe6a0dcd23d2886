// What `codex plugin add` takes.
import { existsSync } from "node:fs";
import { gitSourceIn, withCheckout } from "@codex/git";
import { resolvePath } from "@codex/host";
import { adviceOn, type ParsedParams, UserError } from "@codex/protocol";
import { manifestFile, type Plugin, readManifest, readPlugin } from "./manifest.ts";
import {
  entryIn,
  findEntry,
  marketplaceFile,
  type MarketplaceSearch,
  type MarketplaceEntry,
  withOfferedPlugin,
} from "./marketplaces.ts";

/** The marketplace in the id of a plugin that came from none. */
const NO_MARKETPLACE = "local";

function entryFor(
  { source, marketplace, cwd }: ParsedParams<"plugin/add">,
  search: MarketplaceSearch,
): MarketplaceEntry {
  if (!marketplace) return findEntry(source, search);
  const file = /[/.]/.test(marketplace) ? marketplaceFile(resolvePath(cwd, marketplace)) : undefined;
  return file === undefined ? findEntry(`${source}@${marketplace}`, search) : entryIn(file, source);
}

/** The plugin's files may exist only while `use` runs. */
export function withPluginFrom<Answer>(
  request: ParsedParams<"plugin/add">,
  search: MarketplaceSearch,
  use: (plugin: Plugin) => Promise<Answer>,
): Promise<Answer> {
  const { source, cwd, marketplace } = request;
  const fromFolder = (folder: string): Promise<Answer> => {
    if (marketplaceFile(folder) && !manifestFile(folder)) {
      throw new UserError(`${source} is not a plugin's folder. If it is a marketplace, ${adviceOn("addMarketplace")}`);
    }
    return use(readPlugin(folder, `${readManifest(folder).manifest.name}@${NO_MARKETPLACE}`, search.codexHome));
  };
  if (!marketplace) {
    const repository = gitSourceIn(source);
    if (repository) return withCheckout(repository, fromFolder);
    const path = resolvePath(cwd, source);
    if (existsSync(path) && (/^\.|\//.test(source) || manifestFile(path))) return fromFolder(path);
  }
  const offer = entryFor(request, search);
  if (offer.policy?.installation === "NOT_AVAILABLE")
    throw new UserError(`Its marketplace marks ${offer.id} as not available.`);
  return withOfferedPlugin(offer, search.codexHome, use);
}
