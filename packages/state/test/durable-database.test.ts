import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "@codex/host";
import { tempFolder } from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";
import { DurableDatabase } from "../src/index.ts";

function notes() {
  const path = join(tempFolder(), "notes.sqlite");
  const database = new DurableDatabase(path, ["CREATE TABLE notes (text TEXT)"]);
  onTestFinished(() => database.close());
  const add = (text: string) => database.run("INSERT INTO notes VALUES (?)", text);
  return { path, database, add, all: () => database.all("SELECT text FROM notes") };
}

test("a database that another process holds is called locked, and works afterwards", () => {
  const { path, database, add, all } = notes();
  add("first");
  database.read((open) => open.pragma("busy_timeout = 0"));
  const other = openDatabase(path).exec("BEGIN EXCLUSIVE");
  expect(() => add("second")).toThrow(/another process has it locked\. Try again when that process is done\.$/);
  other.close();
  add("second");
  expect(all()).toEqual([{ text: "first" }, { text: "second" }]);
});

test("a database with no room says so, and keeps what it held", () => {
  const { database, add, all } = notes();
  add("first");
  database.read((open) => open.pragma("max_page_count = 2"));
  expect(() => database.write(() => add("x".repeat(100_000)))).toThrow(/the disk is full\. Free some space/);
  expect(all()).toEqual([{ text: "first" }]);
});

test("only a file that is no database is called damaged, and it is left as it is", () => {
  const { path, add } = notes();
  writeFileSync(path, "not a database".repeat(100));
  expect(() => add("first")).toThrow(/It is damaged, so restore it/);
  expect(readFileSync(path, "utf8")).toBe("not a database".repeat(100));
});

test("the database is not blamed for another file's error", () => {
  const { path, database } = notes();
  expect(() => database.write(() => readFileSync(`${path}.missing`))).toThrow(/^ENOENT/);
});
