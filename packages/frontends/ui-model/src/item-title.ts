// What each front end calls the agent's actions.
import {
  type AgentCall,
  type FileUpdateChange,
  inputText,
  type ItemOf,
  mcpCallText,
  mcpCallTitle,
  ownInput,
  type ThreadItem,
} from "@codex/protocol";
import { countText } from "./usage-text.ts";

export interface ItemTitle {
  verb: string;
  object: string;
}

export interface AgentReport {
  name: string;
  hasFailed: boolean;
  /** Markdown. */
  text: string;
}

type ToolCall = ItemOf<"mcpToolCall" | "dynamicToolCall">;

/** The items that a verb and an object describe. Commands and edits are drawn in more detail. */
export type TitledItem =
  | ToolCall
  | ItemOf<"collabAgentToolCall" | "webSearch" | "imageView" | "enteredReviewMode" | "contextCompaction">;

export const CHANGE_VERBS = { add: "Added", delete: "Deleted", update: "Edited" };

const AGENT_VERBS: Record<AgentCall["tool"], string> = {
  spawnAgent: "Started an agent",
  wait: "Waited for agents",
  sendInput: "Told an agent",
  sendMessage: "Told an agent",
  followupTask: "Gave an agent more",
  resumeAgent: "Resumed an agent",
  interruptAgent: "Stopped an agent",
  closeAgent: "Closed an agent",
  listAgents: "Listed the agents",
};

function compactionText({ tokens }: ItemOf<"contextCompaction">): string {
  if (!tokens) return "";
  const freed =
    tokens.before > tokens.after ? `freed ${countText(tokens.before - tokens.after)} tokens` : "freed nothing";
  return `and ${freed} (${countText(tokens.before)} before, about ${countText(tokens.after)} now)`;
}

/** What the agents that a call waited for have reported, or why they failed. */
export function agentReports({ tool, agentsStates, agentNames }: AgentCall): AgentReport[] {
  if (tool !== "wait") return [];
  return Object.entries(agentsStates).flatMap(([id, { status, message }]) =>
    message === null ? [] : { name: agentNames?.[id] ?? "an agent", hasFailed: status === "errored", text: message },
  );
}

function agentCallTitle({ tool, prompt, agentsStates, agentNames = {}, status }: AgentCall): ItemTitle {
  const [name, other] = Object.values(agentNames);
  const verb = name && !other ? AGENT_VERBS[tool].replace("an agent", `the agent ${name}`) : AGENT_VERBS[tool];
  const reports = Object.values(agentsStates).map((state) => state.message ?? state.status);
  return {
    verb: status === "failed" ? "Could not reach an agent" : verb,
    object: prompt ?? (tool === "wait" ? reports.join(" · ") : ""),
  };
}

export function itemTitle(item: TitledItem, shortPath: (path: string) => string = String): ItemTitle {
  const called = "status" in item && item.status === "inProgress" ? "Calling" : "Called";
  switch (item.type) {
    case "dynamicToolCall":
      return item.display ?? { verb: called, object: item.tool };
    case "mcpToolCall":
      return { verb: called, object: mcpCallTitle(item) };
    case "collabAgentToolCall":
      return agentCallTitle(item);
    case "webSearch":
      return { verb: "Searched the web for", object: item.query };
    case "imageView":
      return { verb: "Looked at", object: shortPath(item.path) };
    case "enteredReviewMode":
      return { verb: "Reviewing", object: item.review };
    case "contextCompaction":
      return { verb: "Compacted the conversation", object: compactionText(item) };
  }
}

export function commandVerb({ status, source, stopped, cutOff, origin }: ItemOf<"commandExecution">): string {
  if (cutOff) return "Cut off";
  if (stopped) return "Stopped";
  if (status === "declined") return "Did not run";
  if (origin === "goal") return status === "inProgress" ? "Checking the goal with" : "Checked the goal with";
  if (status === "inProgress") return "Running";
  return source === "userShell" ? "You ran" : "Ran";
}

/** For the message by which a goal starts the model's work. */
export function goalPromptTitle(item: ItemOf<"userMessage">): ItemTitle {
  return { verb: "Goal:", object: inputText(ownInput(item)).replace(/^Goal: /, "") };
}

function changeRequest({ path, kind }: FileUpdateChange): string {
  if (kind.type !== "update") return `${kind.type === "add" ? "Add" : "Delete"} ${path}`;
  return kind.move_path === null ? `Edit ${path}` : `Move ${path} to ${kind.move_path}`;
}

/** The title as one string, for a front end that cannot style it. Null for an item that is no action. */
export function titleLine(item: ThreadItem): string | null {
  switch (item.type) {
    case "userMessage":
    case "agentMessage":
    case "plan":
    case "reasoning":
    case "exitedReviewMode":
      return null;
    case "commandExecution":
      return item.command;
    case "fileChange":
      return item.changes.map(changeRequest).join(", ");
    default: {
      const { verb, object } = itemTitle(item);
      return object === "" ? verb : `${verb}${item.type === "collabAgentToolCall" ? ":" : ""} ${object}`;
    }
  }
}

export function hasFailed(item: ThreadItem): boolean {
  return ("status" in item && item.status === "failed") || ("success" in item && item.success === false);
}

export function callOutput(item: ToolCall): string {
  return item.type === "mcpToolCall" ? mcpCallText(item) : (item.display?.output ?? "");
}
