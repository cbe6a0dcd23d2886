// The files that commands can read and that may hold secrets, and what they hold.
import { basename, join } from "node:path";
import { parseJson } from "@codex/protocol";
import { type Evidence, type Secret, secretsInTable, secretsOf, secretsWithin } from "./recognize.ts";

const ENV_FILE = /^(\.env([.\-_].*|rc(\..*)?)?|.+\.env|\.dev\.vars|\.flaskenv)$/;
const EXAMPLE = /[.\-_](example|sample|template|tmpl|tpl|dist|defaults?)\b|^(example|sample)\./i;
const TOOL_FILES = [
  ".npmrc",
  ".yarnrc",
  ".yarnrc.yml",
  ".pypirc",
  "pip.conf",
  "gradle.properties",
  "settings.xml",
  "bunfig.toml",
  "uv.toml",
  "nuget.config",
  ".mcp.json",
];
/** By the folder that holds them. */
export const FILES_IN_FOLDER = new Map([
  [".git", ["config"]],
  [".cargo", ["config", "config.toml"]],
  [".codex", ["config.toml"]],
  [".claude", ["settings.json", "settings.local.json"]],
  [".gemini", ["settings.json"]],
  [".mvn", ["settings.xml"]],
]);
const HOME_FILES = [
  ".npmrc",
  ".yarnrc",
  ".yarnrc.yml",
  ".bunfig.toml",
  ".pypirc",
  ".pip/pip.conf",
  ".condarc",
  ".gemrc",
  ".m2/settings.xml",
  ".nuget/NuGet/NuGet.Config",
  ".gitconfig",
  ".claude/settings.json",
  ".gemini/settings.json",
  ".env",
  // The login profile's variables are known only once a command has run, and a file tool may read these sooner.
  ".profile",
  ".bash_profile",
  ".bashrc",
  ".zprofile",
  ".zshenv",
  ".zshrc",
];
const CONFIG_FILES = ["git/config", "pip/pip.conf", "uv/uv.toml", "pnpm/rc", "go/env", "composer/auth.json"];

/** Finds the end of a name that `isSecretFile` may accept. */
export const FILE_MENTION =
  /(?:\.env|\.dev\.vars|\.flaskenv|\.npmrc|\.yarnrc|\.pypirc|pip\.conf|gradle\.properties|settings\.xml)[\w.-]*/g;

const VALUE = String.raw`"((?:\\.|[^"\\]){0,16384})"|'([^']{0,16384})'|([^\s{[].*)`;
const assignments = (separators: string): RegExp =>
  new RegExp(String.raw`(?<![\w.-])([\w.-]{1,128})["']?[ \t]*[${separators}][ \t]*(?:${VALUE})`, "g");
const XML_SETTING = /<([\w.-]+)>\s*(?:<!\[CDATA\[(.{1,4096}?)\]\]>|([^<]+))|key="([\w.-]+)"\s+value="([^"]*)"/g;

export function isSecretFile(name: string): boolean {
  return ENV_FILE.test(name) || TOOL_FILES.includes(name.toLowerCase());
}

/** The user's own settings for shells and package managers. They need not exist. */
export function usersFiles(home: string, env: NodeJS.ProcessEnv): string[] {
  const cargo = env.CARGO_HOME ?? join(home, ".cargo");
  const named = [env.NPM_CONFIG_USERCONFIG, env.npm_config_userconfig, env.PIP_CONFIG_FILE, env.GIT_CONFIG_GLOBAL];
  return [
    ...HOME_FILES.map((name) => join(home, name)),
    ...CONFIG_FILES.map((name) => join(env.XDG_CONFIG_HOME ?? join(home, ".config"), name)),
    ...["config", "config.toml"].map((name) => join(cargo, name)),
    join(env.GRADLE_USER_HOME ?? join(home, ".gradle"), "gradle.properties"),
    ...named.filter((path) => path !== undefined),
  ];
}

/** Shells, dotenv libraries and Docker each read a line in their own way, and a program may print any of the results. */
function readings([, , double, single, bare = ""]: string[]): string[] {
  if (single !== undefined) return [single];
  if (double === undefined) {
    const value = bare.replace(/\s#.*/, "");
    const [first = ""] = value.split(/[\s#;]/, 1);
    return /^[a-z]*$/i.test(first) ? [value] : [value, first];
  }
  const decoded = parseJson(`"${double}"`);
  return [typeof decoded === "string" ? decoded : double.replaceAll(/\\(.)/g, "$1"), double];
}

function settingsIn(name: string, text: string): [name: string, value: string][] {
  if (/\.(xml|config)$/i.test(name)) {
    return [...text.matchAll(XML_SETTING)].map(([, tag, literal, content, key, value]) => [
      tag ?? key ?? "",
      literal ?? content ?? value ?? "",
    ]);
  }
  const separators = /\.(ya?ml|json|properties)$|^\.pypirc$/.test(name) ? "=:" : "=";
  return [...text.matchAll(assignments(separators))].flatMap((match) =>
    [...new Set(readings(match))].map((value): [string, string] => [match[1] ?? "", value]),
  );
}

function evidenceIn(name: string): Evidence {
  if (EXAMPLE.test(name)) return "nameAndLook";
  return ENV_FILE.test(name) ? "nameOrLook" : "name";
}

/** It takes any `name = value`, also in a comment, where an old key is often left. */
export function secretsInFile(path: string, text: string): Secret[] {
  const name = basename(path);
  const json = name.endsWith(".json") ? parseJson(text) : undefined;
  if (json !== undefined && !EXAMPLE.test(name))
    return secretsInTable(json, (keys) => (/^(env|headers)$/.test(keys.at(-2) ?? "") ? "nameOrLook" : "name"));
  const evidence = evidenceIn(name);
  const assigned = settingsIn(name, text).flatMap(([key, value]) => secretsOf(key, value, evidence));
  // Git's config also has URLs in the headings of its sections.
  const urls = evidence === "name" ? (text.match(/:\/\/[^\s"']{1,2048}/g) ?? []) : [];
  return [...assigned, ...urls.flatMap((url) => secretsWithin("url", url))];
}
