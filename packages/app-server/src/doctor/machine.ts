// Checks of the machine: Node, SQLite, the home folder and other programs.
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { accountsFilePath, authFilePath, KEYRING_PROGRAM } from "@codex/auth";
import { trustedEnvironment, trustedProgram } from "@codex/config";
import { isGitAtLeast, OLDEST_GIT } from "@codex/git";
import { IS_WINDOWS, openDatabase, runProgram, SqliteAddonError } from "@codex/host";
import { type DoctorCheck, fileErrorReason, isDiskFull } from "@codex/protocol";
import { bundledRipgrep } from "@codex/tools";
import { fault, ok, skipped, warning } from "./check.ts";

const PROBE_BYTES = 64 * 1024;

const OLDEST_NODE = 20;
const PROGRAM_TIMEOUT_MS = 10_000;

const OPTIONAL_PROGRAMS = [
  { id: "keyring", names: [KEYRING_PROGRAM], use: "keeps logins in the keyring" },
  { id: "browser", names: [process.platform === "darwin" ? "open" : "xdg-open"], use: "opens the page of a sign-in" },
  {
    id: "clipboard",
    names: process.platform === "darwin" ? ["osascript"] : ["wl-paste", "xclip"],
    use: "pastes images",
  },
];

function onPath(name: string, env: NodeJS.ProcessEnv): string | undefined {
  return trustedProgram([name], { env })?.program;
}

async function versionOf(program: string | null | undefined, env: NodeJS.ProcessEnv): Promise<string | null> {
  if (!program) return null;
  const options = { env: trustedEnvironment({ env }), timeoutMs: PROGRAM_TIMEOUT_MS };
  const { exitCode, stdout } = await runProgram(program, ["--version"], options);
  return exitCode === 0 ? (stdout.toString().split("\n")[0] ?? null) : null;
}

export function checkNode(): DoctorCheck {
  const isNewEnough = Number.parseInt(process.versions.node, 10) >= OLDEST_NODE;
  return isNewEnough
    ? ok("node", process.version)
    : fault("node", `${process.version} is too old.`, `Install Node ${OLDEST_NODE} or later.`);
}

export function checkSqlite(): DoctorCheck {
  try {
    openDatabase(":memory:").close();
    return ok("sqlite", "A database opens.");
  } catch (error) {
    if (!(error instanceof SqliteAddonError)) throw error;
    return fault("sqlite", error.problem, error.fix);
  }
}

/** Writes some bytes, since a full disk may still accept an empty file. */
function tryWriting(parent: string): void {
  const folder = mkdtempSync(join(parent, "doctor-"));
  try {
    writeFileSync(join(folder, "probe"), Buffer.alloc(PROBE_BYTES));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function checkHome(codexHome: string): DoctorCheck {
  try {
    mkdirSync(codexHome, { recursive: true, mode: 0o700 });
    tryWriting(codexHome);
    const isOpen = (file: string): boolean => ((statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) !== 0;
    // On Windows a mode says nothing about other users.
    const open = IS_WINDOWS ? [] : [authFilePath(codexHome), accountsFilePath(codexHome)].filter(isOpen);
    if (open.length === 0) return ok("home", codexHome);
    return warning("home", `The mode of ${open.join(" and ")} lets other users in.`, "Set it with chmod 600.");
  } catch (error) {
    return fault(
      "home",
      `Cannot write in ${codexHome}: ${fileErrorReason(error)}.`,
      isDiskFull(error) ? "Free some space there." : "Set CODEX_HOME to a folder that you can write.",
    );
  }
}

export async function checkGit(env: NodeJS.ProcessEnv): Promise<DoctorCheck> {
  const version = await versionOf(onPath("git", env), env);
  if (version && isGitAtLeast(version, OLDEST_GIT)) return ok("git", version);
  return fault(
    "git",
    `${version ? `${version} is too old` : "Git does not run"}. Diffs, reviews, worktrees and undo need Git.`,
    `Install Git ${OLDEST_GIT} or later, and put it on PATH.`,
  );
}

export async function checkRipgrep(env: NodeJS.ProcessEnv): Promise<DoctorCheck> {
  const version = await versionOf(bundledRipgrep(), env);
  if (version) return ok("ripgrep", version);
  return fault(
    "ripgrep",
    "The bundled ripgrep does not run. File search needs it.",
    "Install codex again, with its optional packages.",
  );
}

export function checkOptionalPrograms(env: NodeJS.ProcessEnv): DoctorCheck[] {
  return (IS_WINDOWS ? [] : OPTIONAL_PROGRAMS).map(({ id, names, use }) => {
    const found = names.map((name) => onPath(name, env)).find(Boolean);
    return found ? ok(id, found) : skipped(id, `Optional, and not installed: ${names.join(" or ")}, which ${use}.`);
  });
}
