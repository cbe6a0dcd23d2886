// What is added to the prompt for each family of models, where its maker's guidance differs. docs/reference/context.md has the reasons.
import type { ModelTraits } from "@codex/models";

const ANNOUNCE =
  "Before a longer stretch of work, say in a sentence what you are about to do, in the same reply as the calls.";

export const FAMILY_ADVICE: Record<ModelTraits["promptFamily"], string[]> = {
  gpt: [ANNOUNCE, "Stop searching once you know what to change, and do not end your turn on a plan or an offer."],
  codex: ["Do not end your turn on a plan or a progress note: deliver working code."],
  claude: [
    ANNOUNCE,
    "When asked for a change, make it rather than suggest it, and open a file before you make claims about it.",
    "The user has to review all that you write, so add only the files, options and error handling that the task needs, and solve the general case rather than the tests' inputs.",
    "The conversation is summarised when it grows long, so there is no need to stop early to save room.",
  ],
  gemini: [
    "Say in a sentence what you are about to do, and make the calls in the same reply.",
    "Copy old_text exactly from the file, with no added escapes or line numbers. If an edit fails, read the file again first.",
    "Above all, do only what was asked, and keep to the limits above.",
  ],
  other: [
    ANNOUNCE,
    'Act only through real tool calls: a call or code written in your message does nothing. Never put a comment such as "rest unchanged" in place of code.',
    "When a call fails, read the error and change something before you try again.",
  ],
};
