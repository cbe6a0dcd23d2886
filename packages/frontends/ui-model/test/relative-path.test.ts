import { expect, test } from "vitest";
import { relativePath } from "../src/relative-path.ts";

test.for([
  ["/srv/app", "/srv/app/src/a\\b.ts", "src/a\\b.ts"],
  ["/srv/app", "/etc/hosts", "../../etc/hosts"],
  ["C:\\work\\app", "C:\\work\\app\\src\\a.ts", "src/a.ts"],
  ["C:\\work\\app", "C:\\work\\lib\\a.ts", "../lib/a.ts"],
  ["C:\\work\\app", "D:\\a.ts", "D:\\a.ts"],
  ["\\\\host\\share\\app", "\\\\host\\share\\app\\a.ts", "a.ts"],
])("from %s, %s is %s", ([from, to, shown]) => {
  expect(relativePath(from, to)).toBe(shown);
});
