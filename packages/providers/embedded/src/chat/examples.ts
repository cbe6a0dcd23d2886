// A model of a billion parameters or so does not follow a description of tools, but it does copy what it has just seen.
import type { ToolSpec } from "@codex/protocol";
import type { ChatMessage, TextModel } from "../text-model.ts";
import { formatCall, formatResult } from "./call-format.ts";

/** A smaller model is not shown edits, because it then edits files that it was only asked about. */
const MIN_PARAMETERS_TO_EDIT = 1e9;

interface Example {
  question: string;
  calls: [tool: string, input: string, output: string][];
  answer: string;
  /** Whether it is only for models that are shown edits, or only for the others. */
  only?: "editors" | "readers";
}

const EXAMPLES: readonly Example[] = [
  {
    question: "Add a new file todo.md that says: buy milk",
    calls: [["write_file", '{"path": "todo.md", "content": "buy milk\\n"}', "Added todo.md"]],
    answer: "I added todo.md.",
    only: "editors",
  },
  {
    question: "Run `whoami`.",
    calls: [["exec_command", '{"cmd": "whoami"}', "guest"]],
    answer: "The output is: guest",
  },
  {
    question: "Find where loadUser is defined.",
    calls: [["grep_files", '{"pattern": "loadUser"}', "db.py:7:def loadUser():"]],
    answer: "It is in db.py, on line 7.",
  },
  { question: "Who wrote Hamlet?", calls: [], answer: "Shakespeare wrote Hamlet." },
  {
    question: "Show the files of this project.",
    calls: [["list_dir", '{"path": "."}', "app.py\ndb.py"]],
    answer: "The files are: app.py, db.py",
  },
  {
    question: "Fix the typo in db.py.",
    calls: [
      ["read_file", '{"path": "db.py"}', "import os\nretrun user"],
      ["edit_file", '{"path": "db.py", "old_text": "retrun user", "new_text": "return user"}', "Updated db.py"],
    ],
    answer: "I fixed the typo.",
    only: "editors",
  },
  {
    question: "Which port does app.py use?",
    calls: [["read_file", '{"path": "app.py"}', "port = 81\ntimeout = 30"]],
    answer: "It uses port 81.",
  },
  {
    question: "What is in todo.md?",
    calls: [["read_file", '{"path": "todo.md"}', "Buy milk today."]],
    answer: "Buy milk today.",
    only: "readers",
  },
  {
    question: "Read app.py and tell me the timeout.",
    calls: [["read_file", '{"path": "app.py"}', "port = 81\ntimeout = 30"]],
    answer: "The timeout is 30.",
    only: "readers",
  },
  {
    question: "In app.py, change the timeout to 60.",
    calls: [
      ["read_file", '{"path": "app.py"}', "port = 81\ntimeout = 30"],
      ["edit_file", '{"path": "app.py", "old_text": "timeout = 30", "new_text": "timeout = 60"}', "Updated app.py"],
    ],
    answer: "The timeout is now 60.",
    only: "editors",
  },
];

/** Made-up exchanges that show the use of those of `tools` that have an example. */
export function exampleMessages(model: TextModel, tools: readonly ToolSpec[]): ChatMessage[] {
  const offered = new Set(tools.map(({ name }) => name));
  const group = model.parameterCount >= MIN_PARAMETERS_TO_EDIT ? "editors" : "readers";
  const suits = ({ calls, only = group }: Example): boolean =>
    only === group && calls.every(([tool]) => offered.has(tool));
  return EXAMPLES.filter(suits).flatMap(({ question, calls, answer }): ChatMessage[] => [
    { role: "user", content: question },
    ...calls.flatMap(([tool, input, output]): ChatMessage[] => [
      { role: "assistant", content: formatCall(tool, input) },
      { role: "user", content: formatResult(output) },
    ]),
    { role: "assistant", content: answer },
  ]);
}
