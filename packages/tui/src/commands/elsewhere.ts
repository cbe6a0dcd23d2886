const NEEDS_CLOUD = "It needs OpenAI's cloud.";

/** Codex CLI's commands that the chat lacks, each with what to do instead. */
export const ELSEWHERE = new Map([
  ["approve", "You answer each approval yourself. /decisions shows what was refused."],
  ["config", "Use /model, /permissions, /features or /theme, or the settings of codex web."],
  ["daemon", "Use codex app-server daemon, and codex --remote unix://"],
  ["feedback", NEEDS_CLOUD],
  ["ide", "Type @ to name a file. Editors connect through codex app-server or codex acp."],
  ["import", "Claude Code's files are read where they lie. codex doctor lists what is left out."],
  ["keymap", "/help lists the keys. Bind them under [tui.keymap] in config.toml."],
  ["mention", "Type @ and part of a file's name."],
  ["pets", "The chat has no pets."],
  ["presets", "Save a prompt as ~/.codex/prompts/NAME.md, and run it with /NAME."],
  ["raw", "The transcript is always in the terminal's own scrollback, ready to select."],
  ["rc", NEEDS_CLOUD],
  ["statusline", "Set tui.status_line_command in config.toml."],
  ["title", "The terminal's title shows the thread, which /rename names."],
  ["tui", "The chat has one layout. codex --plain suits screen readers."],
  ["voice", NEEDS_CLOUD],
  ["warnings", "Warnings stay in the transcript. /doctor checks the set-up."],
]);
