import type { AfterChange, ChangePort, Extension, Participant, ThreadPort } from "@codex/extension";
import { errorMessage, UserError } from "@codex/protocol";
import { type Access, ToolError } from "@codex/tools";
import type { ThreadChannel } from "./thread-channel.ts";

/** The extensions that take part in one thread. None of them can fail a turn by mistake. */
export class Participants {
  readonly #members: { name: string; participant: Participant }[];
  readonly #channel: ThreadChannel;

  constructor(extensions: Extension[], port: ThreadPort, channel: ThreadChannel) {
    this.#channel = channel;
    this.#members = extensions.flatMap((extension) => {
      const participant = extension.join(port);
      return participant ? [{ name: extension.name, participant }] : [];
    });
  }

  /** Calls each extension in order, and returns the answers that are not null or undefined, as far as one that `isFinal`. */
  async each<Answer>(
    ask: (participant: Participant) => Answer | Promise<Answer>,
    isFinal: (answer: NonNullable<Answer>) => boolean = () => false,
  ): Promise<NonNullable<Answer>[]> {
    const answers: NonNullable<Answer>[] = [];
    for (const { name, participant } of this.#members) {
      try {
        const answer = await ask(participant);
        if (answer == null) continue;
        answers.push(answer);
        if (isFinal(answer)) break;
      } catch (error) {
        this.#report(name, error);
      }
    }
    return answers;
  }

  /** The synchronous form of `each`. */
  collect<Answer>(ask: (participant: Participant) => Answer | undefined): Answer[] {
    return this.#members.flatMap(({ name, participant }) => {
      try {
        const answer = ask(participant);
        return answer === undefined ? [] : [answer];
      } catch (error) {
        this.#report(name, error);
        return [];
      }
    });
  }

  /** Runs work that may change files, and tells the extensions before and after it. */
  async changing<Result>(access: Access, turn: ChangePort, work: () => Promise<Result>): Promise<Result> {
    const endings = new Map<Participant, AfterChange | undefined>();
    const [refusal] = await this.each(async (each) => {
      const answer = await each.beforeChange?.(access, turn);
      if (typeof answer === "object") return answer.refusal;
      endings.set(each, answer);
      return undefined;
    });
    try {
      if (refusal !== undefined) throw new ToolError(refusal);
      return await work();
    } finally {
      await this.each((each) => endings.get(each)?.());
    }
  }

  async ready(): Promise<void> {
    await Promise.all(this.#members.map(async ({ participant }) => participant.ready?.()));
  }

  #report(name: string, error: unknown): void {
    if (error instanceof UserError) return this.#channel.warnOnce(error.message);
    this.#channel.logFault(error);
    this.#channel.warnOnce(`${name} failed: ${errorMessage(error)}`);
  }
}
