# The part of wrapper.sh for `git submodule`, which writes to configs that are read-only. The wrapper sources it, and it
# returns if the real Git can do the work alone.

is_read_only() { [ -f "$1" ] && ! true 2>/dev/null >>"$1"; }
run_git() { eval "git $options \"\$@\""; }
quote() { printf " '%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"; }

# Runs Git with a writable copy of the config. The agent adds new submodules to the real one when the command has
# ended: see submodule-settings.ts.
with_config_copy() (
  copy=$(mktemp -d "$common/codex-copy.XXXXXX") || exit 128
  trap 'rm -rf "$copy"' EXIT
  trap 'exit 130' HUP INT TERM
  for entry in "$common"/*; do
    case ${entry##*/} in config | codex-*) ;; *) ln -s "$entry" "$copy/" ;; esac
  done
  {
    printf '[include]\npath = ../config\n[core]\n'
    cat "$common/codex-submodules" 2>/dev/null
  } >"$copy/config"
  # Git reads a repository's format from this file alone.
  git config -f "$common/config" --get-regexp '^(core\.(repositoryformatversion|bare)|extensions\..*)$' |
    while read -r key value; do git config -f "$copy/config" "$key" "$value"; done
  export GIT_COMMON_DIR="$copy"
  run_git "$@"
  status=$?
  grep -q '^\[submodule ' "$copy/config" && sed 1,2d "$copy/config" >"$copy/new" &&
    mv -f "$copy/new" "$common/codex-submodules"
  exit "$status"
)

# The Git folder of the submodule at $1, if it has one.
module_folder() {
  if [ -e "$top/$1/.git" ]; then
    git -C "$top/$1" rev-parse --absolute-git-dir
  else
    printf %s "$(ask_git rev-parse --absolute-git-dir)/modules/$name"
  fi
}

# Git sets `core.worktree` again at each update, and stops if it cannot. So a submodule whose config is read-only is
# updated step by step.
update_protected() (
  cd "$top" || exit 128
  how=${mode:-$(git config "submodule.$name.update" || git config -f .gitmodules "submodule.$name.update")}
  [ "$how" = none ] && exit 0
  if [ ! -e "$path/.git" ]; then
    mkdir -p "$path" && printf 'gitdir: %s\n' "$folder" >"$path/.git" || exit 128
    force=--force how=checkout
  fi
  branch=$(git config "submodule.$name.branch" || git config -f .gitmodules "submodule.$name.branch")
  [ "$branch" = . ] && branch=$(git symbolic-ref --short HEAD)
  cd "$path" || exit 128
  export GIT_PROTOCOL_FROM_USER=0
  remote=$(git config "branch.$(git symbolic-ref -q --short HEAD).remote" || echo origin)
  has_commit() { git cat-file -e "$commit^{commit}" 2>/dev/null; }
  if [ -n "$from_remote" ]; then
    [ -n "$no_fetch" ] || git fetch $quiet $depth || exit
    commit=$(git rev-parse --verify "refs/remotes/$remote/${branch:-HEAD}") || exit
  elif [ -z "$no_fetch" ]; then
    has_commit || git fetch $quiet $depth
    has_commit || git fetch $quiet $depth "$remote" "$commit" || exit
  fi
  if [ -n "$force" ] || [ "$commit" != "$(git rev-parse HEAD)" ]; then
    case $how in
      merge) git merge $quiet "$commit" && done="merged in" ;;
      rebase) git rebase $quiet "$commit" && done="rebased into" ;;
      '' | checkout) git checkout -q $force "$commit" && done="checked out" ;;
      '!'*) sh -c "${how#!} \"\$@\"" sh "$commit" && done="updated to" ;;
      *) echo "fatal: submodule '$name' has an unknown update mode" >&2 && false ;;
    esac || exit
    [ -n "$quiet" ] || echo "Submodule path '$path': $done '$commit'"
  fi
  [ -z "$recursive" ] || eval "sh \"\$wrapper\" submodule update $flags"
)

update() {
  flags= paths= value_of= only_paths= init= quiet= force= mode= depth= no_fetch= from_remote= recursive= seen_verb= seen_action=
  for word; do
    if [ -z "$seen_verb" ]; then
      [ "$word" = submodule ] && seen_verb=yes
      continue
    fi
    [ -z "$seen_action" ] && [ "$word" = update ] && seen_action=yes && continue
    [ -n "$value_of" ] && word=$value_of=$word value_of=
    case $only_paths$word in
      --) only_paths=yes && continue ;;
      --depth | --reference | --jobs | --filter) value_of=$word && continue ;;
      -j) value_of=--jobs && continue ;;
      -i | --init) init=yes ;;
      -q | --quiet) quiet=--quiet ;;
      -f | --force) force=--force ;;
      -N | --no-fetch) no_fetch=yes ;;
      -m | --merge) mode=merge ;;
      -r | --rebase) mode=rebase ;;
      --checkout) mode=checkout ;;
      --remote) from_remote=yes ;;
      --recursive) recursive=yes ;;
      --depth=*[!0-9]*) return ;;
      --depth=*) depth=$word ;;
      -h | --help) return ;;
      -*) ;;
      *) paths=$paths$(quote "$word") && continue ;;
    esac
    flags=$flags$(quote "$word")
  done
  [ -z "$init" ] || eval "in_project submodule $quiet init -- $paths" || exit

  # Git lists the paths below the working folder unless it is given others.
  listed=$(eval "ask_git -c core.quotePath=false ls-files --stage --full-name -- ${paths:-:/}" | grep '^160000 [0-9a-f]* 0')
  named=$(git config -f "$top/.gitmodules" --name-only --get-regexp '^submodule\..*\.path$' | while IFS= read -r key; do
    printf '%s\t%s\n' "$(git config -f "$top/.gitmodules" "$key")" "$key"
  done)
  done_here= failure=0
  while read -r _ commit _ path <&4; do
    name=$(printf '%s\n' "$named" | while IFS='	' read -r each key; do [ "$each" = "$path" ] && printf %s "$key"; done)
    name=${name#submodule.} && name=${name%.path}
    [ -n "$name" ] && folder=$(module_folder "$path") && is_read_only "$folder/config" || continue
    [ -e "$top/$path/.git" ] || in_project config "submodule.$name.url" >/dev/null || continue
    update_protected || failure=$?
    done_here=$done_here$(quote ":(top,literal,exclude)$path")
  done 4<<END
$listed
END
  [ -z "$done_here" ] || paths=${paths:-:/}
  # Git refuses a list of paths that leaves nothing.
  if [ -z "$done_here" ] || eval "ask_git ls-files --stage -- $paths $done_here" | grep -q ^160000; then
    eval "in_project submodule update $flags -- $paths $done_here" || exit
  fi
  exit "$failure"
}

in_project() { if is_read_only "$common/config"; then with_config_copy "$@"; else run_git "$@"; fi; }

top=$(ask_git rev-parse --show-toplevel) || return 0
common=$(common_folder)
case $0 in /*) wrapper=$0 ;; *) wrapper=$PWD/$0 ;; esac
case $action in
  update) update "$@" ;;
  '' | add | init | status | summary)
    # `$@` has the options already.
    options=
    in_project "$@"
    exit
    ;;
esac
