import { join } from "node:path";
import { adviceOn, Goal, parseJson, UserError } from "@codex/protocol";
import { DurableDatabase } from "@codex/state";

const MIGRATIONS = [
  `CREATE TABLE goals (id INTEGER PRIMARY KEY AUTOINCREMENT, thread_id TEXT NOT NULL, goal TEXT NOT NULL);
   CREATE INDEX goals_by_thread ON goals (thread_id, id);`,
];

export type NewGoal = Pick<Goal, "threadId" | "cwd" | "goal" | "verify" | "maxRounds" | "tokenBudget">;

export class GoalStore {
  readonly #database: DurableDatabase;

  constructor(codexHome: string) {
    this.#database = new DurableDatabase(join(codexHome, "agent_goals.sqlite"), MIGRATIONS);
  }

  add(given: NewGoal): Goal {
    const now = Date.now();
    const goal = {
      ...given,
      status: "active",
      rounds: [],
      tokensUsed: 0,
      timeUsedMs: 0,
      createdAtMs: now,
      updatedAtMs: now,
    };
    const sql = "INSERT INTO goals VALUES (NULL, ?, ?)";
    const { lastInsertRowid } = this.#database.run(sql, given.threadId, JSON.stringify(goal));
    return this.get(Number(lastInsertRowid));
  }

  get(id: number): Goal {
    const [goal] = this.#select("WHERE id = ?", id);
    if (!goal) throw new UserError(`There is no goal ${id}. ${adviceOn("goals")}`);
    return goal;
  }

  /** Newest first. */
  list(threadId: string | null): Goal[] {
    return threadId === null
      ? this.#select("ORDER BY id DESC")
      : this.#select("WHERE thread_id = ? ORDER BY id DESC", threadId);
  }

  /** In one transaction, since another process may be pausing it. */
  update(id: number, change: (goal: Goal) => Partial<Goal>): Goal {
    return this.#database.write(() => {
      const current = this.get(id);
      const goal = { ...current, ...change(current), updatedAtMs: Date.now() };
      this.#database.run("UPDATE goals SET goal = ? WHERE id = ?", JSON.stringify(goal), id);
      return goal;
    });
  }

  forgetThread(threadId: string): void {
    if (this.#database.exists) this.#database.run("DELETE FROM goals WHERE thread_id = ?", threadId);
  }

  close(): void {
    this.#database.close();
  }

  #select(clauses: string, ...values: unknown[]): Goal[] {
    const rows = this.#database.select<{ id: number; goal: string }>(
      `SELECT id, goal FROM goals ${clauses}`,
      ...values,
    );
    return rows.map(({ id, goal }) => Goal().parse({ ...(parseJson(goal) as object), id }));
  }
}
