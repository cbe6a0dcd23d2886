// The ways out that name a command or a flag. A thread's messages are stored, and go to all its clients alike, so the
// server always words them for a terminal. The page shows its own words in their place.
import { lazy } from "./lazy.ts";

const GONE = "It may have been removed meanwhile.";

/** The words for a terminal, and for the page. `{}` in the first stands for a value, which is `$1` in the second. */
const ADVICE = {
  accounts: ["See codex login list.", GONE],
  addMarketplace: ["use codex plugin marketplace add.", 'use "Add a marketplace".'],
  agreement: ["until you agree, with /trust or codex trust.", "until you agree, in Settings, Permissions."],
  approval: ["which nobody can give, or --sandbox danger-full-access.", "which nobody can give, or full access."],
  availablePlugins: [
    "codex plugin list --available shows what marketplaces offer.",
    "Settings, Plugins shows what marketplaces offer.",
  ],
  branches: [" `git branch --all` lists them.", ""],
  codeInstead: ["use --device-auth", "use a code"],
  credentials: [
    "codex login status shows which credentials are used, and codex login replaces them.",
    "Settings, Models shows the stored keys, and replaces them.",
  ],
  damagedAccounts: ["or start anew with codex logout --all.", "or delete it to start anew."],
  damagedKey: [
    "Replace it with codex login --with-api-key, or remove it with codex logout.",
    "Store a new key in Settings, Models, or delete the file.",
  ],
  deviceSignIn: ["Try --device-auth.", 'Try "Use a code".'],
  ephemeral: [" To go on without storing the thread, pass --ephemeral.", ""],
  firstModel: [
    `You can:
  - run a local model, with no account:  codex exec --oss "your task"
  - use OpenAI:  set OPENAI_API_KEY, or run codex login --with-api-key
  - use Anthropic, Gemini, DeepSeek and others:  codex login --with-api-key --provider anthropic
  - sign in to OpenRouter in a browser:  codex login --provider openrouter
  - use another provider:  add it under [model_providers] in config.toml (see docs/reference/models.md)`,
    "Add a key or a provider in Settings, Models.",
  ],
  ggufBuild: ["Pass a GGUF build of this model to --model instead.", "Choose a GGUF build of this model instead."],
  goals: ['"codex goal list" shows them.', GONE],
  heldFiles: ["codex trust lists the files that do.", "Settings, Permissions lists the files that do."],
  helperTrust: ["The user can trust this one with --trust.", "Trust this one in Settings, Permissions."],
  hookTrust: ["trust them, with /hooks or codex hooks trust.", "trust them, in Settings, Hooks."],
  hosts: ['"codex hosts list" shows those that are.', GONE],
  invalidParams: ["Invalid params for {}:", "This cannot be sent as it is:"],
  keyInstead: ["store a key with --with-api-key", "add an API key"],
  largerModel: ["Use --model {} or larger,", "Use the model $1 or larger,"],
  leftOut: [
    "codex doctor lists what is left out.",
    "Settings lists the roles, hooks, skills and servers that are used.",
  ],
  listedModel: [
    "Choose a model from codex models, or check your account with the provider.",
    "Choose a model in Settings, Models, or check your account with the provider.",
  ],
  localServer: [
    "Or start Ollama or LM Studio, which --oss then uses.",
    'Or start Ollama or LM Studio, which "A local model" then uses.',
  ],
  localWeights: [
    "Check the network, set HF_ENDPOINT to a mirror, or pass a local .gguf file to --model.",
    "Check the network, set HF_ENDPOINT to a mirror, or name a local .gguf file as the model.",
  ],
  marketplaces: ["codex plugin marketplace list shows those that were.", "Add it in Settings, Plugins."],
  mcpCatalog: ["codex mcp search lists what there is.", "Search the catalog again."],
  mcpName: ["Choose another name with --name.", "Remove it first."],
  mcpScopes: ["and run codex mcp login {}.", "and sign in again in Settings, MCP servers."],
  mcpServers: ["codex mcp list shows those that there are.", GONE],
  mcpSignIn: ["a sign-in: run codex mcp login {}.", "a sign-in, in Settings, MCP servers."],
  mcpSignOut: ["Upgrade, or run codex mcp logout {}.", "Upgrade, or delete that file."],
  mcpVariables: ["It needs --var {}=VALUE.", "It needs a value for each required field."],
  memories: ['"codex memory list --all" shows them.', GONE],
  modelWithTools: ["Choose another model, or add --no-tools.", "Choose another model."],
  moreRounds: ['"codex goal resume {}" gives it more.', "Resume it in the Goals pane to give it more."],
  nameModel: ["Name one with --model, or set model in config.toml.", "Name one in Settings, Models."],
  noSandbox: [
    "To run commands with no sandbox, choose --sandbox danger-full-access.",
    "To run commands with no sandbox, choose Full access.",
  ],
  onlyLocalServer: [
    "Start Ollama or LM Studio, which --oss uses.",
    'Start Ollama or LM Studio, which "A local model" uses.',
  ],
  otherModel: ["Choose another with --model; codex models lists them.", "Choose another below the message box."],
  otherModels: ["codex models lists the others.", "The list below the message box has the others."],
  otherWeights: [
    "Pass a .gguf file or another Hugging Face name to --model,",
    "Name a .gguf file or another Hugging Face model,",
  ],
  ownWeights: [
    "or give --model a .gguf file or a Hugging Face name such as owner/repository.",
    "or name a .gguf file or a Hugging Face model such as owner/repository.",
  ],
  plugins: ["codex plugin list shows those that are.", GONE],
  projectTrust: ["trust this project, for example with --trust.", "trust this project, in Settings, Permissions."],
  removePlugin: ["or remove it with codex plugin remove.", "or remove it."],
  replaceLogin: ["Replace it with codex login{}.", "Replace it in Settings, Models."],
  replaceSkill: ["Add --force to replace it.", 'To replace it, tick "Replace a skill of the same name".'],
  signIn: ["Run codex login{}.", "Sign in under Settings, Models."],
  signInAgain: ["Sign in again with codex login{}.", "Sign in again under Settings, Models."],
  storeKey: ["with codex login{} --with-api-key", "in Settings, Models"],
  switchSkill: ["can be switched off: codex skills disable NAME.", "can be switched off."],
  unmergedWorktree: ["Merge it first, or remove it with --force.", "Merge it first, or confirm that its work may go."],
  weightsName: ["Pass --model a .gguf file,", "Name a .gguf file,"],
  weightsPath: ["Check the path given to --model.", "Check the model's path."],
} satisfies Record<string, [terminal: string, page: string]>;

export function adviceOn(topic: keyof typeof ADVICE, value = ""): string {
  return ADVICE[topic][0].replace("{}", () => value);
}

function patternOf(terminal: string): RegExp {
  const literal = terminal.replaceAll(/[.*+?^$()|[\]\\]/g, "\\$&");
  return new RegExp(`${literal.replace("{}", "(.{0,200}?)")}(?![\\w-])`, "g");
}

const pageWords = lazy(() => Object.values(ADVICE).map(([terminal, page]) => [patternOf(terminal), page] as const));

/** A message of the server, for a user who has no terminal at hand. */
export function withPageAdvice(message: string): string {
  return pageWords().reduce((text, [pattern, page]) => text.replaceAll(pattern, page), message);
}
