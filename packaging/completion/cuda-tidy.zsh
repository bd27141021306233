#compdef cuda-tidy
# Completion for zsh. The options and names come from the program itself.

local -a topics=(${(f)"$($words[1] explain)"})
local -a checks=(${${${(M)topics:#  cuda-*}#  }%% *})

if [[ $words[2] == explain && $CURRENT == 3 ]]; then
  compadd -- $checks ${=topics[-1]//,/}
  return
fi

_arguments \
  '-p+[where compile_commands.json is]:folder:_files -/' \
  '-j+[how many files to analyse at once]:number:' \
  '--format=[how results are written]:format:(text concise sarif github gitlab junit)' \
  '--level=[the lowest level to report]:level:(note warning error)' \
  '--color=[when to use colour]:when:(auto always never)' \
  "--checks=[checks to turn on or off]:check:_sequence compadd - $checks" \
  '1:command or file:_alternative "commands:command:(init explain merge lsp)" files:file:_files' \
  '*:file:_files' \
  -- '*=<FILE>*:file:_files' '*=<DIR>*:folder:_files -/'
