import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "vitest";
import { tempFolder } from "./folders.ts";
import { needsProgram } from "./requirements.ts";

/** A self-signed certificate for `model.test` and 127.0.0.1. */
export function makeCertificate(context: TestContext): { key: string; cert: string; caFile: string } {
  needsProgram(context, "openssl");
  const folder = tempFolder();
  const command =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -keyout key.pem -out cert.pem " +
    "-subj /CN=model.test -addext subjectAltName=DNS:model.test,IP:127.0.0.1";
  execFileSync("openssl", command.split(" "), { cwd: folder, stdio: "ignore" });
  const caFile = join(folder, "cert.pem");
  return { key: readFileSync(join(folder, "key.pem"), "utf8"), cert: readFileSync(caFile, "utf8"), caFile };
}
