// A model of a billion parameters or so does not follow a description of tools, but it does copy what it has just seen.
import type { ToolSpec } from "@codex/protocol";
import type { ChatMessage } from "../text-model.ts";
import { formatCall, formatResult } from "./call-format.ts";

interface Example {
  question: string;
  call?: { tool: string; input: string; output: string };
  answer: string;
}

/** None of them changes a file: such a model would copy that too, over a file that it was only asked about. */
const EXAMPLES: readonly Example[] = [
  { question: "Hi! What is 2 + 3?", answer: "Hi! It is 5." },
  {
    question: "Run `whoami`.",
    call: { tool: "exec_command", input: '{"cmd": "whoami"}', output: "guest" },
    answer: "The output is: guest",
  },
  {
    question: "Where is loadUser used?",
    call: { tool: "grep_files", input: '{"pattern": "loadUser"}', output: "app.py:7:loadUser()" },
    answer: "loadUser is in app.py, on line 7.",
  },
  {
    question: "What is in port.txt?",
    call: { tool: "read_file", input: '{"path": "port.txt"}', output: "1\tThe server uses port 81." },
    answer: "It says: The server uses port 81.",
  },
  {
    question: "Which files does this folder have?",
    call: { tool: "list_dir", input: '{"path": "."}', output: "app.py\nport.txt" },
    answer: "The folder has: app.py, port.txt",
  },
  {
    question: "Read app.py and tell me the timeout.",
    call: { tool: "read_file", input: '{"path": "app.py"}', output: "1\ttimeout = 30" },
    answer: "The timeout is 30.",
  },
];

/** Made-up exchanges that show the use of those of `tools` that have an example. */
export function exampleMessages(tools: readonly ToolSpec[]): ChatMessage[] {
  const offered = new Set(tools.map(({ name }) => name));
  return EXAMPLES.filter(({ call }) => !call || offered.has(call.tool)).flatMap(({ question, call, answer }) => {
    const messages: ChatMessage[] = [{ role: "user", content: question }];
    if (call) {
      messages.push({ role: "assistant", content: formatCall(call.tool, call.input) });
      messages.push({ role: "user", content: formatResult(call.output) });
    }
    return [...messages, { role: "assistant", content: answer }];
  });
}
