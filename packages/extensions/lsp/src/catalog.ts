import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, extname, join } from "node:path";
import type { Config } from "@codex/config";
import { entriesOf, targetStatsOf } from "@codex/host";
import { type BuiltInHelper, HelperCatalog } from "@codex/tools";

/** Rustup puts a link to itself on PATH under this name, whether or not any toolchain has the component. */
function hasRustAnalyzer(program: string, env: NodeJS.ProcessEnv): boolean {
  if (targetStatsOf(program)?.ino !== targetStatsOf(join(dirname(program), "rustup"))?.ino) return true;
  const toolchains = join(env.RUSTUP_HOME ?? join(env.HOME ?? homedir(), ".rustup"), "toolchains");
  return entriesOf(toolchains).some(({ name }) => existsSync(join(toolchains, name, "bin/rust-analyzer")));
}

const BUILT_IN: Record<string, BuiltInHelper> = {
  typescript: {
    commands: ["typescript-language-server"],
    args: ["--stdio"],
    extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
    // It would download type packages that nobody asked for.
    initialization_options: { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: "never" } },
    install: "Install it with: npm install -g typescript-language-server typescript",
  },
  python: {
    commands: ["pyright-langserver", "basedpyright-langserver"],
    args: ["--stdio"],
    extensions: [".py", ".pyi"],
    install: "Install it with: npm install -g pyright",
  },
  go: {
    commands: ["gopls"],
    extensions: [".go"],
    install: "Install it with: go install golang.org/x/tools/gopls@latest",
  },
  rust: {
    commands: ["rust-analyzer"],
    extensions: [".rs"],
    canStart: hasRustAnalyzer,
    // Its builds would run at each edit, and hold the lock that the model's own cargo commands need.
    initialization_options: { checkOnSave: false, cachePriming: { enable: false } },
    install: "Install it with: rustup component add rust-analyzer",
  },
  c: {
    commands: ["clangd"],
    args: ["--log=error"],
    extensions: [".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp"],
    install: "Install the system's clangd package",
  },
};

const LANGUAGES: Record<string, string[]> = {
  typescript: ["ts", "mts", "cts"],
  typescriptreact: ["tsx"],
  javascript: ["js", "mjs", "cjs"],
  javascriptreact: ["jsx"],
  python: ["py", "pyi"],
  rust: ["rs"],
  c: ["h"],
  cpp: ["cc", "cxx", "hh", "hpp"],
  csharp: ["cs"],
  ruby: ["rb"],
  kotlin: ["kt"],
  shellscript: ["sh"],
  markdown: ["md"],
  yaml: ["yml"],
};

export function languageServerCatalog(config: Config): HelperCatalog {
  return new HelperCatalog({ table: "lsp_servers", noun: "language server" }, BUILT_IN, config.lsp_servers);
}

export function languageId(path: string): string {
  const ending = extname(path).slice(1).toLowerCase();
  return Object.entries(LANGUAGES).find(([, endings]) => endings.includes(ending))?.[0] ?? ending;
}
