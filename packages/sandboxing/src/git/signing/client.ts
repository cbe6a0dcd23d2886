// `dist/bin/codex-sign`, which Git in the sandbox runs in place of gpg, gpgsm and ssh-keygen. What the signer outside
// refuses is run inside instead, so a project's tests can still sign with keys of their own.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { ADDRESS_VARIABLE, type Answer, CLIENT_NAME, DEFAULT_KEY_FLAG, DEFAULT_PROGRAMS } from "./messages.ts";
import { type Format, type Outcome, PROGRAM_KEYS, type SignerRequest } from "./messages.ts";

const args = process.argv.slice(2);
const keyring = process.env.GNUPGHOME ?? "";
const after = (flag: string): string => args[args.indexOf(flag) + 1] ?? "";
const bytes = (base64: string): Buffer => Buffer.from(base64, "base64");

function ask(question: SignerRequest): Promise<Answer> {
  const [port, token] = (process.env[ADDRESS_VARIABLE] ?? "").split(":");
  const unreachable = { refused: "the signer outside the sandbox cannot be reached" };
  if (!token) return Promise.resolve(unreachable);
  return new Promise((done) => {
    const socket = connect(Number(port), "127.0.0.1").on("close", () => done(unreachable));
    socket.write(`${JSON.stringify({ token, cwd: process.cwd(), question })}\n`);
    const lines = createInterface(socket).on("error", () => done(unreachable));
    lines.once("line", (line) => {
      done(JSON.parse(line) as Answer);
      socket.destroy();
    });
  });
}

/** What Git would have used for `keys` with no sandbox. */
function setting(...keys: string[]): string | undefined {
  const pattern = `^(${keys.join("|")})$`;
  const { stdout } = spawnSync("git", ["config", "--null", "--get-regexp", pattern], { encoding: "utf8" });
  const values = (stdout ?? "").split("\0").map((entry) => entry.slice(entry.indexOf("\n") + 1));
  return values.findLast((value) => value && !value.includes(CLIENT_NAME));
}

function runInside(format: Format, argv: string[], input?: Buffer): number {
  const program = setting(...PROGRAM_KEYS[format]) ?? DEFAULT_PROGRAMS[format];
  return spawnSync(program, argv, { input, stdio: [input ? "pipe" : "inherit", "inherit", "inherit"] }).status ?? 1;
}

function explain(message: string): void {
  const line = `${CLIENT_NAME}: ${message}\n`;
  process.stderr.write(line);
  // Git before 2.41 drops what gpg says when it fails to sign, so that goes straight to Git's own error stream.
  if (!args.includes("-bsau")) return;
  const version = /(\d+)\.(\d+)/.exec(spawnSync("git", ["version"], { encoding: "utf8" }).stdout ?? "");
  if (Number(version?.[1]) > 2 || Number(version?.[2]) >= 41) return;
  try {
    appendFileSync(`/proc/${process.ppid}/fd/2`, line);
  } catch {
    // Git's own message remains.
  }
}

/** Hands on what the user's program did outside, or else tries inside. */
function finish(answer: Answer, inside: () => number, deliver: (output: Buffer) => unknown = print): number {
  if ("refused" in answer) {
    const status = inside();
    if (status !== 0) explain(`The sandbox hides the user's keys, and ${answer.refused}.`);
    return status;
  }
  process.stderr.write(answer.stderr);
  if (answer.status === 0 || args.includes("--verify")) deliver(bytes(answer.stdout));
  else explain(`${lastWords(answer)} If the key is locked, ask the user to unlock it in their agent, and try again.`);
  return answer.status;
}

function print(output: Buffer): void {
  process.stdout.write(output);
}

function lastWords({ stderr }: Outcome): string {
  const line = stderr.split("\n").findLast((text) => text.trim() && !text.startsWith("[GNUPG:]"));
  return `The user's signing program failed outside the sandbox${line ? ` (${line.trim()})` : ""}.`;
}

async function signWithSsh(): Promise<number> {
  const [keyFile, payloadFile] = [after("-f"), args.at(-1) ?? ""];
  // Git puts a key that the config spells out into a file with this name.
  const isLiteral = basename(keyFile).startsWith(".git_signing_key_tmp");
  const key = isLiteral ? readFileSync(keyFile, "utf8").trim() : resolve(keyFile);
  const payload = readFileSync(payloadFile, "base64");
  const answer = await ask({ action: "sign", format: "ssh", key, keyring, payload });
  const save = (signature: Buffer): void => writeFileSync(`${payloadFile}.sig`, signature);
  return finish(answer, () => runInside("ssh", args), save);
}

async function verifyWithSsh(): Promise<number> {
  const answer = args.includes("-f") ? await ask({ action: "allowedSigners", path: after("-f") }) : undefined;
  if (!answer || "refused" in answer) return runInside("ssh", args);
  const folder = mkdtempSync(join(tmpdir(), `${CLIENT_NAME}-`));
  try {
    const [allowed, revoked] = [join(folder, "allowed_signers"), join(folder, "revoked")];
    writeFileSync(allowed, bytes(answer.stdout));
    const argv = args.with(args.indexOf("-f") + 1, allowed);
    // Git leaves out a file of revoked keys that it cannot see. The last `-r` counts.
    if (answer.revoked === undefined || after("-Y") !== "verify") return runInside("ssh", argv);
    writeFileSync(revoked, bytes(answer.revoked));
    return runInside("ssh", [...argv, "-r", revoked]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function main(): Promise<number> {
  if (args[0] === DEFAULT_KEY_FLAG) return finish(await ask({ action: "defaultKey" }), () => 1);
  if (args[0] === "-Y") return args[1] === "sign" ? signWithSsh() : verifyWithSsh();
  if (!args.includes("-bsau") && !args.includes("--verify")) return runInside("openpgp", args);
  const input = await buffer(process.stdin);
  const payload = input.toString("base64");
  if (args.includes("-bsau")) {
    const format = setting("gpg.format") === "x509" ? "x509" : "openpgp";
    const answer = await ask({ action: "sign", format, key: after("-bsau"), keyring, payload });
    return finish(answer, () => runInside(format, args, input));
  }
  const signature = readFileSync(after("--verify"));
  const answer = await ask({ action: "verify", keyring, signature: signature.toString("base64"), payload });
  return finish(answer, () => runInside(signature.includes("BEGIN PGP") ? "openpgp" : "x509", args, input));
}

main().then(
  (status) => (process.exitCode = status),
  (error: unknown) => {
    explain(error instanceof Error ? error.message : String(error));
    process.exitCode = 1;
  },
);
