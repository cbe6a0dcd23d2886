// A marketplace is a file that lists plugins, and says where each is.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathInside, readJsonFile } from "@codex/config";
import { withCheckout } from "@codex/git";
import { realPath, resolvePath } from "@codex/host";
import {
  adviceOn,
  explainIssues,
  errorMessage,
  type Infer,
  lazy,
  type Marketplaces,
  type PluginSource,
  type PluginSummary,
  tryOr,
  UserError,
} from "@codex/protocol";
import * as z from "zod";
import { FolderName, type Plugin, readManifest, readPlugin } from "./manifest.ts";
import { type Home, installedRoot, isPluginEnabled } from "./store.ts";

const FILES = [".agents/plugins/marketplace.json", ".claude-plugin/marketplace.json"];

const Entry = lazy(() => {
  const inGit = { path: z.string().nullish(), ref: z.string().nullish(), sha: z.string().nullish() };
  const elsewhere = z.discriminatedUnion("source", [
    z.object({ source: z.literal("local"), path: z.string() }),
    z.object({ source: z.enum(["url", "git", "git-subdir"]), url: z.string(), ...inGit }),
    z.object({ source: z.literal("github"), repo: z.string(), ...inGit }),
  ]);
  return z.object({
    name: FolderName(),
    description: z.string().nullish(),
    source: z.union([z.string(), elsewhere], "expected a path, or a local, url, git-subdir or github source"),
    policy: z
      .object({
        installation: z.enum(["NOT_AVAILABLE", "AVAILABLE", "INSTALLED_BY_DEFAULT"]).optional(),
        authentication: z.enum(["ON_INSTALL", "ON_USE"]).optional(),
      })
      .nullish(),
  });
});

const MarketplaceFile = lazy(() =>
  z.object({
    name: FolderName(),
    interface: z.object({ displayName: z.string().nullable().default(null) }).nullish(),
    plugins: z.array(z.unknown()),
  }),
);

/** A plugin as a marketplace lists it. */
export interface MarketplaceEntry extends Omit<Infer<typeof Entry>, "source"> {
  id: string;
  source: PluginSource;
  /** The entry's other keys, which serve as the manifest of a plugin that has none. */
  details?: object;
}

export interface Marketplace extends Omit<Infer<typeof MarketplaceFile>, "plugins"> {
  file: string;
  offers: MarketplaceEntry[];
  problems: string[];
}

export interface MarketplaceSearch extends Home {
  /** Folders that may hold one without being named in the config: the user's home, and projects. */
  folders: string[];
}

export function snapshotFolder(name: string, codexHome: string): string {
  return pathInside(join(codexHome, ".tmp/marketplaces"), FolderName().parse(name));
}

export function githubUrl(repository: string): string {
  return /^[\w.-]+\/[\w.-]+$/.test(repository)
    ? `https://github.com/${repository.replace(/\.git$/, "")}.git`
    : repository;
}

/** The marketplace file that `path` is, or that this folder holds. */
export function marketplaceFile(path: string): string | undefined {
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  return FILES.map((name) => join(path, name)).find((file) => existsSync(file));
}

/** Where the file's relative paths start. */
export function rootOf(file: string): string {
  const usual = FILES.find((name) => file.endsWith(`/${name}`));
  return usual ? file.slice(0, -usual.length - 1) : dirname(file);
}

function sourceOf(source: Infer<typeof Entry>["source"], root: string): PluginSource {
  if (typeof source === "string") return { type: "local", path: pathInside(root, source) };
  if (source.source === "local") return { type: "local", path: pathInside(root, source.path) };
  // Such a URL names the marketplace's own repository, whose files are at hand.
  if (source.source !== "github" && /^\.(\/|$)/.test(source.url))
    return { type: "local", path: pathInside(root, join(source.url, source.path ?? ".")) };
  const url = githubUrl(source.source === "github" ? source.repo : source.url);
  return { type: "git", url, path: source.path ?? null, refName: source.ref ?? null, sha: source.sha ?? null };
}

export function readMarketplace(file: string): Marketplace {
  const document = readJsonFile(file, MarketplaceFile());
  if (!document) throw new UserError(`There is no marketplace file ${file}.`);
  const { plugins, ...about } = document;
  const marketplace: Marketplace = { ...about, file, offers: [], problems: [] };
  for (const [index, written] of plugins.entries()) {
    try {
      const entry = Entry().parse(written);
      const { source: _source, policy: _policy, ...details } = z.looseObject({}).parse(written);
      marketplace.offers.push({
        ...entry,
        details: { ...details, ...(basename(dirname(file)) === ".claude-plugin" && { isForClaude: true }) },
        id: `${entry.name}@${about.name}`,
        source: sourceOf(entry.source, rootOf(file)),
      });
    } catch (error) {
      const name = Entry().pick({ name: true }).safeParse(written).data?.name ?? index + 1;
      marketplace.problems.push(
        `Plugin ${name} is left out: ${error instanceof z.ZodError ? explainIssues(error) : errorMessage(error)}`,
      );
    }
  }
  return marketplace;
}

