// The tools for agents that have been started. Codex CLI has two generations of them, and both sets of names work.
import { type AgentCall, lazy, textMessage } from "@codex/protocol";
import { type Action, type CallContext, defineTool, type Tool } from "@codex/tools";
import * as z from "zod";
import { agentCall } from "../agent-spawner.ts";
import { aboutChildren, type SubAgents, type Child, statusOf } from "./sub-agents.ts";

const WAIT_MS = { usual: 300_000, least: 1000, most: 3_600_000 };

const Target = lazy(() => z.object({ target: z.string().describe("Its task_name or id.") }));
const Message = lazy(() => Target().extend({ message: z.string().min(1), interrupt: z.boolean().optional() }));
const Wait = lazy(() =>
  z.object({ targets: z.array(z.string()).optional().describe("Default: all."), timeout_ms: z.number().optional() }),
);
const Nothing = lazy(() => z.object({}));

export function controlTools(subAgents: SubAgents): Tool[] {
  function action(
    tool: AgentCall["tool"],
    children: Child[],
    { callId }: CallContext,
    work: () => Promise<object>,
    prompt: string | null = null,
  ): Action {
    const item = agentCall(subAgents.parent.id, tool, {
      id: callId,
      prompt,
      receiverThreadIds: children.map(({ thread }) => thread.id),
    });
    return {
      access: { kind: "none" },
      item,
      async run() {
        const text = JSON.stringify(await work());
        return { text, item: { ...item, status: "completed", ...aboutChildren(children) } };
      },
    };
  }

  const addressing = (name: string, tool: AgentCall["tool"], description: string, deferred: boolean): Tool =>
    defineTool({
      name,
      description,
      input: Message,
      readOnly: false,
      deferred,
      prepare({ target, message, interrupt }, context) {
        const child = subAgents.find(target);
        const deliver = async (): Promise<object> => {
          if (interrupt) await subAgents.interrupt(child);
          if (tool === "sendMessage" && child.state.status !== "running")
            child.thread.inject([textMessage("user", message)]);
          else await subAgents.assign(child, message);
          return { status: statusOf(child.state) };
        };
        return action(tool, [child], context, deliver, message);
      },
    });

  const ending = (
    name: string,
    tool: AgentCall["tool"],
    description: string,
    end: (child: Child) => Promise<void>,
  ): Tool =>
    defineTool({
      name,
      description,
      input: Target,
      readOnly: false,
      prepare({ target }, context) {
        const child = subAgents.find(target);
        const previous = statusOf(child.state);
        return action(tool, [child], context, () => end(child).then(() => ({ previous_status: previous })));
      },
    });

  const wait = defineTool({
    name: "wait_agent",
    description: "Wait until one of your agents has finished, and get its report.",
    input: Wait,
    readOnly: false,
    prepare({ targets, timeout_ms: timeoutMs = WAIT_MS.usual }, context) {
      const children = targets?.length
        ? targets.map((target) => subAgents.find(target))
        : subAgents.children.filter((child) => child.hasUnreportedEnd || subAgents.running.includes(child));
      return action("wait", children, context, async () => {
        const hasEnded = await subAgents.waitForOne(
          children,
          Math.min(Math.max(timeoutMs, WAIT_MS.least), WAIT_MS.most),
          context.signal,
        );
        subAgents.takeUnreported(children);
        return {
          status: Object.fromEntries(children.map(({ name, state }) => [name, statusOf(state)])),
          timed_out: !hasEnded,
        };
      });
    },
  });

  const list = defineTool({
    name: "list_agents",
    description: "List your agents.",
    input: Nothing,
    readOnly: true,
    prepare: () => ({
      access: { kind: "none" },
      run: () => ({
        text: JSON.stringify({
          agents: subAgents.children.map(({ name, state }) => ({ agent_name: name, agent_status: statusOf(state) })),
        }),
      }),
    }),
  });

  return [
    wait,
    list,
    addressing("followup_task", "followupTask", "Give an agent more to do.", false),
    addressing("send_message", "sendMessage", "Tell an agent something, without starting it if it is idle.", false),
    addressing("send_input", "sendInput", "The same as followup_task.", true),
    ending("interrupt_agent", "interruptAgent", "Stop an agent's work. It can be given more.", (child) =>
      subAgents.interrupt(child),
    ),
    ending("close_agent", "closeAgent", "End an agent for good.", (child) => subAgents.close(child)),
  ];
}
