import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import GithubSlugger from "github-slugger";
import { marked } from "marked";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../../../..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const tracked = (...patterns) =>
  execFileSync("git", ["ls-files", "-z", "--", ...patterns], { cwd: ROOT, encoding: "utf8" })
    .split("\0")
    .filter((path) => path !== "" && existsSync(join(ROOT, path)));
const PAGES = tracked("*.md", ":!*/src/*", ":!*/test/*");

function tokensOf(page, ...types) {
  const found = [];
  void marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

function anchorsOf(page) {
  const slugger = new GithubSlugger();
  return tokensOf(page, "heading").map(({ text }) => slugger.slug(text));
}

function linksOf(page) {
  return tokensOf(page, "link", "image")
    .filter(({ href }) => !URL.canParse(href))
    .map(({ href }) => {
      const [path, anchor] = href.split("#");
      return { href, anchor, target: path ? posix.join(dirname(page), path) : page };
    });
}

test("each link in the docs leads to a file, and to a heading in it", () => {
  const broken = PAGES.flatMap((page) =>
    linksOf(page)
      .filter(
        ({ target, anchor }) => !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
      )
      .map(({ href }) => `${page}: ${href}`),
  );
  expect(PAGES).toContain("README.md");
  expect(broken).toEqual([]);
});

test("the manual's index lists each page", () => {
  const listed = new Set(["docs/README.md", ...linksOf("docs/README.md").map(({ target }) => target)]);
  expect(PAGES.filter((page) => page.startsWith("docs/") && !listed.has(page))).toEqual([]);
});

test("each page that a message or a comment names exists", () => {
  const named = tracked("packages/*/src/*.ts", "packages/*/src/*.tsx", ":!packages/testkit").flatMap(
    (file) => read(file).match(/(?<![\w/@])docs\/[\w/-]+\.md/g) ?? [],
  );
  expect(named).not.toEqual([]);
  expect(named.filter((page) => !PAGES.includes(page))).toEqual([]);
});

test("each message that Troubleshooting quotes is in the source", () => {
  const source = tracked("packages/*/src/*.ts").map(read).join("\n");
  const quoted = Array.from(read("docs/troubleshooting.md").matchAll(/^\| `(.+?)` \|/gm), ([, message]) => message);
  expect(quoted).not.toEqual([]);
  expect(quoted.filter((message) => !source.includes(message))).toEqual([]);
});
