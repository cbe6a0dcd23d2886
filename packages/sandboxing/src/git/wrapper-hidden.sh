# The part of wrapper.sh for a working tree with hidden files, which Git would take for changed or deleted. Git works on
# a copy of the index in which they are marked skip-worktree, and ignores those that it does not track. The real index
# never has the marks. The wrapper sources this file, and it returns if the real Git can do the work alone.

kind_of() {
  case $1 in
    status | diff | diff-files | diff-index | ls-files | describe) kind=looks ;;
    add | stage | commit) kind=records ;;
    stash | reset | restore | checkout | switch | merge | rebase | pull | cherry-pick | revert | am | apply | rm | mv) kind=changes ;;
    clean | update-index | read-tree | checkout-index | !*) kind=changes ;;
    *) kind= ;;
  esac
}
kind_of "$verb"
[ -n "$kind" ] || { aliased=$(ask_git config "alias.$verb") && kind_of "${aliased%% *}"; }
[ -n "$kind" ] || return 0

{ IFS= read -r top && IFS= read -r own && read -r is_inside; } <<END || return 0
$(ask_git rev-parse --show-toplevel --absolute-git-dir --is-inside-work-tree)
END

newline='
'
hidden=$(
  set -f
  IFS=$newline
  part=0
  while eval "paths=\$CODEX_HIDDEN_PATHS_$part" && [ -n "$paths" ]; do
    for path in $paths; do
      case $path in "$top"/*) printf '%s\n' "${path#"$top"/}" ;; esac
    done
    part=$((part + 1))
  done
)
[ -n "$hidden" ] || return 0

case $GIT_INDEX_FILE in
  "") index=$own/index ;;
  /*) index=$GIT_INDEX_FILE ;;
  *) index=$top/$GIT_INDEX_FILE ;;
esac

# The agent cannot read a split index. In a sparse checkout, Git would take the mark from each file that exists.
copy_settings='-c core.splitIndex=false -c sparse.expectFilesOutsideOfPatterns=true'

# Runs Git on the index in $1.
on_index() (
  export GIT_INDEX_FILE="$1"
  shift
  exec git -C "$top" --git-dir="$own" --work-tree="$top" --literal-pathspecs $copy_settings -c core.hooksPath=/dev/null "$@"
)

# Each line has a tag, a mode, an object, a stage and a path.
hidden_entries() (
  set -f
  IFS=$newline
  set -- "$1" ls-files -t -s -- $hidden
  unset IFS
  on_index "$@"
)
paths_tagged() { grep "^$1" | cut -f 2- | uniq; }

fail() {
  printf 'fatal: %s\n' "$1" >&2
  exit 128
}

lock_index() {
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    (set -C && : >"$index.lock") 2>/dev/null && return
    sleep 0.2
  done
  return 1
}

# Repeats in the copy what another program has staged in the real index meanwhile.
merge_index() {
  on_index "$work.base" ls-files -s >"$work.old" && on_index "$index" ls-files -s >"$work.new" || return
  {
    grep -vxFf "$work.new" "$work.old" | sed 's/^[0-7]*/0/'
    grep -vxFf "$work.old" "$work.new"
  } | on_index "$work.index" update-index --index-info
}

# If the wrapper is killed before this is through, the agent does it: see index-copies.ts.
replace_index() {
  printf '%s\n' "$marked" >"$work.marked" || return
  printf '%s\n' "$after" | paths_tagged S | grep -xFf "$work.marked" |
    on_index "$work.index" update-index --no-skip-worktree --stdin && lock_index || return
  { cmp -s "$work.base" "$index" || merge_index; } && mv -f "$work.index" "$index"
  replaced=$?
  rm -f "$index.lock"
  return "$replaced"
}

# For a sandbox in which nothing can be written. A diff of two blobs or of two files takes no pathspec.
exclude_by_pathspec() {
  case " $verb $* " in
    *" --no-index "* | *:*) return ;;
    " status "* | " diff "*) ;;
    *) return ;;
  esac
  while IFS= read -r path; do set -- "$@" ":(exclude,top,literal)$path"; done <<END
$hidden
END
  exec git "$@"
}

before=$(hidden_entries "$index") || exit 128
marked=$(printf '%s\n' "$before" | paths_tagged H)
if [ "$kind" = records ]; then
  unmerged=$(printf '%s\n' "$before" | paths_tagged M)
  [ -z "$unmerged" ] ||
    fail "the sandbox hides ${unmerged%%"$newline"*}, which has a conflict. Abort, or ask the user to resolve it."
fi

if ! work=$(mktemp "$index.codex-$CODEX_SANDBOX_ID.XXXXXX" 2>/dev/null); then
  # Git cannot write its index either, and will say so.
  [ "$kind" = looks ] || return 0
  work=$(mktemp 2>/dev/null || mktemp /dev/shm/codex-index.XXXXXX 2>/dev/null) || { exclude_by_pathspec "$@"; return 0; }
fi
trap 'rm -f "$work" "$work".*' EXIT
trap 'exit 130' HUP INT TERM

{
  cat "$(ask_git config --path core.excludesFile || printf %s "${XDG_CONFIG_HOME:-$HOME/.config}/git/ignore")" 2>/dev/null
  echo
  printf '%s\n' "$hidden" | sed 's/[][*?\\ ]/\\&/g; s|^|/|'
} >"$work"

if [ -z "$marked" ]; then
  git -c core.excludesFile="$work" "$@"
  exit
fi

[ "$kind" = looks ] || { lock_index && rm -f "$index.lock"; } ||
  fail "Unable to create '$index.lock': File exists. Another Git process seems to be running in this repository."
# Git compares the index's time with those of the files.
cp -p "$index" "$work.index" && { [ "$kind" = looks ] || cp "$work.index" "$work.base"; } &&
  printf '%s\n' "$marked" | on_index "$work.index" update-index --skip-worktree --stdin ||
  fail "the sandbox hides files that Git tracks, and could not make a copy of the index that leaves them alone."

# Hooks and `rebase --exec` inherit the variable. With a relative path, a Git in another repository cannot reach this copy.
copy=$work.index
[ "$is_inside $index" = "true $top/.git/index" ] && copy=${copy#"$top"/}
trap : HUP INT TERM
GIT_INDEX_FILE=$copy git $copy_settings -c core.excludesFile="$work" "$@"
status=$?
[ "$kind" = looks ] && exit "$status"

trap '' HUP INT TERM
if ! { after=$(hidden_entries "$work.index") && replace_index; }; then
  trap - EXIT
  fail "could not write $index. The sandbox tries again when its commands have ended."
fi

changed=$(printf '%s\n' "$before" "$after" | cut -c 3- | sort | uniq -u | cut -f 2- | sort -u | sed '/^$/d; 10q')
if [ -n "$changed" ]; then
  printf '%s\n' "warning: the sandbox hides these files, so Git changed them in the index but not on disk. Tell the user." "$changed" >&2
elif [ "$status" != 0 ] && [ "$verb" != commit ]; then
  printf '%s\n' "hint: The sandbox hides some tracked files, such as ${marked%%"$newline"*}. Git cannot read or change those here." >&2
fi
exit "$status"
