import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { HOOK_EVENTS } from "./hooks.ts";
import { Empty, type MethodSpec, page, PageParams } from "./spec.ts";

export const PLUGIN_PARTS = ["skills", "prompts", "agents", "hooks", "tools", "mcp"] as const;
export type PluginPart = (typeof PLUGIN_PARTS)[number];

const None = lazy(() => z.array(z.never()));
const Words = lazy(() => z.array(z.string()));
const MaybeText = lazy(() => z.string().nullable());

const PluginSource = lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("local"), path: z.string() }),
    z.object({ type: z.literal("git"), url: z.string(), path: MaybeText(), refName: MaybeText(), sha: MaybeText() }),
  ]),
);
export type PluginSource = Infer<typeof PluginSource>;

export const PluginSummary = lazy(() =>
  z.object({
    id: z.string().describe("NAME@MARKETPLACE"),
    name: z.string(),
    localVersion: MaybeText(),
    source: PluginSource(),
    installed: z.boolean(),
    enabled: z.boolean(),
    installPolicy: z.enum(["NOT_AVAILABLE", "AVAILABLE", "INSTALLED_BY_DEFAULT"]),
    authPolicy: z.enum(["ON_INSTALL", "ON_USE"]),
    availability: z.literal("AVAILABLE"),
    keywords: Words(),
    interface: z
      .object({
        displayName: MaybeText(),
        shortDescription: MaybeText(),
        capabilities: Words(),
        screenshots: None(),
        screenshotUrls: None(),
      })
      .nullable(),
  }),
);
export type PluginSummary = Infer<typeof PluginSummary>;

const Marketplaces = lazy(() =>
  z.object({
    marketplaces: z.array(
      z.object({
        name: z.string(),
        path: MaybeText(),
        interface: z.object({ displayName: MaybeText() }).nullable(),
        plugins: z.array(PluginSummary()),
      }),
    ),
    marketplaceLoadErrors: z.array(z.object({ marketplacePath: z.string(), message: z.string() })),
  }),
);
export type Marketplaces = Infer<typeof Marketplaces>;

const PluginDetail = lazy(() =>
  z.object({
    marketplaceName: z.string(),
    marketplacePath: MaybeText(),
    summary: PluginSummary(),
    description: MaybeText(),
    skills: z.array(z.object({ name: z.string(), description: z.string(), path: z.string(), enabled: z.boolean() })),
    hooks: z.array(z.object({ key: z.string(), eventName: z.enum(HOOK_EVENTS) })),
    mcpServers: Words(),
    apps: None(),
    appTemplates: None(),
  }),
);

const PluginReview = lazy(() =>
  z.object({
    pluginId: z.string(),
    version: z.string(),
    installedPath: z.string(),
    description: MaybeText(),
    enabled: z.boolean(),
    disabledParts: z.array(z.enum(PLUGIN_PARTS)),
    contents: z.array(
      z.object({
        part: z.enum(PLUGIN_PARTS),
        name: z.string(),
        runs: MaybeText().describe("Null if it is only text."),
      }),
    ),
    problems: Words(),
  }),
);
export type PluginReview = Infer<typeof PluginReview>;

const InFolders = lazy(() => z.object({ cwds: Words().nullish() }));
const InMarketplace = lazy(() => z.object({ marketplacePath: z.string(), pluginName: z.string() }));
const PluginRef = lazy(() =>
  z.object({ pluginId: z.string().describe("NAME@MARKETPLACE, or a NAME that only one has.") }),
);

