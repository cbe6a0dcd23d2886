// The system's keyring, through its own program. A secret travels on standard input, never in the arguments.
import { spawnSync } from "node:child_process";
import { trustedEnvironment } from "@codex/config";
import { runProgram } from "@codex/host";
import { errorCode, UserError } from "@codex/protocol";

const SERVICE = "codex-agent";
/** Long enough to answer the keyring's question for its password. */
const TIMEOUT_MS = 60_000;
/** The program runs outside the sandbox and sees secrets, so it must not come from a folder that a project controls. */
const SYSTEM_PATH = "/usr/bin:/bin:/usr/local/bin:/run/current-system/sw/bin";
const IS_MAC = process.platform === "darwin";
export const KEYRING_PROGRAM = IS_MAC ? "security" : "secret-tool";

/** An item never changes: a new secret gets a new item. */
const known = new Map<string, string>();

function keyringFault(reason: string): UserError {
  return new UserError(
    `The keyring cannot be used: ${reason}. Start and unlock it, or set cli_auth_credentials_store = "file" and log in again.`,
  );
}

function environment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...trustedEnvironment({ env }), PATH: SYSTEM_PATH };
}

/** `code` is that of an error in starting the program or in waiting for it. */
function runFault(code: unknown, stderr: string): UserError {
  if (code === "ENOENT") return keyringFault(`${KEYRING_PROGRAM} is not installed`);
  if (code === "ETIMEDOUT") return keyringFault("it does not answer");
  return keyringFault(stderr.trim().split("\n")[0] || "it is locked, or lacks the item");
}

/** A key is looked up synchronously, on the way to a first request, so this cannot wait for execa to load. */
function lookUp(args: string[], env: NodeJS.ProcessEnv): string {
  const options = { env: environment(env), input: "", encoding: "utf8", timeout: TIMEOUT_MS } as const;
  const { error, status, stdout, stderr } = spawnSync(KEYRING_PROGRAM, args, options);
  if (status === 0) return stdout.trim();
  throw runFault(errorCode(error), stderr ?? "");
}

async function change(args: string[], env: NodeJS.ProcessEnv, input = ""): Promise<void> {
  const result = await runProgram(KEYRING_PROGRAM, args, { env: environment(env), input, timeoutMs: TIMEOUT_MS });
  if (result.exitCode === 0) return;
  // `security` may repeat its input, which holds the secret.
  throw runFault(result.timedOut ? "ETIMEDOUT" : result.code, IS_MAC && input ? "" : result.stderr.toString());
}

function selector(item: string): string[] {
  return IS_MAC ? ["-s", SERVICE, "-a", item] : ["service", SERVICE, "item", item];
}

export function readKeyring(item: string, env: NodeJS.ProcessEnv): string {
  const args = IS_MAC ? ["find-generic-password", ...selector(item), "-w"] : ["lookup", ...selector(item)];
  const secret = known.get(item) ?? Buffer.from(lookUp(args, env), "base64").toString("utf8");
  known.set(item, secret);
  return secret;
}

export async function removeFromKeyring(item: string, env: NodeJS.ProcessEnv): Promise<void> {
  known.delete(item);
  await change([IS_MAC ? "delete-generic-password" : "clear", ...selector(item)], env);
}

/** Reads the secret back, since both programs cut a long one short without failing. */
export async function writeKeyring(item: string, label: string, secret: string, env: NodeJS.ProcessEnv): Promise<void> {
  const encoded = Buffer.from(secret).toString("base64");
  if (IS_MAC) await change(["-i"], env, `add-generic-password ${selector(item).join(" ")} -w ${encoded}\n`);
  else await change(["store", `--label=${label}`, ...selector(item)], env, encoded);
  if (readKeyring(item, env) === secret) return;
  await removeFromKeyring(item, env);
  throw keyringFault("the secret is too long for it");
}
