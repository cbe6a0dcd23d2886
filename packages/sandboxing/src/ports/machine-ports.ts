import { readFile } from "node:fs/promises";

/** The TCP ports on which any program listens on the machine's own network. */
export async function machinePorts(): Promise<number[]> {
  if (process.platform === "darwin") {
    const { machineListeners } = await import("../seatbelt/ports.ts");
    return (await machineListeners()).map(({ port }) => port);
  }
  const tables = await Promise.all(
    ["tcp", "tcp6"].map((name) => readFile(`/proc/net/${name}`, "utf8").catch(() => "")),
  );
  return [...tables.join("").matchAll(/:([\dA-F]{4}) 0+:0000 0A /g)].map(([, port = ""]) => Number.parseInt(port, 16));
}
