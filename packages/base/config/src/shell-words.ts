// A rough reading of shell text, to find the files that it names. It decides nothing about what may run.
const TOKEN = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\;&|()<>`])+|>+&?|[;&|()`\n]/g;
const PIECE = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)|([^"'\\]+)/g;
const SUBSTITUTION = /\$\(([^()]*)\)|`([^`]*)`/g;
/** The patterns of a `case` statement, which are not commands. */
const CASE_PATTERN = /(?<=\sin|;;)\s+[^\s()|;]+(?: ?\| ?[^\s()|;]+)*\)/g;

/** What the names in a script stand for. */
export interface ShellScope {
  env: NodeJS.ProcessEnv;
  /** The top of the repository. */
  root: string;
  cwd: string;
  /** The script's own folder. */
  folder: string;
}

/** The usual ways in which a script finds its own folder or its project's become variables. */
function withFolderVariables(text: string): string {
  return text
    .replaceAll(/\$\(git rev-parse --show-toplevel[^()]*\)|`git rev-parse --show-toplevel`/g, "${_root}")
    .replaceAll(/\$\(dirname (?:-- )?"?\$(?:0|\{BASH_SOURCE(?:\[0\])?\})"?\)|\$\{0%\/\*\}/g, "${_folder}")
    .replaceAll(/\$\(cd (?:-- )?("[^"]*"|\S+)[^()]*&& pwd[^()]*\)/g, (_, folder: string) => folder.replaceAll('"', ""))
    .replaceAll("$(pwd)", "${PWD}");
}

function unquoted(token: string, variables: NodeJS.ProcessEnv): string {
  const expand = (text: string): string =>
    text.replaceAll(
      /\$(?:(\w+)|\{(\w+)(?::?-([^}]*))?\})/g,
      (whole, bare?: string, braced?: string, fallback?: string) =>
        variables[bare ?? braced ?? ""] ?? fallback ?? whole,
    );
  const pieces = token.replace(/^~(?=\/|$)/, "${HOME}").matchAll(PIECE);
  return [...pieces]
    .map(([, double, single, escaped, bare]) => single ?? escaped ?? expand(double ?? bare ?? ""))
    .join("");
}

/** The words of each command in `text`, without the files that it writes to. */
export function simpleCommands(text: string, { env, root, cwd, folder }: ShellScope): string[][] {
  const variables: NodeJS.ProcessEnv = { ...env, PWD: cwd, _root: root, _folder: folder };
  const script = withFolderVariables(text.replaceAll(/(^|\s)#.*/g, "$1").replaceAll("\\\n", " "));
  const inner = [...script.matchAll(SUBSTITUTION)].map(([, dollar, ticks]) => dollar ?? ticks);
  const commands: string[][] = [[]];
  let isOutput = false;
  for (const token of [script.replaceAll(CASE_PATTERN, ";"), ...inner].join("\n").match(TOKEN) ?? []) {
    if (/^[;&|()`\n]$/.test(token)) commands.push([]);
    else if (!isOutput && !token.startsWith(">")) {
      const word = unquoted(token, variables);
      const [, name, value] = /^(\w+)=(.*)/.exec(word) ?? [];
      if (name) variables[name] = value;
      commands.at(-1)?.push(word);
    }
    isOutput = token.startsWith(">");
  }
  return commands.filter((words) => words.length > 0);
}
