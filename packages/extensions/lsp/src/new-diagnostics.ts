import type { Diagnostic } from "./replies.ts";

export interface Errors {
  lines: string[];
  errors: Diagnostic[];
}

/** `candidates`, less one for each of `others` that has the same key. */
function without<T>(candidates: T[], others: T[], key: (item: T) => string): T[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(key(other), (counts.get(key(other)) ?? 0) + 1);
  return candidates.filter((candidate) => {
    const count = counts.get(key(candidate)) ?? 0;
    counts.set(key(candidate), count - 1);
    return count <= 0;
  });
}

/**
 * An old error may have moved, or its line may have been rewritten. Among equal messages, those on known lines count as
 * old.
 */
export function introduced(before: Errors, after: Errors): Diagnostic[] {
  const withLines = ({ lines, errors }: Errors): { error: Diagnostic; key: string }[] =>
    errors.map((error) => ({ error, key: `${error.message}\n${lines[error.range.start.line]?.trim()}` }));
  const [old, current] = [withLines(before), withLines(after)];
  const appeared = without(current, old, ({ key }) => key);
  const vanished = without(old, current, ({ key }) => key);
  return without(appeared, vanished, ({ error }) => error.message).map(({ error }) => error);
}
