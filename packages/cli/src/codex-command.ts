import { Command, type ParseOptionsResult } from "commander";

/**
 * Reads two spellings as Codex CLI does, where Commander differs: `-m=NAME` means `-m NAME`, and a word after `--` is an
 * argument even if a subcommand has that name.
 */
export class CodexCommand extends Command {
  /** How many of the last arguments came after `--`. */
  literalCount = 0;
  /** After this many arguments, all is an argument: the rest is another program's command line. */
  flagsEndAfter = Infinity;
  #passesThrough = false;

  override createCommand(name?: string): Command {
    return new CodexCommand(name);
  }

  override passThroughOptions(passThrough = true): this {
    this.#passesThrough = passThrough;
    return super.passThroughOptions(passThrough);
  }

  override parseOptions(args: string[]): ParseOptionsResult {
    const read: string[] = [];
    const unread = [...args];
    let argumentCount = 0;
    for (let word = unread.shift(); word !== undefined; word = unread.shift()) {
      if (word === "--") {
        if (argumentCount === 0) this.#keepAsArgument(unread[0]);
        this.literalCount = unread.length;
        read.push(word);
        break;
      }
      if (word.startsWith("-") && word !== "-") {
        read.push(...this.#flagWithValue(word, unread));
        continue;
      }
      read.push(word);
      // The rest is for another program, or for a subcommand, which has flags of its own.
      if (this.#passesThrough || (argumentCount === 0 && this.#isSubcommand(word))) break;
      if (++argumentCount === this.flagsEndAfter) unread.unshift("--");
    }
    return super.parseOptions([...read, ...unread]);
  }

  /** A flag and its value as Commander takes them. A value that is a word of its own is taken from `unread`. */
  #flagWithValue(word: string, unread: string[]): string[] {
    const end = this.#valueStart(word);
    if (end === word.length) return [word, ...unread.splice(0, 1)];
    return end !== null && word[end] === "=" ? [word.slice(0, end), word.slice(end + 1)] : [word];
  }

  /** Where the name of a flag that needs a value ends in `word`. Short flags can be run together. */
  #valueStart(word: string): number | null {
    if (word.startsWith("--")) {
      return this.options.some(({ long, required }) => required && long === word) ? word.length : null;
    }
    for (let index = 1; index < word.length; index++) {
      const option = this.options.find(({ short }) => short === `-${word[index]}`);
      if (!option) break;
      if (option.required) return index + 1;
    }
    return null;
  }

  #isSubcommand(word: string): boolean {
    return this.commands.some((command) => command.name() === word || command.aliases().includes(word));
  }

  /** Commander looks for a subcommand after `--` too, and has no setting against that. */
  #keepAsArgument(word: string | undefined): void {
    if (word === undefined || this.registeredArguments.length === 0) return;
    if (word === "help") this.helpCommand(false);
    if (this.#isSubcommand(word)) Object.assign(this, { commands: [] });
  }
}
