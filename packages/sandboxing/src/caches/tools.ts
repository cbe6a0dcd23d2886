// Where toolchains keep what they download and build, and how each is told to use another folder.
import { delimiter, join } from "node:path";
import { statsOf } from "@codex/host";
import type { Command } from "../backend.ts";
import { readConfigText } from "../git/locate.ts";

/** A part of the user's cache to make available in a private folder, where no overlay can show it. */
export interface Seed {
  /** Relative to the cache. `*` stands for any run of characters within a name. */
  path: string;
  /** It is seeded only for a project that has one of these files. Without any, always. */
  markers?: string[];
  /** Entries this deep are linked whole. Without it, only files are linked. */
  depth?: number;
  /** Files that the tool rewrites in place, which therefore have to be copied. */
  copies?: RegExp;
  /**
   * Seeds each folder at the path whole or not at all, because the tool would take a partial folder for a complete one.
   */
  hasWholeFolders?: boolean;
  /** Picks the entries at the path that a project needs. */
  pick?: (names: string[], projectFolder: string) => string[];
  /** Where the user's copy is, if not in the cache's folder. */
  source?: string;
}

export interface ToolCache {
  name: string;
  /** The user's own cache folder. */
  folder: string;
  /** The variables that point the tool to a private folder instead. Without this, the cache needs an overlay. */
  redirect?: (folder: string) => NodeJS.ProcessEnv;
  /** The variables that the tool needs in order to use an overlay. */
  overlaid?: NodeJS.ProcessEnv;
  /** Where in the private folder the tool then expects what `folder` holds. */
  within?: string;
  seeds?: Seed[];
}

const NODE_PROJECT = ["package.json"];
const PYTHON_PROJECT = ["pyproject.toml", "requirements.txt", "setup.py"];
const ALL = /^/;
const MAX_LOCK_BYTES = 32 * 1024 * 1024;
/** Yarn 1 gives root a home of its own. */
const YARN_ROOT_CACHE = "/usr/local/share/.cache";

/** These have no variable, or one that would hide the user's settings too. */
const OVERLAY_ONLY = [".local/share/dotnet", ".bun/install", ".ivy2", ".sbt", ".pub-cache", ".node-gyp", ".ccache"];

