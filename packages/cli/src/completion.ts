// Shell completion. Each script hands the line's words to the program, so none goes stale.
import { Argument, type Command, type Option } from "commander";

/** Where the program has no candidate, each script leaves it to the shell to offer files. */
const SCRIPTS: Record<string, string> = {
  bash: `_codex() {
  local IFS=$'\\n'
  COMPREPLY=($(codex __complete "\${COMP_WORDS[@]:1:COMP_CWORD-1}" ":\${COMP_WORDS[COMP_CWORD]}" | cut -f1))
}
complete -o default -F _codex codex`,
  zsh: `#compdef codex
_codex() {
  local -a found=(\${(f)"$(codex __complete "\${(@)words[2,CURRENT-1]}" ":$PREFIX" | tr '\\t' :)"})
  if (( $#found )); then _describe codex found; else _files; fi
}
if [[ $funcstack[1] == _codex ]]; then _codex "$@"; else compdef _codex codex; fi`,
  fish: `function __codex_complete
  set -l typed (commandline -ct)
  set -l found (codex __complete (commandline -opc)[2..] ":$typed")
  if set -q found[1]; printf '%s\\n' $found; else; __fish_complete_path "$typed"; end
end
complete -c codex -f -a '(__codex_complete)'`,
  powershell: `Register-ArgumentCompleter -Native -CommandName codex -ScriptBlock {
  param($typed, $line, $cursor)
  $before = @($line.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  codex __complete @before ":$typed" | ForEach-Object { ($_ -split "\`t")[0] }
}`,
  elvish: `set edit:completion:arg-completer[codex] = {|@words|
  var found = [(codex __complete (all $words[1..-1]) ':'$words[-1] | cut -f1)]
  if (> (count $found) 0) { all $found } else { edit:complete-filename $words[-1] }
}`,
};

const SET_UP = `
Put your shell's line in its start-up file:
  bash        eval "$(codex completion bash)"
  zsh         eval "$(codex completion zsh)"    # after compinit
  fish        codex completion fish | source
  powershell  codex completion powershell | Out-String | Invoke-Expression
  elvish      eval (codex completion elvish | slurp)`;

type Candidate = [word: string, description: string];

function optionNamed(command: Command, word: string): Option | undefined {
  return command.options.find(({ long, short }) => word === long || word === short);
}

function choicesOf(taker: Option | Argument | undefined): Candidate[] {
  return (taker?.argChoices ?? []).map((choice) => [choice, ""]);
}

/** What can follow `words`, which come after the program's name. */
function candidates(program: Command, words: string[], typed: string): Candidate[] {
  let command = program;
  let awaitsValue: Option | undefined;
  for (const word of words) {
    if (word === "--") return [];
    const option = optionNamed(command, word);
    const subcommand = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
    if (!awaitsValue && subcommand) command = subcommand;
    awaitsValue = !awaitsValue && option?.required ? option : undefined;
  }
  if (awaitsValue) return choicesOf(awaitsValue);
  const help = command.createHelp();
  if (typed.startsWith("-"))
    return help.visibleOptions(command).map(({ long = "", description }) => [long, description]);
  const subcommands = help.visibleCommands(command).map((each): Candidate => [each.name(), each.description()]);
  return [...subcommands, ...choicesOf(command.registeredArguments[0])];
}

export function addCompletionCommands(program: Command): void {
  program
    .command("completion")
    .description("print a script that completes commands and flags in your shell")
    .addArgument(new Argument("[shell]", "which shell").choices(Object.keys(SCRIPTS)).default("bash"))
    .addHelpText("after", SET_UP)
    .action((shell: string) => void process.stdout.write(`${SCRIPTS[shell]}\n`));

  // The word under the cursor comes last, behind a colon, because some shells drop an empty argument.
  program
    .command("__complete [words...]", { hidden: true })
    .helpOption(false)
    .allowUnknownOption()
    .passThroughOptions()
    .action((words: string[]) => {
      const typed = words.pop()?.slice(1) ?? "";
      const found = candidates(program, words, typed).filter(([word]) => word.startsWith(typed));
      process.stdout.write(found.map((candidate) => `${candidate.join("\t")}\n`).join(""));
    });
}
