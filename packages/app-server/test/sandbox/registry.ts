// A registry on loopback with one package, `twice`, for each of four toolchains.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { tempFolder } from "@codex/testkit";
import { onTestFinished } from "vitest";

function archive(kind, files) {
  const cwd = tempFolder(files);
  const pack =
    "import sys, zipfile\nwith zipfile.ZipFile('archive', 'w') as zip:\n  for name in sys.argv[1:]: zip.write(name)";
  const [program, ...args] = kind === "zip" ? ["python3", "-c", pack] : ["tar", "-czf", "archive"];
  execFileSync(program, [...args, ...Object.keys(files)], { cwd });
  return readFileSync(join(cwd, "archive"));
}

const hash = (algorithm, bytes, encoding) => createHash(algorithm).update(bytes).digest(encoding);

const FILES = {
  go() {
    const module = "module example.test/twice\n";
    const source = "package twice\n\nfunc Of(n int) int { return 2 * n }\n";
    return {
      "/example.test/twice/@v/v1.0.0.info": '{"Version":"v1.0.0"}',
      "/example.test/twice/@v/v1.0.0.mod": module,
      "/example.test/twice/@v/v1.0.0.zip": archive("zip", {
        "example.test/twice@v1.0.0/go.mod": module,
        "example.test/twice@v1.0.0/twice.go": source,
      }),
    };
  },
  rust(url) {
    const crate = archive("tar", {
      "twice-1.0.0/Cargo.toml": '[package]\nname = "twice"\nversion = "1.0.0"\nedition = "2021"\n',
      "twice-1.0.0/src/lib.rs": "pub fn of(n: i32) -> i32 { 2 * n }\n",
    });
    const entry = { name: "twice", vers: "1.0.0", deps: [], features: {}, cksum: hash("sha256", crate, "hex") };
    return {
      "/config.json": JSON.stringify({ dl: `${url}/crates` }),
      "/tw/ic/twice": JSON.stringify(entry),
      "/crates/twice/1.0.0/download": crate,
    };
  },
  python() {
    const wheel = archive("zip", {
      "twice.py": "def of(n): return 2 * n\n",
      "twice-1.0.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: twice\nVersion: 1.0.0\n",
      "twice-1.0.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
      "twice-1.0.0.dist-info/RECORD": "",
    });
    const name = "twice-1.0.0-py3-none-any.whl";
    return { "/twice/": `<!DOCTYPE html><a href="/${name}">${name}</a>`, [`/${name}`]: wheel };
  },
  node(url) {
    const manifest = { name: "twice", version: "1.0.0" };
    const tarball = archive("tar", {
      "package/package.json": JSON.stringify(manifest),
      "package/index.js": "exports.of = (n) => 2 * n;\n",
    });
    const dist = { tarball: `${url}/twice.tgz`, integrity: `sha512-${hash("sha512", tarball, "base64")}` };
    const versions = { "1.0.0": { ...manifest, dist } };
    return {
      "/twice": JSON.stringify({ name: "twice", "dist-tags": { latest: "1.0.0" }, versions }),
      "/twice.tgz": tarball,
    };
  },
};

export const REGISTRY_HOST = "registry.test";

/** Its name resolves nowhere. It is reached through the user's proxy, which the same server plays. */
export async function startRegistry(toolchain) {
  const visits = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url, url).pathname;
    visits.push(path);
    const body = files[path];
    const type = path.endsWith("/") ? "text/html" : "application/octet-stream";
    response.writeHead(body === undefined ? 404 : 200, { "content-type": type }).end(body);
  }).listen(0, "127.0.0.1");
  server.on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 Connected\r\n\r\n");
    server.emit("connection", socket);
  });
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://${REGISTRY_HOST}:${server.address().port}`;
  const files = FILES[toolchain](url);
  return { url, proxy: `http://127.0.0.1:${server.address().port}`, visits };
}