/** `hasFile` says whether the project's top folder has a file. */
export function toolCaches(home: string, env: NodeJS.ProcessEnv, hasFile: (name: string) => boolean): ToolCache[] {
  const setting = (file: string, key: string): string | undefined =>
    new RegExp(String.raw`^\s*${key}\s*[=:]\s*["']?(.*?)["']?\s*$`, "m")
      .exec(readConfigText(file) ?? "")?.[1]
      ?.replace(/^~(?=\/)/, () => home);
  const isMac = process.platform === "darwin";
  const configHome = env.XDG_CONFIG_HOME ?? join(home, isMac ? "Library/Preferences" : ".config");
  const goConfigHome = isMac ? join(home, "Library/Application Support") : configHome;
  // On macOS these tools ignore `XDG_CACHE_HOME`, so each needs its own variable.
  const onMac = (name: string): string | undefined => (isMac ? join(home, "Library/Caches", name) : undefined);
  const goSetting = (key: string): string | undefined =>
    env[key] || setting(env.GOENV ?? join(goConfigHome, "go/env"), key);
  const goPath = goSetting("GOPATH") ?? join(home, "go");
  const npmrc = join(home, ".npmrc");
  const pnpmHome = env.PNPM_HOME ?? join(env.XDG_DATA_HOME ?? join(home, isMac ? "Library" : ".local/share"), "pnpm");
  const pnpmStore =
    env.pnpm_config_store_dir ??
    env.npm_config_store_dir ??
    setting(join(configHome, "pnpm/config.yaml"), "storeDir") ??
    setting(join(configHome, "pnpm/rc"), "store-dir") ??
    setting(npmrc, "store-dir") ??
    join(pnpmHome, "store");
  const gradleHome = env.GRADLE_USER_HOME ?? join(home, ".gradle");
  const dotnetHome = env.DOTNET_CLI_HOME || home;
  const nugetPackages = env.NUGET_PACKAGES || join(dotnetHome, ".nuget/packages");
  const moved = (name: string, variable: string, folder = env[variable]): ToolCache[] =>
    folder && folder !== "off" ? [{ name, folder, redirect: (own) => ({ [variable]: own }) }] : [];

  return [
    {
      name: "cache",
      folder: env.XDG_CACHE_HOME || join(home, ".cache"),
      redirect: (own) => ({ XDG_CACHE_HOME: own, UV_LINK_MODE: env.UV_LINK_MODE ?? "copy" }),
      seeds: [
        ...["ms-playwright", "puppeteer", "Cypress", "huggingface/hub", "node-gyp"].map((path) => ({ path, depth: 1 })),
        { path: "node/corepack/v*", depth: 2, markers: NODE_PROJECT },
        { path: "yarn/v*", depth: 1, markers: ["yarn.lock"] },
        { path: "yarn/v*", depth: 1, markers: ["yarn.lock"], source: YARN_ROOT_CACHE },
        { path: "pnpm", markers: ["pnpm-lock.yaml"] },
        { path: "pip", markers: PYTHON_PROJECT },
        { path: "uv/archive-v*", hasWholeFolders: true, markers: PYTHON_PROJECT },
        { path: "uv/wheels-v*", copies: ALL, markers: PYTHON_PROJECT },
        { path: "uv/simple-v*", markers: PYTHON_PROJECT },
      ],
    },
    // Many programs use this one whatever the variable says.
    { name: "home-cache", folder: join(home, ".cache") },
    {
      name: "go",
      folder: join(goPath.split(delimiter)[0] ?? goPath, "pkg"),
      redirect: (own) => ({ GOPATH: `${own}${delimiter}${goPath}` }),
      within: "pkg",
      seeds: [{ path: "mod/cache/download", copies: /^list$|\.(lock|ziphash)$/, markers: ["go.mod", "go.work"] }],
    },
    ...moved("go-modules", "GOMODCACHE", goSetting("GOMODCACHE")).map((cache) => ({
      ...cache,
      seeds: [{ path: "cache/download", copies: /^list$|\.(lock|ziphash)$/, markers: ["go.mod", "go.work"] }],
    })),
    ...moved("go-build", "GOCACHE", goSetting("GOCACHE") ?? onMac("go-build")),
    {
      name: "cargo",
      folder: env.CARGO_HOME ?? join(home, ".cargo"),
      redirect: (own) => ({ CARGO_HOME: own }),
      seeds: [
        ...["config.toml", "config", "bin"].map((path) => ({ path, depth: 0 })),
        { path: "registry/cache", markers: ["Cargo.toml"] },
        { path: "registry/index", copies: ALL, markers: ["Cargo.toml"] },
        { path: "git/db", copies: /^(?![0-9a-f]{38}$|pack-)/, markers: ["Cargo.toml"] },
      ],
    },
    {
      name: "npm",
      folder: env.npm_config_cache ?? env.NPM_CONFIG_CACHE ?? setting(npmrc, "cache") ?? join(home, ".npm"),
      redirect: (own) => ({ npm_config_cache: own, NPM_CONFIG_CACHE: undefined }),
      seeds: [
        { path: "_cacache/content-v2", markers: NODE_PROJECT },
        { path: "_cacache/index-v5", copies: ALL, markers: NODE_PROJECT },
      ],
    },
    // It holds the versions of pnpm that projects ask for.
    { name: "pnpm-home", folder: pnpmHome, redirect: (own) => ({ PNPM_HOME: own }) },
    {
      name: "pnpm",
      folder: pnpmStore,
      // Left to itself, pnpm finds that it cannot link across mounts, and starts a new store inside the project.
      overlaid: { pnpm_config_store_dir: pnpmStore },
      redirect: (own) => ({
        pnpm_config_store_dir: own,
        // A hard link to a seeded file would be a symbolic link, through which Node finds no dependency.
        pnpm_config_package_import_method: "clone-or-copy",
        // pnpm rebuilds a node_modules that came from another store, and has no terminal on which to ask.
        pnpm_config_confirm_modules_purge: "false",
      }),
      seeds: [{ path: "v*", copies: /^index\.db/, markers: ["pnpm-lock.yaml"] }],
    },
    {
      name: "yarn",
      folder:
        env.YARN_GLOBAL_FOLDER ?? join(env.XDG_DATA_HOME ?? home, env.XDG_DATA_HOME ? "yarn/berry" : ".yarn/berry"),
      redirect: (own) => ({ YARN_GLOBAL_FOLDER: own }),
      // Yarn tells which package a file belongs to by its real path, so a link would not do.
      seeds: [{ path: "cache", copies: ALL, pick: lockedByYarn, markers: ["yarn.lock"] }],
    },
    ...moved("yarn-cache", "YARN_CACHE_FOLDER"),
    ...(hasFile("yarn.lock") ? [{ name: "yarn-root", folder: YARN_ROOT_CACHE }] : []),
    ...moved("pip", "PIP_CACHE_DIR", env.PIP_CACHE_DIR ?? onMac("pip")),
    ...moved("node-gyp-headers", "npm_package_config_node_gyp_devdir", onMac("node-gyp") ?? ""),
    ...moved("clang", "CLANG_MODULE_CACHE_PATH", onMac("clang") ?? ""),
    ...moved("uv", "UV_CACHE_DIR"),
    {
      name: "maven",
      folder: join(home, ".m2"),
      redirect: (own) => ({
        MAVEN_OPTS: `-Dmaven.repo.local=${join(own, "repository")} ${env.MAVEN_OPTS ?? ""}`.trim(),
        MAVEN_USER_HOME: own,
      }),
      seeds: [
        { path: "repository", copies: /\.(repositories|properties|lastUpdated|xml)$|SNAPSHOT/, markers: ["pom.xml"] },
        { path: "wrapper", markers: ["mvnw"] },
      ],
    },
    {
      name: "gradle",
      folder: gradleHome,
      redirect: (own) => ({
        GRADLE_USER_HOME: own,
        ...(hasFile(join(gradleHome, "caches/modules-2")) && { GRADLE_RO_DEP_CACHE: join(gradleHome, "caches") }),
      }),
      seeds: [
        ...["gradle.properties", "init.gradle", "init.gradle.kts", "init.d"].map((path) => ({ path, depth: 0 })),
        { path: "wrapper/dists", depth: 3, copies: /\.lck$/, markers: ["gradlew"] },
      ],
    },
    // dotnet makes several folders directly in its home, so it gets a private one under either back end.
    {
      name: "dotnet-home",
      folder: dotnetHome,
      redirect: (own) => ({ DOTNET_CLI_HOME: own }),
      seeds: [".nuget/NuGet/*", ".nuget/plugins"].map((path) => ({ path, depth: 0 })),
    },
    {
      name: "nuget",
      folder: nugetPackages,
      overlaid: { NUGET_PACKAGES: nugetPackages },
      redirect: (own) => ({
        NUGET_PACKAGES: own,
        ...(hasFile(nugetPackages) && { NUGET_FALLBACK_PACKAGES: env.NUGET_FALLBACK_PACKAGES ?? nugetPackages }),
      }),
    },
    ...OVERLAY_ONLY.map((path) => ({ name: path.replaceAll(/\W/g, ""), folder: join(home, path) })),
  ];
}

