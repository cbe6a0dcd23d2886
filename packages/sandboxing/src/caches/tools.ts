// Where toolchains keep what they download and build, and how each is told to use another folder.
import { delimiter, join } from "node:path";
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
}

export interface ToolCache {
  name: string;
  /** The user's own. */
  folder: string;
  /** The variables that point the tool to a private folder instead. Without this, the cache needs an overlay. */
  redirect?: (folder: string) => NodeJS.ProcessEnv;
  /** Where in the private folder the tool then expects what `folder` holds. */
  within?: string;
  seeds?: Seed[];
}

const NODE_PROJECT = ["package.json"];
const PYTHON_PROJECT = ["pyproject.toml", "requirements.txt", "setup.py"];
const ALL = /^/;

/** These have no variable, or one that would hide the user's settings too. */
const OVERLAY_ONLY = [
  ".nuget/packages",
  ".dotnet",
  ".bun/install",
  ".ivy2",
  ".sbt",
  ".pub-cache",
  ".node-gyp",
  ".ccache",
];

/** `hasFile` says whether the project's top folder has a file. */
export function toolCaches(home: string, env: NodeJS.ProcessEnv, hasFile: (name: string) => boolean): ToolCache[] {
  const setting = (file: string, key: string): string | undefined =>
    new RegExp(String.raw`^\s*${key}\s*=\s*"?(.*?)"?\s*$`, "m")
      .exec(readConfigText(file) ?? "")?.[1]
      ?.replace(/^~(?=\/)/, () => home);
  const goSetting = (key: string): string | undefined =>
    env[key] || setting(env.GOENV ?? join(env.XDG_CONFIG_HOME ?? join(home, ".config"), "go/env"), key);
  const goPath = goSetting("GOPATH") ?? join(home, "go");
  const npmrc = join(home, ".npmrc");
  const pnpmHome = env.PNPM_HOME ?? join(env.XDG_DATA_HOME ?? join(home, ".local/share"), "pnpm");
  const gradleHome = env.GRADLE_USER_HOME ?? join(home, ".gradle");
  const moved = (name: string, variable: string, folder = env[variable]): ToolCache[] =>
    folder && folder !== "off" ? [{ name, folder, redirect: (own) => ({ [variable]: own }) }] : [];

  return [
    {
      name: "cache",
      folder: env.XDG_CACHE_HOME || join(home, ".cache"),
      redirect: (own) => ({ XDG_CACHE_HOME: own }),
      seeds: [
        ...["ms-playwright", "puppeteer", "Cypress", "huggingface/hub", "node-gyp"].map((path) => ({ path, depth: 1 })),
        { path: "node/corepack/v*", depth: 2, markers: NODE_PROJECT },
        { path: "yarn/v*", depth: 1, markers: ["yarn.lock"] },
        { path: "pip", markers: PYTHON_PROJECT },
        { path: "uv/archive-v*", depth: 1, markers: PYTHON_PROJECT },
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
    ...moved("go-build", "GOCACHE", goSetting("GOCACHE")),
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
    {
      name: "pnpm",
      folder: pnpmHome,
      redirect: (own) => ({ PNPM_HOME: own }),
    },
    {
      name: "yarn",
      folder:
        env.YARN_GLOBAL_FOLDER ?? join(env.XDG_DATA_HOME ?? home, env.XDG_DATA_HOME ? "yarn/berry" : ".yarn/berry"),
      redirect: (own) => ({ YARN_GLOBAL_FOLDER: own }),
      seeds: [{ path: "cache", markers: ["yarn.lock"] }],
    },
    ...moved("yarn-cache", "YARN_CACHE_FOLDER"),
    ...moved("pip", "PIP_CACHE_DIR"),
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
    ...OVERLAY_ONLY.map((path) => ({ name: path.replaceAll(/\W/g, ""), folder: join(home, path) })),
  ];
}
