// What the signer does outside the sandbox. Each program, key and argument comes from the user's own settings.
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "@codex/protocol";
import { DEFAULT_PROGRAMS, type Format, type Outcome, PROGRAM_KEYS, type SignerRequest } from "./messages.ts";
import type { ProgramResult, UserSetup } from "./user-setup.ts";

const ID = "(?:[0-9a-f]{40}|[0-9a-f]{64})";
const PERSON = String.raw`[^<>\n]*<[^<>\n]*> -?\d+ [+-]\d{4}`;
const COMMIT = new RegExp(String.raw`^tree ${ID}\n(?:parent ${ID}\n)*author ${PERSON}\ncommitter ${PERSON}\n`);
const TAG = new RegExp(String.raw`^object ${ID}\ntype (?:commit|tree|blob|tag)\ntag [^\n ]+\ntagger ${PERSON}\n\n`);

export async function act(question: SignerRequest, setup: UserSetup): Promise<Outcome> {
  switch (question.action) {
    case "sign":
      return encode(await sign(question, setup));
    case "verify":
      return encode(await verify(question, setup));
    case "defaultKey":
      return encode(success(Buffer.from(`${await defaultKey(setup)}\n`)));
    case "allowedSigners":
      return allowedSigners(question.path, setup);
  }
}

type RequestFor<Action> = Extract<SignerRequest, { action: Action }>;

async function sign(question: RequestFor<"sign">, setup: UserSetup): Promise<ProgramResult> {
  const payload = gitObject(question.payload);
  const { format } = question;
  if (format !== (setup.get("gpg.format") ?? "openpgp")) throw new UserError(`the user does not sign with ${format}`);
  const configured = setup.get("user.signingkey") ?? (format === "ssh" ? await defaultKey(setup) : committer(setup));
  const literal = format === "ssh" ? /^(?:key::|(?=ssh-))(.+)/s.exec(configured)?.[1]?.trim() : undefined;
  const key = literal ?? (format === "ssh" ? setup.expand(configured) : configured);
  // Some versions of Git drop the dot of "Jr." from the committer's name.
  if (key.replace(". <", " <") !== question.key.replace(". <", " <")) {
    throw new UserError("only the key in the user's own Git config signs outside the sandbox");
  }
  const program = programFor(format, setup);
  if (format !== "ssh") {
    checkKeyring(question.keyring, setup);
    return setup.run([program, "--status-fd=2", "-bsau", key], payload);
  }
  if (!literal && !setup.isTrusted(key)) throw new UserError(`commands can change the key file ${key}`);
  // Through files, as Git does it, since a password manager's program takes nothing else.
  return withFolder(setup, async (folder) => {
    const [keyFile, payloadFile] = [literal ? join(folder, "key") : key, join(folder, "payload")];
    if (literal) await writeFile(keyFile, `${literal}\n`, { mode: 0o600 });
    await writeFile(payloadFile, payload);
    const finished = await setup.run([program, "-Y", "sign", "-n", "git", "-f", keyFile, payloadFile]);
    return finished.status === 0 ? success(await readFile(`${payloadFile}.sig`)) : finished;
  });
}

/** Only OpenPGP: gpgsm stores the certificates that a signature brings, and an SSH signature is checked inside. */
function verify(question: RequestFor<"verify">, setup: UserSetup): Promise<ProgramResult> {
  const payload = gitObject(question.payload);
  const signature = Buffer.from(question.signature, "base64");
  if (!signature.toString("latin1").startsWith("-----BEGIN PGP SIGNATURE-----")) {
    throw new UserError("an X.509 signature is not checked outside the sandbox, since that changes the user's keyring");
  }
  checkKeyring(question.keyring, setup);
  return withFolder(setup, async (folder) => {
    const file = join(folder, "signature");
    await writeFile(file, signature);
    // A signature can name a host to fetch its key from, or bring the key along.
    const offline = ["--no-auto-key-retrieve", "--no-auto-key-import"];
    const args = [...offline, "--keyid-format=long", "--status-fd=1", "--verify", file, "-"];
    return setup.run([programFor("openpgp", setup), ...args], payload);
  });
}

