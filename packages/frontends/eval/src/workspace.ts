import { existsSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, normalize, resolve } from "node:path";
import { timeoutSignal, UserError } from "@codex/protocol";
import { outputOf, runProgram } from "./programs.ts";

const LISTING_LIMIT_MS = 20_000;
/** A scenario's repository must not get to name a program. */
const GIT = ["git", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null", "-c", "protocol.ext.allow=never"];

export async function inTempFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "codex-eval-")));
  try {
    return await work(folder);
  } finally {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // The agent may have closed a folder. That must not cost the result.
    }
  }
}

async function packFolder(cwd: string): Promise<Buffer> {
  const signal = timeoutSignal(LISTING_LIMIT_MS);
  const listing = await runProgram([...GIT, "ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd,
    signal,
  });
  if (signal.aborted) {
    throw new UserError(
      `Git did not list ${cwd} within ${LISTING_LIMIT_MS / 1000} s. Look in .gitignore for a pattern with many **.`,
    );
  }
  const names = String(listing.stdout)
    .split("\0")
    .filter((name) => name && lstatSync(join(cwd, name), { throwIfNoEntry: false }));
  const input = (names.length > 0 ? names : ["."]).map((name) => `./${name}\0`).join("");
  return outputOf(["tar", "-czf", "-", "--exclude=.git", "--null", "-T", "-"], { cwd, input });
}

/** The files of a folder or a Git URL, without the ignored ones, as an archive that any machine can unpack. */
export async function packRepo(repo: string, base: string): Promise<Buffer> {
  if (existsSync(`${resolve(base, repo)}/.`)) return packFolder(resolve(base, repo));
  if (!/^[\w+]+:\/\/|^[\w.-]+@/.test(repo))
    throw new UserError(`The repo ${repo} is neither a folder, from ${base}, nor a Git URL.`);
  return inTempFolder(async (cwd) => {
    await outputOf([...GIT, "clone", "--quiet", "--depth=1", "--", repo, "."], {
      cwd,
      env: { GIT_TERMINAL_PROMPT: "0" },
    });
    return packFolder(cwd);
  });
}

/** Replaces whatever is in the way, so that nothing is written through a link which the agent left. */
export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    let path = folder;
    for (const part of normalize(name).split("/")) {
      if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) {
        rmSync(path, { force: true });
        mkdirSync(path);
      }
      path = join(path, part);
    }
    rmSync(path, { recursive: true, force: true });
    writeFileSync(path, content, { flag: "wx", mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** Agents expect a repository, and look at its diff. */
export async function fillWorkspace(cwd: string, archive: Buffer | null, files: Record<string, string>): Promise<void> {
  if (archive) await outputOf(["tar", "-xzf", "-", "--no-same-owner", "--exclude=.git"], { cwd, input: archive });
  writeFiles(cwd, files);
  const identity = ["-c", "user.name=codex", "-c", "user.email=codex@localhost"];
  for (const args of [
    ["init", "--quiet", "--template="],
    ["add", "--all"],
    [...identity, "commit", "--quiet", "--allow-empty", "--no-gpg-sign", "-m", "Start"],
  ])
    await outputOf([...GIT, ...args], { cwd });
}
