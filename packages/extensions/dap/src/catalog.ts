import type { Config } from "@codex/config";
import { type BuiltInHelper, HelperCatalog } from "@codex/tools";

const EXECUTABLES = ["", ".out"];
/** Debian puts the version in the name, and the program was renamed in version 18. */
const LLDB_VERSIONS = [22, 21, 20, 19, 18, 17, 16, 15, 14];

const BUILT_IN: Record<string, BuiltInHelper> = {
  python: {
    commands: ["python3", "python"],
    args: ["-m", "debugpy.adapter"],
    extensions: [".py"],
    install: "It needs Python with debugpy: python3 -m pip install debugpy",
  },
  go: {
    commands: ["dlv"],
    args: ["dap", "--listen", "127.0.0.1:{port}"],
    transport: "tcp",
    extensions: [".go"],
    initialization_options: { outputMode: "remote" },
    install: "Install it with: go install github.com/go-delve/delve/cmd/dlv@latest",
  },
  lldb: {
    commands: ["lldb-dap", "lldb-vscode", ...LLDB_VERSIONS.map((n) => `lldb-${n < 18 ? "vscode" : "dap"}-${n}`)],
    extensions: EXECUTABLES,
    // Containers forbid switching it off.
    initialization_options: { disableASLR: false },
    install: "Install the system's lldb package",
  },
  gdb: {
    commands: ["gdb"],
    args: ["--quiet", "--interpreter=dap"],
    extensions: EXECUTABLES,
    install: "It needs GDB 14 or newer, or the system's lldb package",
  },
};

export function debugAdapterCatalog(config: Config): HelperCatalog {
  return new HelperCatalog({ table: "dap_servers", noun: "debug adapter" }, BUILT_IN, config.dap_servers);
}
