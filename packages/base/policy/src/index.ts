export { decide, onlyReads, withCaution } from "./decide.ts";
export {
  type PolicyContext,
  type Decision,
  mayAskToLeaveSandbox,
  type PathGrant,
  type AccessRequest,
} from "./decision.ts";
export { parseRules } from "./rules/parse.ts";
export { allowingRule, joinRules, matchingRules, NO_RULES, type Rules, strictest } from "./rules/rules.ts";
export { commandActions } from "./shell/actions.ts";
export { fileOperands } from "./shell/file-operands.ts";
export { type WriteTarget, type WriteTargets, writeTargets } from "./shell/write-targets.ts";
export { matchesWildcards, type ToolRule, withToolRules } from "./rules/tool-rules.ts";
