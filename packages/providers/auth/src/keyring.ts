// The system's keyring, through its own program. A secret travels on standard input, never in the arguments.
// Accounts are read synchronously at start-up, so this does not use execa, which loads late.
import { spawnSync } from "node:child_process";
import { trustedEnvironment } from "@codex/config";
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

function run(args: string[], env: NodeJS.ProcessEnv, input = ""): string {
  const options = {
    env: { ...trustedEnvironment({ env }), PATH: SYSTEM_PATH },
    input,
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  } as const;
  const { error, status, stdout, stderr } = spawnSync(KEYRING_PROGRAM, args, options);
  if (errorCode(error) === "ENOENT") throw keyringFault(`${KEYRING_PROGRAM} is not installed`);
  if (errorCode(error) === "ETIMEDOUT") throw keyringFault("it does not answer");
  if (status === 0) return stdout.trim();
  // `security` may repeat its input, which holds the secret.
  const complaint = IS_MAC && input ? "" : stderr?.trim().split("\n")[0];
  throw keyringFault(complaint || "it is locked, or lacks the item");
}

function selector(item: string): string[] {
  return IS_MAC ? ["-s", SERVICE, "-a", item] : ["service", SERVICE, "item", item];
}

export function readKeyring(item: string, env: NodeJS.ProcessEnv): string {
  const args = IS_MAC ? ["find-generic-password", ...selector(item), "-w"] : ["lookup", ...selector(item)];
  const secret = known.get(item) ?? Buffer.from(run(args, env), "base64").toString("utf8");
  known.set(item, secret);
  return secret;
}

export function removeFromKeyring(item: string, env: NodeJS.ProcessEnv): void {
  known.delete(item);
  run([IS_MAC ? "delete-generic-password" : "clear", ...selector(item)], env);
}

/** Reads the secret back, since both programs cut a long one short without failing. */
export function writeKeyring(item: string, label: string, secret: string, env: NodeJS.ProcessEnv): void {
  const encoded = Buffer.from(secret).toString("base64");
  if (IS_MAC) run(["-i"], env, `add-generic-password ${selector(item).join(" ")} -w ${encoded}\n`);
  else run(["store", `--label=${label}`, ...selector(item)], env, encoded);
  if (readKeyring(item, env) === secret) return;
  removeFromKeyring(item, env);
  throw keyringFault("the secret is too long for it");
}
