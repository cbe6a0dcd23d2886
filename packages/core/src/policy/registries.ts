// The `registries` preset: where package managers download from.
import { homedir } from "node:os";
import { join } from "node:path";
import { readRegularFile } from "@codex/host";
import { decodeText, tryOr } from "@codex/protocol";
import { hostKind, normalHost } from "@codex/sandboxing";

export const PUBLIC_REGISTRIES = [
  ["registry.npmjs.org", "registry.yarnpkg.com", "repo.yarnpkg.com", "jsr.io", "npm.jsr.io"],
  ["pypi.org", "files.pythonhosted.org"],
  ["index.crates.io", "static.crates.io", "static.rust-lang.org"],
  ["proxy.golang.org", "sum.golang.org"],
  ["repo.maven.apache.org", "repo1.maven.org", "maven.google.com", "dl.google.com"],
  ["plugins.gradle.org", "plugins-artifacts.gradle.org", "services.gradle.org"],
  ["rubygems.org", "index.rubygems.org", "api.nuget.org"],
].flat();

const MIRROR_VARIABLE =
  /^(npm_config_(.+:)?registry|(yarn|corepack)_(npm_)?registry(_server)?|(pip|uv)_(extra_|default_)?index(_url)?|goproxy|cargo_registries_\w+_index)$/i;
const COMMENT = /(^|[ \t])[#;].*|<!--[^]*?-->/gm;

/** Each of the user's files, with what finds the text that names a registry in it. */
function mirrorFiles(env: NodeJS.ProcessEnv): [path: string, setting: RegExp][] {
  const home = env.HOME ?? homedir();
  const config = env.XDG_CONFIG_HOME || join(home, ".config");
  const cargo = env.CARGO_HOME || join(home, ".cargo");
  const npm = /^\s*"?(@\S+:)?registry\b.*/gm;
  // pip's values go on in indented lines.
  const pip = /^(extra[-_])?index[-_]url\b.*(\r?\n[ \t]+\S.*)*/gm;
  const toml = /^\s*(registry|index|url|index-url|extra-index-url)\s*=\s*(\[[^\]]*|.*)/gm;
  return [
    [join(home, ".npmrc"), npm],
    [join(config, "pnpm/rc"), npm],
    [join(home, ".yarnrc"), npm],
    [join(home, ".yarnrc.yml"), /^\s*npmRegistryServer:.*/gm],
    [join(config, "pip/pip.conf"), pip],
    [join(home, ".pip/pip.conf"), pip],
    ["/etc/pip.conf", pip],
    [join(config, "uv/uv.toml"), toml],
    [join(cargo, "config.toml"), toml],
    [join(cargo, "config"), toml],
    [join(config, "go/env"), /^GOPROXY=.*/gm],
    [join(home, ".m2/settings.xml"), /<url>[^<]*/g],
    [join(home, ".gradle/init.gradle"), /\burl\b.*/g],
    [join(home, ".gradle/init.gradle.kts"), /\burl\b.*/g],
  ];
}

function settingsIn(path: string, setting: RegExp): string[] {
  // A file that we cannot read names no mirror for the user's tools either.
  return tryOr(() => decodeText(readRegularFile(path)).replaceAll(COMMENT, "").match(setting) ?? [], []);
}

/** A mirror on this machine opens its own port and no other. */
function hostsIn(text: string): string[] {
  return (text.match(/https?:\/\/[^\s"',|<]+/g) ?? []).flatMap((address) => {
    const url = URL.canParse(address) ? new URL(address) : null;
    const host = url && normalHost(url.hostname);
    if (!url || !host || hostKind(host) === "special") return [];
    const port = url.port || (url.protocol === "https:" ? 443 : 80);
    return hostKind(host) === "loopback" ? `${url.hostname}:${port}` : host;
  });
}

/** The public registries, and the mirrors that the user's own variables and files name. A project's files do not count. */
export function registryHosts(env: NodeJS.ProcessEnv): string[] {
  const settings = [
    ...Object.entries(env).flatMap(([name, value = ""]) => (MIRROR_VARIABLE.test(name) ? value : [])),
    ...mirrorFiles(env).flatMap(([path, setting]) => settingsIn(path, setting)),
  ];
  return [...new Set([...PUBLIC_REGISTRIES, ...settings.flatMap(hostsIn)])];
}