export const pluginsMethods = {
  "plugin/list": {
    summary: "Lists the plugins of each marketplace, and those that are installed.",
    queue: "settings",
    params: lazy(() => InFolders().extend({ marketplaceKinds: Words().nullish() })),
    result: lazy(() => Marketplaces().extend({ featuredPluginIds: None() })),
  },
  "plugin/installed": {
    summary: "Lists the installed plugins.",
    queue: "settings",
    params: lazy(() => InFolders().extend({ installSuggestionPluginNames: Words().nullish() })),
    result: Marketplaces,
  },
  "plugin/search": {
    summary: "Finds plugins by their names, descriptions and keywords.",
    experimental: true,
    params: lazy(() => PageParams().extend({ ...InFolders().shape, searchTerm: z.string() })),
    result: lazy(() =>
      page(z.object({ plugin: PluginSummary(), marketplaceName: z.string(), marketplacePath: MaybeText() })),
    ),
  },
  "plugin/read": {
    summary: "Describes one plugin of a marketplace.",
    params: InMarketplace,
    result: lazy(() => z.object({ plugin: PluginDetail() })),
  },
  "plugin/install": {
    summary: "Installs a marketplace's plugin and enables it. Its hooks still have to be trusted.",
    queue: "settings",
    params: InMarketplace,
    result: lazy(() => z.object({ authPolicy: PluginSummary().shape.authPolicy, appsNeedingAuth: None() })),
  },
  "plugin/uninstall": {
    summary: "Removes a plugin. Its data folder stays.",
    queue: "settings",
    params: PluginRef,
    result: Empty,
  },
  "plugin/reconcile": {
    summary: "Reports no change, since only hosted plugins are brought up to date this way.",
    params: Empty,
    result: lazy(() =>
      z.object({ changedPlugins: None(), failedRemotePluginIds: None(), failedMaterializationRemotePluginIds: None() }),
    ),
  },
  "plugin/add": {
    summary: "Installs from a folder, a Git URL or a marketplace. A plugin that runs programs is left switched off.",
    extension: true,
    queue: "settings",
    params: lazy(() => z.object({ source: z.string().min(1), cwd: z.string(), marketplace: z.string().nullish() })),
    result: PluginReview,
  },
  "plugin/review": {
    summary: "Says what an installed plugin brings, with each command that it would run.",
    extension: true,
    queue: "settings",
    params: PluginRef,
    result: PluginReview,
  },
  "plugin/configure": {
    summary:
      "Switches an installed plugin, or parts of it, on or off. `parts` switches those that it names, and `disabledParts` replaces the whole list. `trustHooks` is for a user who has seen its review.",
    extension: true,
    queue: "settings",
    params: lazy(() =>
      PluginRef().extend({
        enabled: z.boolean().optional(),
        disabledParts: z.array(z.enum(PLUGIN_PARTS)).optional(),
        parts: z.partialRecord(z.enum(PLUGIN_PARTS), z.boolean()).optional(),
        trustHooks: z.boolean().optional(),
      }),
    ),
    result: PluginReview,
  },
  "marketplace/add": {
    summary: "Adds a marketplace from a folder, a file, a Git URL or GitHub's OWNER/REPO.",
    queue: "settings",
    params: lazy(() =>
      z.object({ source: z.string().min(1), refName: z.string().nullish(), sparsePaths: Words().nullish() }),
    ),
    result: lazy(() => z.object({ marketplaceName: z.string(), installedRoot: z.string(), alreadyAdded: z.boolean() })),
  },
  "marketplace/remove": {
    summary: "Removes a marketplace. Plugins that were installed from it stay.",
    queue: "settings",
    params: lazy(() => z.object({ marketplaceName: z.string() })),
    result: lazy(() => z.object({ marketplaceName: z.string(), installedRoot: MaybeText() })),
  },
  "marketplace/upgrade": {
    summary: "Fetches one Git marketplace again, or all. Installed plugins change only when they are installed again.",
    queue: "settings",
    params: lazy(() => z.object({ marketplaceName: z.string().nullish() })),
    result: lazy(() =>
      z.object({
        selectedMarketplaces: Words(),
        upgradedRoots: Words(),
        errors: z.array(z.object({ marketplaceName: z.string(), message: z.string() })),
      }),
    ),
  },
} satisfies Record<string, MethodSpec>;
