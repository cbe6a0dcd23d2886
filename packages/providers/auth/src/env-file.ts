// The `.env` file in the home folder. A project's is never read.
import { join } from "node:path";
import { findCodexHome, readOptionalText } from "@codex/config";
import { errorMessage } from "@codex/protocol";

/** These would move the home folder or loosen the sandbox. */
const RESERVED = /^(CODEX_|HOME$)/i;
const REFERENCE = /\\\$|\$\{(\w+)\}|\$([a-z_]\w*)/gi;
const SINGLE_QUOTED_NAME = /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*'/gm;

export interface EnvFile {
  /** These variables override the process's environment. */
  variables: Record<string, string>;
  warnings: string[];
}

/** `$NAME` and `${NAME}` stand for a variable, and `\$` for a dollar sign. */
function expand(value: string, known: NodeJS.ProcessEnv): string {
  return value.replaceAll(REFERENCE, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare;
    return name === undefined ? "$" : (known[name] ?? "");
  });
}

async function parseEnvFile(path: string, text: string, env: NodeJS.ProcessEnv): Promise<EnvFile> {
  const { parse } = await import("./dotenv.lazy.ts");
  // The parser does not say how a value was quoted.
  const literals = new Set(Array.from(text.matchAll(SINGLE_QUOTED_NAME), ([, name]) => name));
  const file: EnvFile = { variables: {}, warnings: [] };
  for (const [name, value] of Object.entries(parse(text))) {
    if (RESERVED.test(name)) file.warnings.push(`${path} cannot set ${name}. Set it in your shell instead.`);
    else file.variables[name] = literals.has(name) ? value : expand(value, { ...env, ...file.variables });
  }
  return file;
}

/** A file that cannot be read is only a warning, since that is how a command in the sandbox finds it. */
export async function readEnvFile(env: NodeJS.ProcessEnv): Promise<EnvFile> {
  const path = join(findCodexHome(env), ".env");
  try {
    const text = readOptionalText(path);
    return text === null ? { variables: {}, warnings: [] } : await parseEnvFile(path, text, env);
  } catch (error) {
    return { variables: {}, warnings: [`${errorMessage(error)} Its variables are left out.`] };
  }
}
