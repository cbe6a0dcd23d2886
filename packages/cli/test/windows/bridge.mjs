// Runs on Windows' Node. Under Wine a program cannot use a Unix pipe, so this joins its streams to a loopback port.
import { spawn } from "node:child_process";
import { connect } from "node:net";

const [port, home, ...args] = process.argv.slice(2);
const env = { ...process.env, USERPROFILE: home, HOME: undefined };
// Wine sets ProgramFiles from this one, and codex looks for its shell there.
if (env.TEST_PROGRAM_FILES) env.ProgramW6432 = env.TEST_PROGRAM_FILES;
const child = spawn(process.execPath, args, { env });
const socket = connect({ port: Number(port), host: "127.0.0.1", allowHalfOpen: true });
socket.on("error", () => process.exit()).pipe(child.stdin);
child.stdout.pipe(socket, { end: false });
child.stderr.pipe(process.stderr);
child.on("close", (status) => socket.end(() => process.exit(status)));
