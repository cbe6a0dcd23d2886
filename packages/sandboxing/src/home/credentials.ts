// Where other programs keep the user's keys, tokens and logins.
import { basename } from "node:path";
import { lazy } from "@codex/protocol";
import { type Entry, nameTable, type PathResolver } from "./path-resolver.ts";

/** Files that also hold settings which builds need, such as `.npmrc` and `.m2/settings.xml`, are left out. */
const EVERYWHERE = [
  // SSH, GnuPG and password stores
  "~/.ssh ~/.gnupg $GNUPGHOME ~/.password-store $PASSWORD_STORE_DIR $XDG_DATA_HOME/gopass $XDG_CONFIG_HOME/op",
  "$XDG_CONFIG_HOME/sops/age $SOPS_AGE_KEY_FILE $XDG_CONFIG_HOME/age ~/.vault-token",
  // Git and its hosts
  "~/.git-credentials $XDG_CONFIG_HOME/git/credentials ~/.git-credential-cache ~/.gcm ~/.netrc $NETRC ~/.authinfo",
  "$XDG_CONFIG_HOME/gh/hosts.yml $GH_CONFIG_DIR/hosts.yml $XDG_CONFIG_HOME/hub $XDG_CONFIG_HOME/glab-cli $GLAB_CONFIG_DIR",
  "~/.subversion/auth",
  // Clouds
  "~/.aws ~/.aws/credentials $AWS_SHARED_CREDENTIALS_FILE $AWS_CONFIG_FILE $AWS_WEB_IDENTITY_TOKEN_FILE ~/.s3cfg ~/.boto",
  "$XDG_CONFIG_HOME/gcloud $CLOUDSDK_CONFIG $GOOGLE_APPLICATION_CREDENTIALS ~/.gsutil ~/.azure $AZURE_CONFIG_DIR ~/.oci",
  "~/.aliyun $XDG_CONFIG_HOME/doctl $XDG_CONFIG_HOME/hcloud $XDG_CONFIG_HOME/openstack $XDG_CONFIG_HOME/rclone $RCLONE_CONFIG",
  "~/.terraform.d/credentials.tfrc.json ~/.pulumi/credentials.json ~/.fly/config.yml ~/.cloudflared ~/.databrickscfg",
  "$XDG_CONFIG_HOME/.wrangler/config $XDG_CONFIG_HOME/netlify $XDG_DATA_HOME/com.vercel.cli $XDG_CONFIG_HOME/stripe",
  "$XDG_CONFIG_HOME/configstore/firebase-tools.json",
  // Containers and clusters
  "$DOCKER_CONFIG/config.json $DOCKER_CONFIG/contexts/tls $DOCKER_CONFIG/trust $DOCKER_CERT_PATH ~/.dockercfg",
  "$XDG_CONFIG_HOME/containers/auth.json $XDG_RUNTIME_DIR/containers/auth.json $REGISTRY_AUTH_FILE",
  "~/.kube ~/.kube/config $KUBECONFIG ~/.minikube/profiles $XDG_CONFIG_HOME/helm/registry $XDG_CONFIG_HOME/argocd ~/.talos",
  // Registries
  "$CARGO_HOME/credentials $CARGO_HOME/credentials.toml ~/.pypirc ~/.gem/credentials $XDG_DATA_HOME/gem/credentials",
  "$XDG_CONFIG_HOME/pypoetry/auth.toml $XDG_DATA_HOME/uv/credentials ~/.composer/auth.json $XDG_CONFIG_HOME/composer/auth.json",
  "$XDG_CONFIG_HOME/dart/pub-credentials.json ~/.huggingface/token $XDG_CACHE_HOME/huggingface/token",
  "$XDG_CACHE_HOME/huggingface/stored_tokens $HF_HOME/token $HF_HOME/stored_tokens $HF_TOKEN_PATH ~/.kaggle",
  // Databases
  "~/.pgpass $PGPASSFILE ~/.my.cnf ~/.mylogin.cnf",
  // Other agents
  "~/.codex/auth.json ~/.codex/.credentials.json ~/.codex/credentials ~/.codex/.env ~/.codex/config.toml",
  "$CLAUDE_CONFIG_DIR/.credentials.json $CLAUDE_CONFIG_DIR/.claude.json ~/.claude.json ~/.claude.json.backup $CLAUDE_CONFIG_DIR/backups",
  "~/.gemini/oauth_creds.json ~/.gemini/.env ~/.gemini/mcp-oauth-tokens.json ~/.qwen/oauth_creds.json ~/.pi/agent/auth.json",
  "$XDG_CONFIG_HOME/github-copilot ~/.copilot/config.json $XDG_DATA_HOME/opencode/auth.json $XDG_DATA_HOME/amp/secrets.json",
  "$XDG_CONFIG_HOME/cursor/auth.json ~/.cursor/mcp.json ~/.continue/config.yaml ~/.continue/config.json ~/.aider.conf.yml",
  "$XDG_CONFIG_HOME/goose/secrets.yaml ~/.cline/data/secrets.json ~/.ollama/id_ed25519",
  // What was typed into a shell
  "$HISTFILE ~/.bash_history ~/.zsh_history ~/.zhistory ~/.histfile $ZDOTDIR/.zsh_history $XDG_DATA_HOME/fish/fish_history",
  "$XDG_DATA_HOME/atuin ~/.python_history ~/.node_repl_history ~/.psql_history ~/.mysql_history ~/.rediscli_history",
];

