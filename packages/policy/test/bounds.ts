import { canRead } from "@codex/sandboxing";
import { type Bounds, parseRules } from "../src/index.ts";

export function boundsOf(approvalPolicy, confinement, rules = ""): Bounds {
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