/** An archive is named like `@scope-name-npm-1.2.3-0123456789-10c0.zip`. */
function lockedByYarn(archives: string[], projectFolder: string): string[] {
  const resolutions = (readConfigText(join(projectFolder, "yarn.lock"), MAX_LOCK_BYTES) ?? "").matchAll(
    /^ {2}resolution: "(@?[^@"]+)@npm:([^:"]+)/gm,
  );
  const locked = new Set([...resolutions].map(([, name = "", version]) => `${name.replace("/", "-")}-npm-${version}`));
  return archives.filter((archive) => locked.has(archive.replace(/-[0-9a-f]{10}-\w+\.zip$/, "")));
}

/** pnpm 10 reads its settings under npm's prefix. npm warns about those, so they are set only where pnpm may run. */
export function olderPnpmVariables(
  variables: NodeJS.ProcessEnv,
  { argv, cwd }: Command,
  projectFolder: string,
): NodeJS.ProcessEnv {
  const mayRun =
    argv.some((word) => /\bpnp[mx]\b/.test(word)) ||
    [cwd, projectFolder].some((folder) => statsOf(join(folder, "pnpm-lock.yaml")));
  const settings = mayRun ? Object.entries(variables).filter(([name]) => name.startsWith("pnpm_config_")) : [];
  const older = Object.fromEntries(settings.map(([name, value]) => [name.slice(1), value]));
  // Only CI mode stops pnpm from asking. That mode also freezes the lock file, unless it is told otherwise.
  return older.npm_config_confirm_modules_purge
    ? { ...older, npm_config_ci: "true", npm_config_frozen_lockfile: "false" }
    : older;
}
