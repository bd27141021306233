# Completion for fish. The options and names come from the program itself.

function __cuda_tidy_checks
    cuda-tidy explain | string replace -rf '^  (cuda-\S+) +' '$1\t'
end

complete -c cuda-tidy -n __fish_is_first_arg -a 'init explain merge lsp'
complete -c cuda-tidy -n '__fish_seen_subcommand_from explain' -f \
    -a '(__cuda_tidy_checks; cuda-tidy explain | tail -n 1 | string match -ra "[a-z]+")'
complete -c cuda-tidy -l format -x -a 'text concise sarif github gitlab junit'
complete -c cuda-tidy -l level -x -a 'note warning error'
complete -c cuda-tidy -l color -x -a 'auto always never'
complete -c cuda-tidy -l checks -x -a '(__cuda_tidy_checks)'
complete -c cuda-tidy -s p -x -a '(__fish_complete_directories)'
complete -c cuda-tidy -s j -x

for line in (cuda-tidy --help)
    set -l parts (string match -r '^  --([a-z-]+)(=\S*|) +- (.*)' -- $line); or continue
    complete -c cuda-tidy -l $parts[2] -d $parts[4] (test -n "$parts[3]"; and echo -r)
end
