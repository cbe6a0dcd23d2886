// The built-in tasks. The build writes them to dist/suite.jsonl.
import { javascriptChanges } from "./javascript-changes.mjs";
import { javascriptRepairs } from "./javascript-repairs.mjs";
import { pythonChanges } from "./python-changes.mjs";
import { pythonRepairs } from "./python-repairs.mjs";

export const scenarios = [...javascriptRepairs, ...javascriptChanges, ...pythonRepairs, ...pythonChanges];
