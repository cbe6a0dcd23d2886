// Settings that reach Git, and each Git that it starts, through the environment.

export type GitSetting = [key: string, value: string];

/** The variable that every version reads ends a key at its first "=". Such a key needs `GIT_CONFIG_COUNT`, new in 2.31. */
export function needsNumberedVariables([key]: GitSetting): boolean {
  return key.includes("=");
}

function quoted([key, value]: GitSetting): string {
  return `'${`${key}=${value}`.replaceAll("'", String.raw`'\''`)}'`;
}

/** The variables that give Git these settings, after those that `env` gives it. */
export function settingVariables(settings: GitSetting[], env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const variables: NodeJS.ProcessEnv = {};
  const plain = settings.filter((setting) => !needsNumberedVariables(setting)).map(quoted);
  if (plain.length > 0) variables.GIT_CONFIG_PARAMETERS = [env.GIT_CONFIG_PARAMETERS ?? "", ...plain].join(" ").trim();
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of settings.filter(needsNumberedVariables)) {
    variables[`GIT_CONFIG_KEY_${count}`] = key;
    variables[`GIT_CONFIG_VALUE_${count}`] = value;
    variables.GIT_CONFIG_COUNT = String(++count);
  }
  return variables;
}
