import { expect, test } from "vitest";
import { buildProgram } from "../../src/program.ts";

test("the help groups the commands, everyday ones first, and ends with examples", () => {
  let help = "";
  buildProgram()
    .configureOutput({ writeOut: (text) => (help += text) })
    .outputHelp();
  const headings = help.match(/^\w.*:$/gm);
  expect(headings.slice(2, 4)).toEqual(["Everyday commands:", "Setting up:"]);
  expect(headings.slice(-2)).toEqual(["Other commands:", "Examples:"]);
  expect(headings).not.toContain("Commands:");
  expect(help).toMatch(/Everyday commands:\n {2}resume .*\n {2}exec/);
});