async function defaultKey(setup: UserSetup): Promise<string> {
  const command = setup.get("gpg.ssh.defaultkeycommand");
  if (!command) throw new UserError("the user's Git config sets neither user.signingKey nor gpg.ssh.defaultKeyCommand");
  const argv = splitWords(command);
  if (argv.some((word) => word.startsWith("/") && !setup.isTrusted(word))) {
    throw new UserError("gpg.ssh.defaultKeyCommand names a file that commands can change");
  }
  const { status, stdout, stderr } = await setup.run(argv);
  const [key = ""] = stdout.toString().split("\n");
  if (status === 0 && /^(key::|ssh-)/.test(key)) return key;
  throw new UserError(`gpg.ssh.defaultKeyCommand gave no key. ${stderr.toString()}`.trim());
}

/** These two files hold public keys only, but usually lie in `~/.ssh`. */
async function allowedSigners(path: string, setup: UserSetup): Promise<Outcome> {
  const [allowed, revoked] = ["gpg.ssh.allowedsignersfile", "gpg.ssh.revocationfile"]
    .map((key) => setup.expand(setup.get(key) ?? ""))
    .map((file) => (setup.isTrusted(file) ? file : undefined));
  if (allowed !== path) throw new UserError(`${path} is not the user's gpg.ssh.allowedSignersFile`);
  const outcome = encode(success(await readFile(allowed)));
  return { ...outcome, revoked: revoked && (await readFile(revoked, "base64").catch(() => undefined)) };
}

function gitObject(base64: string): Buffer {
  const payload = Buffer.from(base64, "base64");
  const text = payload.toString("latin1");
  if (TAG.test(text) || (COMMIT.test(text) && text.includes("\n\n"))) return payload;
  throw new UserError("only commits and tags are signed or checked outside the sandbox");
}

function programFor(format: Format, setup: UserSetup): string {
  return setup.get(...PROGRAM_KEYS[format]) ?? DEFAULT_PROGRAMS[format];
}

/** Git's name for the key where none is configured. */
function committer(setup: UserSetup): string {
  const { GIT_COMMITTER_NAME, GIT_COMMITTER_EMAIL, EMAIL } = setup.env;
  const name = GIT_COMMITTER_NAME ?? setup.get("committer.name") ?? setup.get("user.name");
  const email = GIT_COMMITTER_EMAIL ?? setup.get("committer.email") ?? setup.get("user.email") ?? EMAIL;
  if (!name || !email) throw new UserError("the user's Git config names no signing key");
  return `${name} <${email}>`;
}

/** A keyring's own config can name programs to run. */
function checkKeyring(asked: string, setup: UserSetup): void {
  const keyring = setup.env.GNUPGHOME ?? "";
  if (asked !== keyring) throw new UserError("GNUPGHOME is not the user's own");
  if (!setup.isTrusted(keyring || setup.expand("~/.gnupg"))) throw new UserError("commands can change the keyring");
}

/** Not in the usual temporary folder, where a command could swap a file after it was checked. */
async function withFolder<T>({ stateFolder }: UserSetup, use: (folder: string) => Promise<T>): Promise<T> {
  if (!stateFolder) throw new UserError("this sandbox has no private folder to sign in");
  await mkdir(stateFolder, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(stateFolder, "signing-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** As Git splits a command: quotes and backslashes count, and nothing is expanded. */
function splitWords(command: string): string[] {
  const words = command.match(/(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+/g) ?? [];
  const unquote = (part: string): string =>
    part.startsWith("'") ? part.slice(1, -1) : part.replace(/^"(.*)"$/, "$1").replaceAll(/\\(.)/g, "$1");
  return words.map((word) => word.replaceAll(/'[^']*'|"(?:\\.|[^"\\])*"|\\./g, unquote));
}

function success(stdout: Buffer): ProgramResult {
  return { status: 0, stdout, stderr: Buffer.alloc(0) };
}

function encode({ status, stdout, stderr }: ProgramResult): Outcome {
  return { status, stdout: stdout.toString("base64"), stderr: stderr.toString() };
}
