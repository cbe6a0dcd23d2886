import { join } from "node:path";
import { parseJson, Team } from "@codex/protocol";
import { DurableDatabase } from "@codex/state";

const MIGRATIONS = ["CREATE TABLE teams (thread_id TEXT PRIMARY KEY, team TEXT NOT NULL);"];

/** The last team of each thread. */
export class TeamStore {
  readonly #database: DurableDatabase;

  constructor(codexHome: string) {
    this.#database = new DurableDatabase(join(codexHome, "agent_teams.sqlite"), MIGRATIONS);
  }

  get(threadId: string): Team | null {
    const [row] = this.#database.select<{ team: string }>("SELECT team FROM teams WHERE thread_id = ?", threadId);
    return row ? Team().parse(parseJson(row.team)) : null;
  }

  save(threadId: string, team: Team): void {
    this.#database.run("INSERT OR REPLACE INTO teams VALUES (?, ?)", threadId, JSON.stringify(team));
  }

  forgetThread(threadId: string): void {
    if (this.#database.exists) this.#database.run("DELETE FROM teams WHERE thread_id = ?", threadId);
  }

  close(): void {
    this.#database.close();
  }
}