const DESKTOP_APPS = ["BraveSoftware", "Slack", "discord", "Signal", "Bitwarden", "Bitwarden CLI", "1Password"];
const EDITOR_LOGINS = ["Code", "Cursor", "Windsurf"].map((editor) => `${editor}/User/globalStorage`);

const ON_LINUX = [
  ...[...DESKTOP_APPS, ...EDITOR_LOGINS].map((name) => `$XDG_CONFIG_HOME/${name}`),
  ..."google-chrome google-chrome-beta google-chrome-unstable chromium microsoft-edge vivaldi opera mozilla"
    .split(" ")
    .map((name) => `$XDG_CONFIG_HOME/${name}`),
  ..."~/.mozilla ~/.librewolf ~/.zen ~/.thunderbird ~/.pki".split(" "),
  ..."keyrings kwalletd python_keyring pki".split(" ").map((name) => `$XDG_DATA_HOME/${name}`),
  ..."firefox chromium brave opera thunderbird".split(" ").map((name) => `~/snap/${name}`),
  ..."org.mozilla.firefox org.mozilla.Thunderbird com.google.Chrome org.chromium.Chromium com.brave.Browser com.microsoft.Edge com.vivaldi.Vivaldi io.gitlab.librewolf-community app.zen_browser.zen"
    .split(" ")
    .map((name) => `~/.var/app/${name}`),
];

const ON_MACOS = [
  ...[
    ...DESKTOP_APPS,
    ...EDITOR_LOGINS,
    "Microsoft Edge",
    ..."Google/Chrome Chromium Firefox Arc Vivaldi com.operasoftware.Opera Claude".split(" "),
    ..."doctl com.vercel.cli sops/age pypoetry/auth.toml".split(" "),
  ].map((name) => `~/Library/Application Support/${name}`),
  ..."Keychains Cookies Safari Containers/com.apple.Safari Thunderbird Mail Messages Preferences/helm/registry"
    .split(" ")
    .map((name) => `~/Library/${name}`),
  "~/.zsh_sessions",
  "~/.bash_sessions",
];

const ON_WINDOWS = [
  ...[
    ...DESKTOP_APPS,
    ...EDITOR_LOGINS,
    "GitHub CLI",
    "Opera Software",
    ..."gcloud gnupg doctl rclone sops/age helm/registry com.vercel.cli netlify pypoetry/auth.toml Claude".split(" "),
    ..."Composer/auth.json postgresql/pgpass.conf Mozilla Thunderbird Microsoft/Credentials Microsoft/Protect".split(
      " ",
    ),
    "Microsoft/Windows/PowerShell/PSReadLine",
  ].map((name) => `$APPDATA/${name}`),
  ..."Google/Chrome Chromium Microsoft/Edge BraveSoftware/Brave-Browser Vivaldi"
    .split(" ")
    .map((name) => `$LOCALAPPDATA/${name}/User Data`),
  ..."Microsoft/Credentials Microsoft/Vault github-copilot 1Password".split(" ").map((name) => `$LOCALAPPDATA/${name}`),
  "~/_netrc",
];

/** Files with these names hold no keys. If one is a link into the user's dotfiles, its target stays readable. */
const SETTINGS_FILE = /^(config|known_hosts|allowed_signers|.*\.(conf|pub))$/;

const everywhere = (): string[] => EVERYWHERE.join(" ").split(" ");
const linuxNames = lazy(() => nameTable([...everywhere(), ...ON_LINUX]));
const macNames = lazy(() => nameTable([...everywhere(), ...ON_MACOS]));
const windowsNames = lazy(() => nameTable([...everywhere(), ...ON_WINDOWS]));
const NAMES: Partial<Record<NodeJS.Platform, typeof linuxNames>> = { darwin: macNames, win32: windowsNames };

/**
 * Users sign in to these while the agent works, so they are hidden even before they exist. Each such path slows every
 * command, so any other is hidden only from the turn after it appears.
 */
const evenIfMissing = lazy(() =>
  nameTable(
    "~/.ssh ~/.aws ~/.azure ~/.kube ~/.netrc ~/.git-credentials $XDG_CONFIG_HOME/gh/hosts.yml $XDG_CONFIG_HOME/gcloud $DOCKER_CONFIG/config.json $CARGO_HOME/credentials.toml".split(
      " ",
    ),
  ),
);

export interface Credential {
  path: string;
  /** Where the links in it lead, as when each file of `~/.ssh` is linked from a repository of dotfiles. */
  linked: string[];
}

export function findCredentials(places: PathResolver, platform = process.platform): Credential[] {
  const entries = new Set([...places.existing((NAMES[platform] ?? linuxNames)()), ...places.all(evenIfMissing())]);
  const isNarrow = ({ target }: Entry): boolean => !places.isTooGeneral(target);
  const holdsKey = (link: Entry): boolean => link.kind !== "missing" && !SETTINGS_FILE.test(basename(link.path));
  return [...entries].filter(isNarrow).map((entry) => ({
    path: entry.target,
    linked: places
      .linksIn(entry)
      .filter((link) => holdsKey(link) && isNarrow(link) && !/^\/(usr|bin|opt|nix)\//.test(link.target))
      .map(({ target }) => target),
  }));
}
