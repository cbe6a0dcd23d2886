import { showDialog } from "../ui/dialog.tsx";

const KEYS = [
  ["Ctrl+K, ⌘K", "Commands and threads"],
  ["Enter, Shift+Enter", "Send, or begin a new line"],
  ["Esc", "In the composer: stop the turn"],
  ["Shift+Tab", "From the composer: go to an open question"],
  ["Alt+Shift+M", "Go to the composer"],
  ["Alt+Shift+N", "New thread"],
  ["Alt+Shift+1 to 7", "The chat and the panes"],
  ["@  /  $  !", "A file, a command, a skill, a shell command"],
];

export function showKeys(): void {
  showDialog({
    title: "Keys",
    content: () => (
      <dl className="keys">
        {KEYS.map(([keys, effect]) => (
          <div key={keys}>
            <dt>{effect}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    ),
  });
}
