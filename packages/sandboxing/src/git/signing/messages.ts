// What the client in the sandbox and the signer outside say to each other: one line of JSON each way. Bytes are in base64.

export const CLIENT_NAME = "codex-sign";
/** Holds `PORT:TOKEN`. */
export const ADDRESS_VARIABLE = "CODEX_SIGNER";
export const DEFAULT_KEY_FLAG = "--default-key";

export type Format = "openpgp" | "ssh" | "x509";

export const DEFAULT_PROGRAMS: Record<Format, string> = { openpgp: "gpg", ssh: "ssh-keygen", x509: "gpgsm" };
export const PROGRAM_KEYS: Record<Format, string[]> = {
  openpgp: ["gpg.program", "gpg.openpgp.program"],
  ssh: ["gpg.ssh.program"],
  x509: ["gpg.x509.program"],
};

/** `key` and `keyring` say what Git expects. The signer compares them with the user's own, and never uses them. */
export type SignerRequest =
  | { action: "sign"; format: Format; key: string; keyring: string; payload: string }
  | { action: "verify"; keyring: string; signature: string; payload: string }
  | { action: "defaultKey" }
  | { action: "allowedSigners"; path: string };

/** How the user's program ended. For `allowedSigners`, `stdout` is that file. */
export interface Outcome {
  status: number;
  stdout: string;
  stderr: string;
  /** The file of revoked SSH keys, if the user has one. */
  revoked?: string;
}

export type Answer = Outcome | { refused: string };
