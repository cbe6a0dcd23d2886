// Words for what a schema refused.
import type * as z from "zod";

type Issue = z.core.$ZodIssue;

const TYPE_WORDS: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "a table of keys and values",
  record: "a table of keys and values",
  string: "text",
};

/** A validation failure on one line, each fault after the path of its field. For programs and models. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

function sizeRule(issue: Extract<Issue, { code: "too_small" | "too_big" }>): string {
  const isLow = issue.code === "too_small";
  const limit = Number(isLow ? issue.minimum : issue.maximum);
  const unit = { string: "characters", array: "entries" }[issue.origin as string];
  const [bound, beyond] = isLow ? ["at least", "above"] : ["at most", "below"];
  if (unit) return isLow && limit === 1 ? "must not be empty" : `must have ${bound} ${limit} ${unit}`;
  return `must be ${issue.inclusive ? bound : beyond} ${limit}`;
}

/** Such as "must be a list". Null where the schema has words of its own for the fault. */
export function brokenRule(issue: Issue): string | null {
  if (!/^(Invalid|Too (small|big)|Unrecognized)/.test(issue.message)) return null;
  switch (issue.code) {
    case "invalid_type":
      if (issue.message.endsWith("undefined")) return "is missing";
      return `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}`;
    case "too_small":
    case "too_big":
      return sizeRule(issue);
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.map(String).join(", ")}`;
    case "unrecognized_keys":
      return `has keys that are not known: ${issue.keys.join(", ")}`;
    default:
      return "is not in a form that can be used";
  }
}

/** As `describeIssues`, for the person who typed the value. */
export function explainIssues(error: z.ZodError): string {
  const explain = (issue: Issue): string => {
    const [field, rule] = [issue.path.join("."), brokenRule(issue)];
    if (rule !== null) return `${field || "it"} ${rule}`;
    return field ? `${field}: ${issue.message}` : issue.message;
  };
  return error.issues.map(explain).join("; ");
}
