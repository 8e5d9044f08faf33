# shellcheck shell=bash
# Completes berm's commands, flags and choices from what its --help says, and files otherwise.

_berm() {
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} offered=
  # Bash makes three words of --preset=al.
  if [ "$word" = "=" ]; then
    word=
  elif [ "$flag" = "=" ]; then
    flag=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  if ((COMP_CWORD == 1)); then
    offered="--help --version $("$1" --help | sed -n '/^Subcommands/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $word == -* ]]; then
    offered=$("$1" "${COMP_WORDS[1]}" --help | sed -n 's/^  \(-.,\)\?\(--[a-z-]*\).*/\2/p')
  elif [[ $flag =~ ^--[a-z-]+$ ]]; then
    offered=$("$1" "${COMP_WORDS[1]}" --help | sed -n "s/^  $flag \([^ ]*|[^ ]*\).*/\1/p" | tr '|' ' ')
  fi 2>/dev/null
  mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$word")
}

complete -o default -F _berm berm
