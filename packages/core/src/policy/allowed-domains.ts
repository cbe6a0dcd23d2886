// Which hosts a sandbox's commands reach unasked, and whether the user may agree to more.
import type { LoadedConfig, Requirements } from "@codex/config";
import type { Rules } from "@codex/policy";
import { SandboxPolicy } from "@codex/protocol";
import { checkHostEntries } from "@codex/sandboxing";
import { objection, type Permissions } from "./permissions.ts";
import { registryHosts } from "./registries.ts";

type HostSources = Permissions & { loaded: LoadedConfig; isLocked?: boolean | undefined };

const PRESET = /^\+?registries$/i;
const MARKS = { allow: "", deny: "!", prompt: "?" } as const;

function requiredHosts({ experimental_network: network }: Requirements, access: "allow" | "deny"): string[] {
  const listed = access === "allow" ? network?.allowed_domains : network?.denied_domains;
  const keyed = Object.entries(network?.domains ?? {}).filter(([, each]) => each === access);
  return [...(listed ?? []), ...keyed.map(([host]) => host)];
}

function isNetworkOn({ sandbox }: Permissions): boolean {
  return "networkAccess" in sandbox && sandbox.networkAccess === true;
}

/** The config's `allowed_domains`, where it holds. */
function onlyHosts(sources: HostSources): string[] | undefined {
  const holds = !sources.profile && (sources.sandbox.type !== "readOnly" || isNetworkOn(sources));
  return holds ? sources.loaded.config.sandbox_workspace_write?.allowed_domains : undefined;
}

/** False where an administrator allows no sandbox that the user could have widened in their config. */
export function mayWidenSandbox(requirements: Requirements): boolean {
  if (requirements.file === null) return true;
  return (
    objection({ sandbox: SandboxPolicy().parse({ type: "workspaceWrite" }), profile: null }, requirements) === null
  );
}

/** Why the user cannot add a host. Null if they can. */
export function hostsFixedBy({
  loaded: { requirements },
  isLocked,
}: Omit<HostSources, keyof Permissions>): string | null {
  if (isLocked) return "nothing widens the sandbox of a plan, a review or a read-only agent";
  const isManaged = requirements.experimental_network?.managed_allowed_domains_only || !mayWidenSandbox(requirements);
  return isManaged ? `${requirements.file} allows no others` : null;
}

/** Whether the user's answers count for hosts that are not listed. `allowed_domains` names all the hosts there are. */
export function takesHostAnswers(sources: HostSources): boolean {
  return hostsFixedBy(sources) === null && onlyHosts(sources) === undefined;
}

/** `allowed_hosts` adds up over the config's layers, so that `--allow-host` takes nothing away. */
function agreedHosts({ layers }: LoadedConfig): string[] {
  return layers.flatMap(({ config }) => config.allowed_hosts ?? []);
}

/** Throws a `UserError` for an entry of `allowed_hosts` that is no host, and warns where an administrator overrules it. */
export function checkHosts(loaded: LoadedConfig): void {
  const hosts = agreedHosts(loaded);
  if (hosts.length === 0) return;
  checkHostEntries(hosts);
  if (hostsFixedBy({ loaded }))
    loaded.warnings.push(
      `--allow-host and allowed_hosts have no effect: ${loaded.requirements.file} decides the hosts.`,
    );
}

/**
 * Entries as `AllowList` reads them. Undefined where no host is singled out. The proxy knows only allowed hosts, so
 * with the network on, denying one turns the proxy on too.
 */
export function allowedDomains(sources: HostSources & { env: NodeJS.ProcessEnv }, rules: Rules): string[] | undefined {
  const { profile, loaded, env } = sources;
  const { requirements } = loaded;
  const only = onlyHosts(sources);
  const profileHosts = Object.entries(profile?.hosts ?? {});
  const ruled = rules.hosts.map(({ host, decision }) => MARKS[decision] + host);
  const limits = [
    ...requiredHosts(requirements, "deny").map((host) => `!${host}`),
    ...profileHosts.filter(([, access]) => access === "deny").map(([host]) => `!${host}`),
    ...ruled.filter((entry) => /^[!?]/.test(entry)),
  ];
  if (requirements.experimental_network?.managed_allowed_domains_only) {
    const isClosed = sources.isLocked && !isNetworkOn(sources);
    return [...(isClosed ? [] : requiredHosts(requirements, "allow").map((host) => `+${host}`)), ...limits];
  }

  const fromProfile = profileHosts.filter(([, access]) => profile?.network && access === "allow").map(([host]) => host);
  const isOpen = isNetworkOn(sources) && !only && fromProfile.length === 0;
  if (isOpen && limits.length === 0) return undefined;
  const mayAdd = hostsFixedBy(sources) === null;
  const entries = [
    ...(isOpen ? ["*"] : [...(only ?? []), ...fromProfile]),
    ...(mayAdd || only || isNetworkOn(sources) ? ruled.filter((entry) => !limits.includes(entry)) : []),
    ...(mayAdd ? agreedHosts(loaded).map((host) => (/^[!?+]/.test(host) ? host : `+${host}`)) : []),
    ...limits,
  ];
  if (entries.length === 0) return only;
  return entries.flatMap((entry) => (PRESET.test(entry) ? registryHosts(env).map((host) => `+${host}`) : entry));
}
