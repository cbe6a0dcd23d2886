// What the user's own programs later run, or take their settings from, outside any sandbox.
import { resolve } from "node:path";
import { readTextOrEmpty } from "@codex/host";
import { lazy } from "@codex/protocol";
import { type Entry, type NameTable, nameTable, type PathResolver } from "./path-resolver.ts";

const SHELL_FILES = [
  "~/.profile ~/.bashrc ~/.bash_profile ~/.bash_login ~/.bash_logout ~/.bash_aliases $BASH_ENV $ENV",
  ...["~", "$ZDOTDIR"].map((folder) =>
    [".zshenv", ".zprofile", ".zshrc", ".zlogin", ".zlogout"].map((name) => `${folder}/${name}`).join(" "),
  ),
];

/** Programs look for each of these by default, so creating one is as dangerous as changing one. */
const EVEN_IF_MISSING = [
  "~/.bashrc.d ~/.bash_completion ~/.inputrc ~/.pam_environment ~/.xprofile ~/.xsessionrc $XDG_CONFIG_HOME/fish",
  "~/.gitconfig $GIT_CONFIG_GLOBAL $XDG_CONFIG_HOME/git ~/.ssh ~/.gnupg ~/.aws ~/.kube $DOCKER_CONFIG",
  "$XDG_CONFIG_HOME/systemd $XDG_CONFIG_HOME/autostart $XDG_CONFIG_HOME/environment.d $XDG_DATA_HOME/systemd",
  "$XDG_DATA_HOME/applications ~/.local/bin ~/bin",
  "~/.vimrc ~/.vim ~/.emacs ~/.emacs.d/init.el $XDG_CONFIG_HOME/nvim ~/.tmux.conf $XDG_CONFIG_HOME/direnv",
  "~/.npmrc ~/.yarnrc ~/.yarnrc.yml $CARGO_HOME/config $CARGO_HOME/config.toml $XDG_CONFIG_HOME/pip $XDG_CONFIG_HOME/go",
  "$GRADLE_USER_HOME/init.d $GRADLE_USER_HOME/init.gradle ~/.gdbinit ~/.curlrc",
  "$CLAUDE_CONFIG_DIR/settings.json ~/.claude.json",
];

/** These count only if the user has the program. For a large toolchain, only the files that start it are listed. */
const IF_PRESENT = [
  "~/.kshrc ~/.cshrc ~/.tcshrc ~/.login ~/.xinitrc ~/.xsession ~/.zshrc.d ~/.oh-my-zsh ~/.zprezto ~/.p10k.zsh ~/.direnvrc",
  "$XDG_CONFIG_HOME/fish/config.fish $XDG_CONFIG_HOME/git/config $XDG_CONFIG_HOME/nvim/init.lua $XDG_CONFIG_HOME/nvim/init.vim",
  "~/.ssh/config ~/.ssh/rc ~/.ssh/authorized_keys ~/.gnupg/gpg.conf ~/.gnupg/gpg-agent.conf ~/.aws/config",
  "~/.git-templates ~/.git-hooks ~/.githooks ~/.hgrc ~/.screenrc ~/.exrc ~/.gvimrc ~/.emacs.d ~/.nanorc ~/.lldbinit ~/.wgetrc",
  ..."zsh nushell tmux emacs helix zed starship.toml kitty alacritty wezterm ghostty i3 sway hypr mise uv pnpm gh jj husky opencode Code/User/settings.json Code/User/tasks.json Cursor/User/settings.json"
    .split(" ")
    .map((name) => `$XDG_CONFIG_HOME/${name}`),
  ..."bash-completion direnv dbus-1 nvim/site".split(" ").map((name) => `$XDG_DATA_HOME/${name}`),
  "$NPM_CONFIG_USERCONFIG ~/.bunfig.toml ~/.pip ~/.condarc ~/.pythonrc $PYTHONSTARTUP ~/.ipython/profile_default/startup",
  "~/.local/lib ~/.gemrc ~/.irbrc ~/.bundle/config ~/.Rprofile ~/.psqlrc ~/.sqliterc ~/.bazelrc ~/.terraformrc ~/.mavenrc",
  "~/.m2/settings.xml $GRADLE_USER_HOME/gradle.properties $CARGO_HOME/bin $CARGO_HOME/env ~/.rustup/settings.toml",
  "~/.nvm/nvm.sh ~/go/bin ~/.gemini/settings.json ~/.cursor/mcp.json $CLAUDE_CONFIG_DIR/hooks",
  "$CLAUDE_CONFIG_DIR/agents $CLAUDE_CONFIG_DIR/commands $CLAUDE_CONFIG_DIR/skills",
];

const ON_MACOS = ["~/Library/LaunchAgents", "~/Library/Application Support/Code/User/settings.json"];

const SOURCED =
  /(?:source|\.)(?<![^\s;&|\\](?:source|\.))[ \t]+["']?((?:~|\$\{?[A-Z_]+\}?)"?\/[^\s"';&|)]+|\/[^\s"';&|)]+)/g;
/** A function that the user calls in a project, such as one that activates its `.venv`, is no part of the start-up. */
const IN_PROJECT = /^\$(PWD|OLDPWD|VIRTUAL_ENV)\//;
const MAX_SHELL_FILE_BYTES = 64 * 1024;
const MAX_SHELL_FILES = 50;

const tableOf = (lines: string[], more: string[] = []): NameTable =>
  nameTable([...lines.join(" ").split(" "), ...more]);
const tables = lazy(() => ({
  shells: tableOf(SHELL_FILES),
  evenIfMissing: tableOf(EVEN_IF_MISSING, process.platform === "darwin" ? ON_MACOS : []),
  ifPresent: tableOf(IF_PRESENT),
}));

function sourcedBy({ kind, target }: Entry, places: PathResolver): Entry[] {
  const text = kind === "file" ? readTextOrEmpty(target, MAX_SHELL_FILE_BYTES) : "";
  const names = [...text.replaceAll(/(?<!\S)#.*/g, "").matchAll(SOURCED)].map(([, name = ""]) =>
    name.replaceAll(/[{}"]/g, ""),
  );
  return names
    .filter((name) => !/.[$*?`]/.test(name) && !IN_PROJECT.test(name))
    .flatMap((name) => (name.startsWith("/") ? [places.at(resolve(name))] : places.named(name)))
    .map(({ path }) => places.at(resolve(path)));
}

/** The shells' start-up files, and those that they read with `source`, as far as that can be told without running them. */
function shellFiles(places: PathResolver): Entry[] {
  const files = new Set(places.all(tables().shells));
  let left = MAX_SHELL_FILES;
  for (const file of files) {
    // The system's own files name only more of the system's.
    if (file.kind !== "file" || /^\/(etc|usr)\//.test(file.target) || left-- <= 0) continue;
    for (const sourced of sourcedBy(file, places)) files.add(sourced);
  }
  return [...files];
}

/** Both a link and its target count, since a shell runs the `.bashrc` in a repository of dotfiles all the same. */
export function findStartupFiles(places: PathResolver): string[] {
  // The first call lists the folders, which saves the later calls their system calls.
  const entries = [
    ...places.existing(tables().ifPresent),
    ...shellFiles(places),
    ...places.all(tables().evenIfMissing),
  ];
  return entries
    .flatMap(({ path, target }) => (path === target ? path : [path, target]))
    .filter((path) => !places.isTooGeneral(path));
}
