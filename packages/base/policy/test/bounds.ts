import { canRead } from "@codex/sandboxing";
import { type PolicyContext, parseRules } from "../src/index.ts";

export function policyContextOf(approvalPolicy, confinement, rules = ""): PolicyContext {
  const isHidden = (path) => confinement !== null && !canRead(confinement, path);
  return {
    approvalPolicy,
    confinement,
    isHidden,
    rules: parseRules(rules, "x.rules"),
    isLocked: false,
    rulesLiftSandbox: true,
  };
}
