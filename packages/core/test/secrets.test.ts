import { truncateMiddle } from "@codex/tools";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Masker } from "../src/secrets/masker.ts";
import { secretsOf } from "../src/secrets/recognize.ts";
import { secretsInFile } from "../src/secrets/secret-files.ts";
import { unmasking } from "../src/secrets/unmask.ts";

const TOKEN = "q7Zp2LxV9mK4tRb8Wc3Ny6Hd";

function maskerOf(secrets, isReadable = true) {
  const masker = new Masker();
  for (const secret of secrets) masker.add(secret, () => isReadable);
  return masker;
}

const shown = (name, text) => maskerOf(secretsInFile(name, text)).mask(text);

describe("what counts as a secret", () => {
  test.for([
    "PORT=4321",
    "DB_PASSWORD=postgres",
    "AUTH_TOKEN=test",
    "USE_AUTH=true",
    "MAX_TOKENS=4096",
    "SORT_KEY=created_at",
    "API_KEY=your-api-key",
    "JWT_SECRET=changeme",
    "API_KEY=sk_test_xxxxxxxx",
    "API_KEY=${OTHER_KEY}",
    "PRIVATE_KEY=./certs/key.pem",
    "TOKEN_URL=https://auth.example.invalid/oauth/token",
    "DATABASE_URL=postgres://postgres:postgres@localhost:5432/shop",
    "REMOTE=ssh://git@example.invalid/shop.git",
    "DEFAULT_LLM=gpt-4o-mini-2024-07-18",
    "QUEUE=orders-processing-v2",
    "HANDLER=createOrderFromCartHandler",
    "AUTH_PROVIDER=google-oauth2",
    "GIT_AUTHOR_NAME=Ada Lovelace",
    "GIT_SHA=9fceb02d0ae598e95dc970b74767f19372d61af8",
    "PWD=/home/ada/work2",
    "SECRET=",
    "MAIN_CLASS=getUserByIdOrEmail",
    "LOCALES=en-US_de-DE_fr-FR",
    "APP_URL=http://localhost:3000",
  ])("%s stays", (line) => expect(shown(".env", line)).toBe(line));

  test.for([
    [".env", "export API_KEY='made-up 1'  # note", "export API_KEY='[masked:API_KEY]'  # note"],
    [".env", "# OLD_TOKEN=made-up-1 # note", "# OLD_TOKEN=[masked:OLD_TOKEN] # note"],
    [".env", String.raw`PGPASSWORD="a\"b$c#12345"`, 'PGPASSWORD="[masked:PGPASSWORD:escaped]"'],
    [".env", "DB_PASS=hunter2\nGAME=hunter2", "DB_PASS=[masked:DB_PASS]\nGAME=hunter2"],
    [".env", "DB=mysql://ada:p@ss-word1@db/shop", "DB=mysql://ada:[masked:DB:password]@db/shop"],
    [".env", "DB=Server=db;Password=made-up-1;", "DB=Server=db;Password=[masked:DB:Password];"],
    [".env.local", `STRIPE=${TOKEN}`, "STRIPE=[masked:STRIPE]"],
    [".env.example", `A_KEY=sample-key-1\nB_KEY=${TOKEN}`, "A_KEY=sample-key-1\nB_KEY=[masked:B_KEY]"],
    [
      ".npmrc",
      "//a/:_authToken=made-up-1\n//b/:_authToken=made-up-2",
      "//a/:_authToken=[masked:_authToken]\n//b/:_authToken=[masked:_authToken#2]",
    ],
    [".yarnrc.yml", 'npmAuthToken: "made-up-1"', 'npmAuthToken: "[masked:npmAuthToken]"'],
    [".pypirc", "username = __token__\npassword = pypi-made-up", "username = __token__\npassword = [masked:password]"],
    ["pip.conf", "index-url = https://ada:made-up-1@a/", "index-url = https://ada:[masked:index-url:password]@a/"],
    [
      "settings.xml",
      "<id>central-1</id><password>made-up-1</password>",
      "<id>central-1</id><password>[masked:password]</password>",
    ],
    ["gradle.properties", "signing.password=made-up-1", "signing.password=[masked:signing.password]"],
    ["config.toml", 'a = { token = "Bearer made-up-1" }', 'a = { token = "Bearer [masked:token]" }'],
    ["config", `[url "https://${TOKEN}@a/"]`, '[url "https://[masked:url:user]@a/"]'],
    [
      "config",
      "extraheader = AUTHORIZATION: basic made-up-1",
      "extraheader = AUTHORIZATION: basic [masked:extraheader:AUTHORIZATION]",
    ],
  ])("in %s, %s", ([name, text, masked]) => expect(shown(name, text)).toBe(masked));

  test("a key of several lines keeps its shape, also inside JSON", () => {
    const key = `-----BEGIN KEY-----\n${TOKEN}\n${TOKEN.toLowerCase()}\n-----END KEY-----`;
    const masked = "-----BEGIN KEY-----\n[masked:TLS_KEY:line2]\n[masked:TLS_KEY:line3]\n-----END KEY-----";
    expect(shown(".env", `TLS_KEY="${key}"`)).toBe(`TLS_KEY="${masked}"`);
    const account = JSON.stringify({ type: "service_account", private_key: key });
    expect(shown(".env", `ACCOUNT='${account}'`)).toMatch(/"service_account".*private_key:line2]\\n\[masked/);
  });
});

