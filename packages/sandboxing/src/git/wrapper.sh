#!/bin/sh
# `git` for sandboxed commands. It runs the real Git, and steps in where the sandbox would stop that halfway.
# It guards nothing: the sandbox holds just the same for a command that passes it by.

others=
rest=$PATH:
while [ -n "$rest" ]; do
  folder=${rest%%:*}
  rest=${rest#*:}
  [ "$folder/git" -ef "$0" ] || others=$others$folder:
done
PATH=${others%:}

# The options before the verb, quoted for `eval`.
options=
verb=
action=
last=
takes_value=
changes_branch=
moves_branch=
for word; do
  if [ -z "$verb" ]; then
    case $takes_value$word in
      -C | -c | --git-dir | --work-tree | --namespace | --config-env) takes_value=yes ;;
      -*) ;;
      branch | worktree | submodule) verb=$word && continue ;;
      *) [ -n "$takes_value" ] || { verb=$word && break; }; takes_value= ;;
    esac
    case $word in
      *\'*) word=$(printf %s "$word" | sed "s/'/'\\\\''/g") ;;
    esac
    options="$options '$word'"
  else
    case $word in
      --move) changes_branch=yes moves_branch=yes ;;
      --copy | --delete) changes_branch=yes ;;
      --*) ;;
      -*[mM]*) changes_branch=yes moves_branch=yes ;;
      -*[cCdD]*) changes_branch=yes ;;
      -*) ;;
      *) action=${action:-$word} last=$word ;;
    esac
  fi
done

ask_git() { eval "git $options \"\$@\"" 2>/dev/null; }
branches() { ask_git for-each-ref --format='%(refname:lstrip=2)' refs/heads; }

# Git before 2.31 has no flag that makes `--git-common-dir` absolute.
common_folder() {
  own=$(ask_git rev-parse --absolute-git-dir)
  common=$(cat "$own/commondir" 2>/dev/null)
  case $common in
    /*) printf %s "$common" ;;
    *) printf %s "$own/$common" ;;
  esac
}

# Git moves or deletes the branch, and then rewrites the config, which is read-only. The agent does that part when
# the command has ended: see branch-settings.ts.
change_branch() {
  before=$(branches)
  { errors=$(LC_ALL=C git "$@" 2>&1 >&3); } 3>&1
  status=$?
  case $errors in
    *"could not write config file"*" busy"* | *"could not write config file"*" not permitted"*)
      case $errors in *", but update of config-file failed") status=0 ;; esac
      errors=$(printf '%s\n' "$errors" | grep -v -e 'could not write config file' -e 'pdate of config-file failed')
      changes=$(common_folder)/codex-branch-changes
      for gone in $(printf '%s\n' "$before" | grep -vxF -e "$(branches)"); do
        printf '%s\n' "$gone${moves_branch:+ $last}" >>"$changes"
      done
      ;;
  esac
  [ -z "$errors" ] || printf '%s\n' "$errors" >&2
  exit "$status"
}

# Git would delete the files first, and only then find that it cannot delete the `.git` among them.
check_worktree() {
  tree=$(ask_git -C "$last" rev-parse --show-toplevel)
  named=$(ask_git worktree list --porcelain | while IFS= read -r line; do
    case $line in "worktree "*/"$last" | "worktree /$last") printf '%s\n' "${line#worktree }" ;; esac
  done)
  [ -f "$named/.git" ] && tree=$named
  [ -f "$tree/.git" ] || return 0
  true 2>/dev/null >>"$tree/.git" && return 0
  printf '%s\n' "fatal: the sandbox protects $tree/.git, so the worktree was left whole" >&2
  exit 128
}

[ "$verb $changes_branch" = "branch yes" ] && change_branch "$@"
[ "$verb $action" = "worktree remove" ] && [ "$last" != remove ] && check_worktree
[ "$verb" = submodule ] && . "${0%/*}/submodule.sh"
[ -n "$CODEX_HIDDEN_PATHS_0" ] && . "${0%/*}/hidden.sh"
exec git "$@"
