// Who listens on the machine's TCP ports. `netstat` sees every user's servers, and `lsof` those of given processes.
import { readProgramOutput, SYSTEM_PATH } from "@codex/host";

const TIMEOUT_MS = 10_000;

/** A listening socket. */
interface Listener {
  /** The same for one address, whichever program lists it. */
  address: string;
  port: number;
}

function listener(isVersion6: boolean, host: string, port: string | undefined): Listener {
  const name = host.replaceAll(/[[\]]/g, "").replace(/^(0\.0\.0\.0|::)$/, "*");
  return { address: `${isVersion6 ? 6 : 4} ${name} ${port}`, port: Number(port) };
}

/** Empty if the program fails. `lsof` exits with 1 if one of the processes has no such socket. */
function outputOf(program: string, args: string[]): Promise<string> {
  const env = { PATH: `/usr/sbin:${SYSTEM_PATH}`, LC_ALL: "C" };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return readProgramOutput(program, args, { cwd: "/", env, signal, okCodes: [1] }).catch(() => "");
}

/** macOS writes an address as `127.0.0.1.80`, and Linux as `127.0.0.1:80`. */
export function parseNetstat(text: string): Listener[] {
  return [...text.matchAll(/^tcp(\d*) +\d+ +\d+ +(\S*)[.:](\d+) +\S+ +LISTEN\b/gm)].map(
    ([, version = "", host = "", port]) => listener(version.includes("6"), host, port),
  );
}

export async function machineListeners(): Promise<Listener[]> {
  return parseNetstat(await outputOf("netstat", process.platform === "darwin" ? ["-an", "-p", "tcp"] : ["-ant"]));
}

export async function listenersOf(pids: number[]): Promise<Listener[]> {
  if (pids.length === 0) return [];
  const text = await outputOf("lsof", ["-nPw", "-a", "-p", pids.join(), "-iTCP", "-sTCP:LISTEN", "-Ftn"]);
  return [...text.matchAll(/^tIPv([46])\nn(.*):(\d+)$/gm)].map(([, version, host = "", port]) =>
    listener(version === "6", host, port),
  );
}

/** The ports on which any other program listens, also where one of `own` has the same port at another address. */
export function foreignPorts(all: Listener[], own: Listener[]): number[] {
  return all.filter(({ address }) => !own.some((each) => each.address === address)).map(({ port }) => port);
}

export async function portsOf(pids: number[]): Promise<number[]> {
  return [...new Set((await listenersOf(pids)).map(({ port }) => port))].sort((a, b) => a - b);
}

export async function ownMachinePort(pids: number[], port: number): Promise<boolean> {
  const all = (await machineListeners()).filter((each) => each.port === port);
  return all.length > 0 && foreignPorts(all, await listenersOf(pids)).length === 0;
}
