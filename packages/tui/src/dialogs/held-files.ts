import { HELD_FILES_TEXT, heldFileFacts } from "@codex/ui-model";
import type { HeldFile } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { reviewBody } from "./review-body.ts";
import { Select } from "./select.ts";

/**
 * Asks about each file that waits for agreement. Returns those that the user agreed to, or null if none was waiting.
 * Agreeing to a config can bring the scripts that it names.
 */
export async function askAboutHeldFiles(
  chat: ChatWith<"client" | "terminal" | "renderContext" | "show">,
  cwd: string,
  show: (select: Select<boolean>) => Promise<boolean | null>,
): Promise<HeldFile[] | null> {
  const asked = new Set<string>();
  const agreed: HeldFile[] = [];
  for (;;) {
    const { data } = await chat.client.request("workspace/held/list", { cwd });
    const file = data.find(({ path }) => !asked.has(path));
    if (!file) return asked.size === 0 ? null : agreed;
    asked.add(file.path);
    const agrees = await show(
      new Select({
        title: "Do you agree to this change?",
        body: reviewBody(chat, `${HELD_FILES_TEXT}\n\n${heldFileFacts(file)}`),
        choices: [
          { key: "n", label: "Not now", detail: "/trust asks again", value: false },
          { key: "y", label: "Yes, use it as it is now", value: true },
        ],
      }),
    );
    if (agrees === null) return agreed;
    if (!agrees) continue;
    await chat.client.request("workspace/held/agree", { cwd, files: [file] });
    agreed.push(file);
  }
}
