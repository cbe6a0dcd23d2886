import { expect, test } from "vitest";
import {
  isMethod,
  unsupportedParams,
  methods,
  notifications,
  serverRequests,
  unsupportedMethods,
} from "../src/index.ts";

const INTRO = `# Protocol

Every message of \`codex app-server\`. This page is generated from the tables that the server runs on. For the fields of
each message, write out the types:

\`\`\`sh
codex app-server generate-ts --out protocol           # start at index.ts
codex app-server generate-json-schema --out protocol  # one bundle, and a file for each type
\`\`\`

Both take \`--experimental\`. The paths of \`fs/*\` are absolute, and no sandbox applies to them.

| Mark | Meaning |
|---|---|
| experimental | Needs \`capabilities.experimentalApi\` in \`initialize\` |
| extension | Not in Codex CLI. Needs \`capabilities.protocolExtensions\` |`;

const UNSUPPORTED = `These methods of Codex CLI get error -32601 with the data \`{"type": "notSupported", "method": …}\`.`;

const LACKING = `These parameters of Codex CLI are lacking on methods that otherwise work. Setting one that is refused is error -32600.
One that is inert brings a \`configWarning\`. One that is moot asks for nothing that is lost here, and passes in silence.`;

const codeList = (names) => names.map((name) => `\`${name}\``).join(", ");

function row([name, spec]) {
  const marks = ["experimental", "extension"].filter((mark) => spec[mark]).map((mark) => ` (${mark})`);
  const notes = spec.experimentalParams ? [`Experimental: ${codeList(spec.experimentalParams)}.`] : [];
  return `| \`${name}\`${marks.join("")} | ${[spec.summary, ...notes].join(" ")} |`;
}

const table = (specs) => ["| Method | Meaning |", "|---|---|", ...Object.entries(specs).map(row)].join("\n");

test("the protocol's page is current (scripts/test -u rewrites it)", async () => {
  const reasons = unsupportedMethods.map((group) => `| ${codeList(group.methods)} | ${group.reason} |`);
  const lacking = unsupportedParams.map(
    (group) => `| ${codeList(group.params)} | ${group.treatment} | ${group.reason} |`,
  );
  const parts = [
    INTRO,
    "## Requests",
    table(methods),
    "## Notifications",
    table(notifications),
    "## Requests from the server",
    table(serverRequests),
    "## Not supported",
    UNSUPPORTED,
    ["| Methods | Reason |", "|---|---|", ...reasons].join("\n"),
    LACKING,
    ["| Parameters | Treatment | Reason |", "|---|---|---|", ...lacking].join("\n"),
  ];
  await expect(`${parts.join("\n\n")}\n`).toMatchFileSnapshot("../../../docs/reference/protocol.md");
});

test("no method is both served and listed as not supported", () => {
  expect(unsupportedMethods.flatMap((group) => group.methods).filter(isMethod)).toEqual([]);
});
