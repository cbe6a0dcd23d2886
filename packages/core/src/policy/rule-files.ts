import { join } from "node:path";
import { type LoadedConfig, readOptionalText, settingsFilesIn, withSettingsLock } from "@codex/config";
import { replaceFile } from "@codex/host";
import { allowingRule, joinRules, NO_RULES, parseRules, type Rules } from "@codex/policy";
import { UserError } from "@codex/protocol";

export function readRuleFiles(paths: string[]): Rules {
  const read = (path: string): Rules => {
    const text = readOptionalText(path);
    if (text === null) throw new UserError(`There is no rule file ${path}.`);
    return parseRules(text, path);
  };
  return joinRules(paths.map(read));
}

function ruleFiles(codexHome: string, loaded: LoadedConfig): string[] {
  return settingsFilesIn("rules", codexHome, loaded).filter((path) => /\.rules$/i.test(path));
}

function requiredRules({ requirements }: LoadedConfig): Rules {
  const prefixes = (requirements.rules?.prefix_rules ?? []).map(({ pattern, ...rest }) => ({
    ...rest,
    pattern: pattern.map((word) => ("token" in word ? [word.token] : word.any_of)),
  }));
  return { ...NO_RULES, prefixes };
}

/** A broken file is an error, since going on would drop what it forbids. */
export function loadRules(codexHome: string, loaded: LoadedConfig, ignoreFiles = false): Rules {
  try {
    return joinRules([requiredRules(loaded), readRuleFiles(ignoreFiles ? [] : ruleFiles(codexHome, loaded))]);
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${error.message} Fix the file, or move it away.`) : error;
  }
}

/** Allows commands that begin with `words`, in every project. */
export function saveAllowingRule(codexHome: string, words: string[]): Promise<void> {
  const path = join(codexHome, "rules", "default.rules");
  return withSettingsLock(codexHome, path, () => {
    const text = readOptionalText(path) ?? "";
    const line = allowingRule(words);
    if (text.split(/\r?\n/).includes(line)) return;
    const newline = text.includes("\r\n") ? "\r\n" : "\n";
    replaceFile(path, text + (text === "" || text.endsWith("\n") ? "" : newline) + line + newline);
  });
}
