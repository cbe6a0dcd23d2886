// What a front end shows for an approval. The least that does the job comes first, and "no sandbox" last.
import type { ApprovalDecision, CommandApprovalDecision, ServerParams } from "@codex/protocol";

export interface ApprovalChoice<Decision> {
  /** For a list that is picked from by keyboard. */
  key: string;
  label: string;
  /** The same in few words. */
  button: string;
  decision: Decision;
}

export interface ApprovalView<Decision> {
  title: string;
  /** What a yes means, where the request's reason does not say it. */
  warning: string | null;
  /** The ways to say yes. A front end adds its own ways to say no. */
  choices: ApprovalChoice<Decision>[];
}

type CommandParams = ServerParams<"item/commandExecution/requestApproval">;
type CommandChoice = ApprovalChoice<CommandApprovalDecision>;

/** A rule that is cut short on its button allows less than the button says, never more. */
const MAX_BUTTON_PREFIX = 40;
const ALL_RIGHTS = "with all your rights: it can read your credentials, change any file and reach any host.";

function yesChoices(once: string, forThread: string): ApprovalChoice<ApprovalDecision>[] {
  return [
    { key: "y", label: once, button: "Allow", decision: "accept" },
    { key: "a", label: forThread, button: "Allow for this thread", decision: "acceptForSession" },
  ];
}

function hostView(
  host: string,
  { proposedNetworkPolicyAmendments: amendments }: CommandParams,
): ApprovalView<CommandApprovalDecision> {
  const saved = (amendments ?? [])
    .filter(({ action }) => action === "allow")
    .map((amendment) => ({
      key: "p",
      label: "Yes, for this project",
      button: "Allow for this project",
      decision: { applyNetworkPolicyAmendment: { network_policy_amendment: amendment } },
    }));
  return {
    title: `Allow a connection to ${host}?`,
    warning: null,
    choices: [...yesChoices("Yes, once", "Yes, for this thread"), ...saved],
  };
}

function ruleChoices({ proposedExecpolicyAmendment: words }: CommandParams): CommandChoice[] {
  if (!words) return [];
  const decision = { acceptWithExecpolicyAmendment: { execpolicy_amendment: words } };
  const start = words.join(" ");
  return [
    {
      key: "p",
      label: `Yes, and always allow, with no sandbox: ${start} …`,
      button: `Always allow ${start.slice(0, MAX_BUTTON_PREFIX)} …, with no sandbox`,
      decision,
    },
  ];
}

export function commandApprovalView(params: CommandParams): ApprovalView<CommandApprovalDecision> {
  const { networkApprovalContext: network, additionalPermissions: added, leavesSandbox } = params;
  if (network) return hostView(network.host, params);
  const offers = (choice: CommandChoice): CommandChoice[] =>
    params.sandboxDecisions?.some((each) => each === choice.decision) ? [choice] : [];
  const isCommand = params.commandActions.length > 0;
  const outside = offers({
    key: "u",
    label: "Yes, with no sandbox",
    button: "Run with no sandbox",
    decision: "acceptWithoutSandbox",
  });
  const warning = isCommand && leavesSandbox ? `A yes runs it with no sandbox, ${ALL_RIGHTS}` : null;
  if (added) {
    const { read, write } = added.fileSystem;
    const what = [
      write.length > 0 && `writing in ${write.join(", ")}`,
      read.length > 0 && `reading ${read.join(", ")}`,
    ];
    return {
      title: `Allow ${what.filter(Boolean).join(" and ")}?`,
      warning: outside.length > 0 ? `Only "no sandbox" runs it ${ALL_RIGHTS}` : null,
      choices: [...yesChoices("Yes, once", "Yes, for this thread"), ...outside, ...ruleChoices(params)],
    };
  }
  if (!isCommand)
    return {
      title: leavesSandbox ? "Allow this outside the sandbox?" : "Allow this?",
      warning,
      choices: yesChoices("Yes", "Yes, and do not ask again for such calls in this thread"),
    };
  return {
    title: leavesSandbox ? "Run this command outside the sandbox?" : "Run this command?",
    warning,
    choices: [
      ...offers({
        key: "s",
        label: "Try it in the sandbox, which asks for a host or a folder",
        button: "Try it in the sandbox",
        decision: "acceptInSandbox",
      }),
      ...yesChoices("Yes", "Yes, and do not ask again for it in this thread"),
      ...ruleChoices(params),
    ],
  };
}

export function fileApprovalView({
  grantRoot,
}: ServerParams<"item/fileChange/requestApproval">): ApprovalView<ApprovalDecision> {
  const forThread = grantRoot
    ? "Yes, and allow that folder in this thread"
    : "Yes, and do not ask again for these files";
  const title = grantRoot ? `Allow writing in ${grantRoot}, for these changes?` : "Make these changes?";
  return { title, warning: null, choices: yesChoices("Yes", forThread) };
}
