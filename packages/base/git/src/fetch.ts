// The one place where Git may reach another repository.
import { rmSync } from "node:fs";
import { scratchFolder } from "@codex/config";
import { timeoutSignal } from "@codex/protocol";
import { GitError, runGit } from "./run.ts";

const TIMEOUT_SECONDS = 180;

export interface GitSource {
  url: string;
  /** A branch, tag or commit. By default, the repository's `HEAD`. */
  ref?: string | null;
  /** The only paths to check out. */
  sparsePaths?: string[] | null;
}

function protocolOf(url: string): string | undefined {
  return /^\w[\w.-]*@\w[\w.-]*:/.test(url) ? "ssh" : /^(https?|ssh|file):\/\/[^-]/i.exec(url)?.[1]?.toLowerCase();
}

/** Reads `URL` or `URL#REF`. Null for anything else, such as a path. */
export function gitSourceIn(text: string): GitSource | null {
  const [url = "", ref] = text.split("#");
  return protocolOf(url) ? { url, ref: ref || null } : null;
}

/** Checks one commit out into a temporary folder, for as long as `use` runs. Only the URL's own protocol is allowed. */
export async function withCheckout<Answer>(
  { url, ref, sparsePaths }: GitSource,
  use: (folder: string, commit: string) => Answer | Promise<Answer>,
): Promise<Answer> {
  const protocol = protocolOf(url);
  if (!protocol) throw new GitError(`${url} is not a Git URL. Give one that uses https, http, ssh or file.`);
  if (ref && !/^\w[\w./+@-]*$/.test(ref)) throw new GitError(`"${ref}" is not a branch, tag or commit.`);
  const cwd = scratchFolder("checkout");
  const signal = timeoutSignal(TIMEOUT_SECONDS * 1000);
  try {
    await runGit(["init", "--quiet", "--template="], { cwd });
    const fetching = { cwd, signal, env: { GIT_ALLOW_PROTOCOL: protocol } };
    await runGit(["fetch", "--quiet", "--depth=1", "--no-tags", "--", url, ref ?? "HEAD"], fetching);
    await runGit(["checkout", "--quiet", "FETCH_HEAD", "--", ...(sparsePaths?.length ? sparsePaths : ["."])], { cwd });
    return await use(cwd, (await runGit(["rev-parse", "FETCH_HEAD"], { cwd })).trim());
  } catch (error) {
    throw signal.aborted ? new GitError(`Fetching ${url} took more than ${TIMEOUT_SECONDS} s. Try again.`) : error;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
