import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import { isDeepStrictEqual } from "node:util";
import { installedProgram } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { ADDRESS_VARIABLE, CLIENT_NAME, DEFAULT_KEY_FLAG } from "./signing/messages.ts";
import type { SignerPlace } from "./signing/user-setup.ts";

/**
 * Signs commits and tags for Git inside a sandbox, where the user's keys and agents are out of reach. Git there runs
 * `codex-sign`, which connects to a loopback port. The caller listens on that port and hands the connections to `accept`.
 * Nothing is read or started until a request arrives.
 */
export class CommitSigner {
  readonly #place: SignerPlace;
  readonly #token = randomBytes(16).toString("hex");
  readonly #sockets = new Set<Socket>();

  constructor({ cwd, env }: Pick<SignerPlace, "cwd" | "env">) {
    this.#place = { cwd, env, confinements: [] };
  }

  /** Call before a command runs under `confinement`. The signer never again trusts a path that the command can write. */
  distrust(confinement: Confinement): void {
    const { confinements } = this.#place;
    const index = confinements.findIndex((known) => known === confinement || isDeepStrictEqual(known, confinement));
    confinements[index < 0 ? confinements.length : index] = confinement;
  }

  /** Git's config inside the sandbox. It has to come after the user's own. */
  settings(): Promise<[key: string, value: string][]> {
    const client = installedProgram(CLIENT_NAME);
    return Promise.resolve([
      ["gpg.program", client],
      ["gpg.ssh.program", client],
      ["gpg.x509.program", client],
      ["gpg.ssh.defaultKeyCommand", `"${client.replaceAll(/["\\]/g, String.raw`\$&`)}" ${DEFAULT_KEY_FLAG}`],
    ]);
  }

  /** The variables by which the client finds this signer. */
  variables(port: number): NodeJS.ProcessEnv {
    return { [ADDRESS_VARIABLE]: `${port}:${this.#token}` };
  }

  accept(socket: Socket): void {
    this.#sockets.add(socket);
    socket.on("error", () => socket.destroy()).once("close", () => this.#sockets.delete(socket));
    void import("./signing/serve.ts").then(({ serve }) => serve(socket, this.#token, this.#place));
  }

  /** Also stops a signing program that is still running. */
  close(): void {
    for (const socket of this.#sockets) socket.destroy();
  }
}
