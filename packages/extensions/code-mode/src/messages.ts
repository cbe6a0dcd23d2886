// What the server and a script's worker say to each other. Values from a script cross as JSON text.

export interface Job {
  type: "run";
  source: string;
  tools: { name: string; description: string }[];
  stored: Map<string, string>;
  memoryMib: number;
}

export interface Answer {
  type: "answer";
  id: number;
  isError: boolean;
  json: string;
}

export type WorkerEvent =
  | { type: "text" | "image"; value: string }
  | { type: "call"; id: number; name: string; json: string }
  | { type: "stored"; changes: Map<string, string> }
  | { type: "yield" }
  | { type: "end"; error: string | null };
