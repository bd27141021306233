# shellcheck shell=bash
# Completion for bash. The options and names come from the program itself.

_cuda_tidy_checks() { "$1" explain | grep -o '^  cuda-[a-z-]*'; }

# _cuda_tidy_words PROGRAM WORD PREVIOUS: what can stand at WORD, but for files.
_cuda_tidy_words() {
  case $3 in
  --format) echo text concise sarif github gitlab junit ;;
  --level) echo note warning error ;;
  --color) echo auto always never ;;
  --checks) _cuda_tidy_checks "$1" ;;
  explain)
    _cuda_tidy_checks "$1"
    "$1" explain | tail -n 1 | tr -d ,
    ;;
  *)
    if [[ $2 == -* ]]; then
      "$1" --help | grep -oE '^  --?[a-z][a-z-]*'
    elif ((COMP_CWORD == 1)); then
      echo init explain merge lsp
    fi
    ;;
  esac
}

_cuda_tidy() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  # bash makes three words of --option=value.
  [[ $word == = ]] && word=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  mapfile -t COMPREPLY < <(
    compgen -W "$(_cuda_tidy_words "$1" "$word" "$previous")" -- "$word"
    ((COMP_CWORD == 1)) && compgen -f -- "$word"
  )
}

complete -o default -o filenames -F _cuda_tidy cuda-tidy