function knownMarketplaces(
  { loaded, codexHome, folders }: MarketplaceSearch,
  errors: Marketplaces["marketplaceLoadErrors"],
): Marketplace[] {
  const found = new Map<string, Marketplace>();
  const read = (label: string, locate: () => string | undefined): void => {
    try {
      const file = locate();
      const marketplace = file === undefined ? null : readMarketplace(realPath(file));
      if (!marketplace || found.has(marketplace.name)) return;
      found.set(marketplace.name, marketplace);
      errors.push(...marketplace.problems.map((message) => ({ marketplacePath: marketplace.file, message })));
    } catch (error) {
      errors.push({ marketplacePath: label, message: errorMessage(error) });
    }
  };
  for (const [name, { source_type: type, source = "" }] of Object.entries(loaded.config.marketplaces ?? {})) {
    read(source, () => {
      const root = type === "git" ? snapshotFolder(name, codexHome) : resolvePath(codexHome, source);
      return marketplaceFile(root) ?? join(root, ...FILES.slice(0, 1));
    });
  }
  for (const folder of folders) read(folder, () => marketplaceFile(folder));
  return [...found.values()];
}

export function summaryOf(
  { id, name, source, policy, description }: MarketplaceEntry,
  { codexHome, loaded }: Home,
): PluginSummary {
  const root = loaded.config.plugins?.[id] ? installedRoot(id, codexHome) : null;
  const folder = root ?? (source.type === "local" ? source.path : null);
  // A listing must not fail for one broken manifest. Installing or loading the plugin reports it.
  const manifest = folder === null ? null : tryOr(() => readManifest(folder, name).manifest, null);
  const shortDescription = manifest?.interface?.shortDescription ?? manifest?.description ?? description ?? null;
  const displayName = manifest?.interface?.displayName ?? null;
  return {
    id,
    name,
    localVersion: root === null ? (manifest?.version ?? null) : basename(root),
    source,
    installed: root !== null,
    enabled: root !== null && isPluginEnabled(id, loaded),
    installPolicy: policy?.installation ?? "AVAILABLE",
    authPolicy: policy?.authentication ?? "ON_INSTALL",
    availability: "AVAILABLE",
    keywords: manifest?.keywords ?? [],
    interface: { displayName, shortDescription, capabilities: [], screenshots: [], screenshotUrls: [] },
  };
}

/** An installed plugin that no marketplace lists stands under the name in its id. */
export function listMarketplaces(search: MarketplaceSearch): Marketplaces {
  const errors: Marketplaces["marketplaceLoadErrors"] = [];
  const marketplaces: Marketplaces["marketplaces"] = knownMarketplaces(search, errors).map((each) => ({
    name: each.name,
    path: each.file,
    interface: each.interface ?? null,
    plugins: each.offers.map((offer) => summaryOf(offer, search)),
  }));
  for (const id of Object.keys(search.loaded.config.plugins ?? {})) {
    if (marketplaces.some(({ plugins }) => plugins.some((plugin) => plugin.id === id))) continue;
    const [name = "", marketplaceName = ""] = id.split("@");
    try {
      const path = installedRoot(id, search.codexHome);
      if (path === null) throw new UserError(`The files of ${id} are missing.`);
      const summary = summaryOf({ id, name, source: { type: "local", path } }, search);
      const marketplace = marketplaces.find((each) => each.name === marketplaceName);
      if (marketplace) marketplace.plugins.push(summary);
      else marketplaces.push({ name: marketplaceName, path: null, interface: null, plugins: [summary] });
    } catch (error) {
      errors.push({ marketplacePath: join(search.codexHome, "config.toml"), message: errorMessage(error) });
    }
  }
  return { marketplaces, marketplaceLoadErrors: errors };
}

export function entryIn(file: string, pluginName: string): MarketplaceEntry {
  const { offers, problems } = readMarketplace(file);
  const offer = offers.find(({ name }) => name === pluginName);
  if (!offer) throw new UserError([`${file} lists no plugin "${pluginName}".`, ...problems].join(" "));
  return offer;
}

/** `reference` is NAME@MARKETPLACE, or a name that only one marketplace has. */
export function findEntry(reference: string, search: MarketplaceSearch): MarketplaceEntry {
  const errors: Marketplaces["marketplaceLoadErrors"] = [];
  const offers = knownMarketplaces(search, errors).flatMap((marketplace) => marketplace.offers);
  const [offer, ...others] = offers.filter(({ id, name }) => id === reference || name === reference);
  if (!offer) {
    const advice = adviceOn("availablePlugins");
    throw new UserError(
      [
        `"${reference}" is not a folder, a Git URL or a known plugin.`,
        advice,
        ...errors.map(({ message }) => message),
      ].join(" "),
    );
  }
  if (others.length > 0)
    throw new UserError(
      `Several plugins have that name. Say which: ${[offer, ...others].map(({ id }) => id).join(", ")}.`,
    );
  return offer;
}

/** The plugin's files may exist only while `use` runs. */
export function withOfferedPlugin<Answer>(
  { id, source, details }: MarketplaceEntry,
  codexHome: string,
  use: (plugin: Plugin) => Promise<Answer>,
): Promise<Answer> {
  if (source.type === "local") return use(readPlugin(source.path, id, codexHome, details));
  const repository = { url: source.url, ref: source.sha ?? source.refName };
  return withCheckout(repository, (folder) =>
    use(readPlugin(pathInside(folder, source.path ?? "."), id, codexHome, details)),
  );
}
