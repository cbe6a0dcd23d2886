import { awakeMs, Timeout } from "@codex/protocol";

interface Question<Answer> {
  answer: Promise<Answer>;
  withdrawal: AbortController;
  waiting: number;
  isDispensable: boolean;
}

/** More would bury the user under a command that tries one name after another. */
const MAX_OPEN = 8;

/**
 * The approval requests that connections are waiting on. While one is open, the time limits of the sandbox's commands
 * are paused.
 */
export class OpenQuestions<Answer> {
  readonly #open = new Map<string, Question<Answer>>();
  #pausedMs = 0;
  #pausedAt = 0;

  get isAsking(): boolean {
    return this.#open.size > 0;
  }

  /** Waits for the answer about `subject`, and calls `ask` if nobody has yet. Null if too many questions are open. */
  async join(
    subject: string,
    gone: AbortSignal,
    ask: (withdrawn: AbortSignal) => Promise<Answer>,
  ): Promise<Answer | null> {
    if (!this.#open.has(subject) && this.#open.size >= MAX_OPEN) return null;
    const question = this.#open.get(subject) ?? this.#begin(subject, ask);
    const leave = (): void => {
      if (--question.waiting === 0 && question.isDispensable) question.withdrawal.abort();
    };
    question.waiting++;
    gone.addEventListener("abort", leave, { once: true });
    return question.answer.finally(() => gone.removeEventListener("abort", leave));
  }

  /** Withdraws each open question as soon as no connection waits on it. Otherwise it stays, since clients try again. */
  dropUnneeded(): void {
    for (const question of this.#open.values()) {
      question.isDispensable = true;
      if (question.waiting === 0) question.withdrawal.abort();
    }
  }

  withdrawAll(): void {
    for (const { withdrawal } of this.#open.values()) withdrawal.abort();
  }

  /** Resolves once no question is open, and those who waited have had their answers. */
  async settled(): Promise<void> {
    while (this.isAsking) {
      await Promise.allSettled([...this.#open.values()].map(({ answer }) => answer));
      await new Promise(setImmediate);
    }
  }

  /** As `setTimeout`, but time during which a question is open does not count. Gives a function that cancels it. */
  setTimer(callback: () => void, ms: number): () => void {
    const dueAt = this.#now() + ms;
    let isCancelled = false;
    const check = (): void => {
      if (isCancelled) return;
      const left = dueAt - this.#now();
      if (this.isAsking) void this.settled().then(check);
      else if (left >= 1) timer = new Timeout(check, left);
      else callback();
    };
    let timer = new Timeout(check, ms);
    return () => {
      isCancelled = true;
      timer.clear();
    };
  }

  #now(): number {
    return (this.isAsking ? this.#pausedAt : awakeMs()) - this.#pausedMs;
  }

  #begin(subject: string, ask: (withdrawn: AbortSignal) => Promise<Answer>): Question<Answer> {
    if (!this.isAsking) this.#pausedAt = awakeMs();
    const withdrawal = new AbortController();
    const answer = ask(withdrawal.signal).finally(() => {
      this.#open.delete(subject);
      if (!this.isAsking) this.#pausedMs += awakeMs() - this.#pausedAt;
    });
    const question = { answer, withdrawal, waiting: 0, isDispensable: false };
    this.#open.set(subject, question);
    return question;
  }
}
