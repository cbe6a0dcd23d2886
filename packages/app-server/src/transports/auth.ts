import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { readFileOrPipe } from "@codex/host";
import { decodeText, fileErrorReason, UserError } from "@codex/protocol";

export type AuthOptions =
  | { mode: "token"; tokenFile: string }
  | { mode: "digest"; sha256: string }
  | { mode: "signed"; secretFile: string; issuer?: string; audience?: string; clockSkewSeconds?: number };

/** Whether a bearer token lets a client in. It never rejects. */
export type TokenCheck = (token: string) => boolean | Promise<boolean>;

const MIN_SECRET_BYTES = 32;
const DEFAULT_CLOCK_SKEW_SECONDS = 30;

function readSecret(path: string, what: string): string {
  let secret: string;
  try {
    secret = decodeText(readFileOrPipe(path)).trim();
  } catch (error) {
    throw new UserError(`Cannot read the ${what} file ${path}: ${fileErrorReason(error)}.`);
  }
  if (secret === "") throw new UserError(`The ${what} file ${path} is empty. Fill it with: openssl rand -hex 32`);
  return secret;
}

function sha256(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

function digestCheck(expected: Buffer): (token: string) => boolean {
  return (token) => timingSafeEqual(sha256(token), expected);
}

export function secretCheck(secret: string): (token: string) => boolean {
  return digestCheck(sha256(secret));
}

export function bearerToken({ headers }: IncomingMessage): string | undefined {
  return /^bearer +(\S.*)$/i.exec(headers.authorization ?? "")?.[1];
}

async function signatureCheck(options: Extract<AuthOptions, { mode: "signed" }>): Promise<TokenCheck> {
  const { secretFile, issuer, audience, clockSkewSeconds: clockTolerance = DEFAULT_CLOCK_SKEW_SECONDS } = options;
  const secret = Buffer.from(readSecret(secretFile, "secret"));
  if (secret.length < MIN_SECRET_BYTES) {
    throw new UserError(`The secret in ${secretFile} must have at least ${MIN_SECRET_BYTES} bytes.`);
  }
  const { jwtVerify } = await import("./jose.lazy.ts");
  const demands = { algorithms: ["HS256"], requiredClaims: ["exp"], issuer, audience, clockTolerance };
  return (token) => jwtVerify(token, secret, demands).then(Boolean, () => false);
}

export async function tokenCheck(options: AuthOptions): Promise<TokenCheck> {
  switch (options.mode) {
    case "token":
      return secretCheck(readSecret(options.tokenFile, "token"));
    case "digest":
      return digestCheck(Buffer.from(options.sha256, "hex"));
    case "signed":
      return signatureCheck(options);
  }
}