describe("masking", () => {
  const value = fc
    .stringMatching(/^[a-z]\d[!-~]{14,40}$/)
    .filter((text) => secretsOf("A_TOKEN", text, "name").length > 0);
  const around = fc.stringMatching(/^[ -~]{0,80}$/);
  const options = { seed: 1, numRuns: 200 };

  test("no common encoding shows a secret, and a second pass changes nothing", () => {
    const encodings = [
      (text) => text,
      JSON.stringify,
      encodeURIComponent,
      (text) => encodeURIComponent(text).replaceAll("%2F", "/"),
      (text) => encodeURIComponent(text).replaceAll(/%../g, (escape) => escape.toLowerCase()),
      (text) => Buffer.from(text).toString("hex").toUpperCase(),
      ...["base64", "base64url", "hex"].map((name) => (text) => Buffer.from(text).toString(name)),
    ];
    const property = fc.property(
      value,
      around,
      around,
      fc.constantFrom(...encodings),
      (secret, before, after, encode) => {
        const masker = maskerOf([{ name: "A_TOKEN", value: secret }]);
        const masked = masker.mask(encode(before + secret + after));
        expect(masked).toContain("[masked:A_TOKEN");
        expect(masked).not.toContain(secret);
        expect(masker.mask(masked)).toBe(masked);
      },
    );
    fc.assert(property, options);
  });

  test("a cut leaves at most three characters on each side", () => {
    const masker = maskerOf([{ name: "A", value: "made-up-secret-one" }]);
    for (let bytes = 20; bytes < 140; bytes++) {
      const masked = masker.mask(truncateMiddle("made-up-secret-one ".repeat(10), bytes));
      expect(masked.replaceAll(/\[masked:A(:part)?]|\[….*…]/g, " ")).not.toMatch(/\S{4}/);
    }
  });

  test("a secret that a running command prints in pieces shows at most three characters", () => {
    const property = fc.property(fc.uniqueArray(fc.integer({ min: 1, max: TOKEN.length - 1 })), (cuts) => {
      const masker = maskerOf([{ name: "A", value: TOKEN }]);
      const bounds = [0, ...cuts.toSorted((a, b) => a - b)];
      const told = bounds.map((start, index) =>
        masker.maskResult(`.\nOutput:\n${TOKEN.slice(start, bounds[index + 1])}`, index < cuts.length),
      );
      expect(told.join("").replaceAll(/\.\nOutput:\n|\[masked:.*?]/g, "").length).toBeLessThan(4);
    });
    fc.assert(property, options);
  });

  test("a long stretch is masked, but a guess at a secret that commands cannot read gets no answer", () => {
    const secrets = [{ name: "A", value: TOKEN }];
    const guess = `${TOKEN.slice(0, 18)} ${TOKEN.slice(0, 5)}…`;
    expect(maskerOf(secrets).mask(guess)).toBe("[masked:A:part] [masked:A:part]…");
    expect(maskerOf(secrets, false).maskResult(guess, true)).toBe(guess);
  });

  test("a file comes back whole from its masked text", () => {
    const property = fc.property(fc.array(value, { minLength: 1, maxLength: 4 }), around, (secrets, other) => {
      const text = [...secrets.map((secret) => `TOKEN=${secret}`), other].join("\n");
      const masker = maskerOf(secretsInFile(".env", text));
      const edit = unmasking(".env", text, masker, (name) => masker.hasName(name));
      expect(edit.restore(masker.mask(text))).toBe(text);
      edit.check(text);
    });
    fc.assert(property, options);
  });
});
