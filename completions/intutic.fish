# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_intutic_global_optspecs
    string join \n C= h/help V/version
end

function __fish_intutic_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_intutic_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_intutic_using_subcommand
    set -l cmd (__fish_intutic_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c intutic -n "__fish_intutic_needs_command" -s C -d 'Run as if started in DIR' -r -F
complete -c intutic -n "__fish_intutic_needs_command" -s h -l help -d 'Print help'
complete -c intutic -n "__fish_intutic_needs_command" -s V -l version -d 'Print version'
complete -c intutic -n "__fish_intutic_needs_command" -f -a "sop" -d 'Write SOPs and move them through their lifecycle'
complete -c intutic -n "__fish_intutic_needs_command" -f -a "completions" -d 'Print the completion script for a shell'
complete -c intutic -n "__fish_intutic_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and not __fish_seen_subcommand_from list show sync help" -s C -d 'Run as if started in DIR' -r -F
complete -c intutic -n "__fish_intutic_using_subcommand sop; and not __fish_seen_subcommand_from list show sync help" -s h -l help -d 'Print help'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and not __fish_seen_subcommand_from list show sync help" -f -a "list" -d 'List the SOPs'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and not __fish_seen_subcommand_from list show sync help" -f -a "show" -d 'Show an SOP'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and not __fish_seen_subcommand_from list show sync help" -f -a "sync" -d 'Write the enforced standard SOPs into agents\' instruction files'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and not __fish_seen_subcommand_from list show sync help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from list" -l state -d 'Only those in this state' -r -f -a "DRAFT\t''
UNDER_REVIEW\t''
ACTIVE\t''
ARCHIVED\t''"
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from list" -l type -d 'Only those of this type' -r -f -a "standard\t''
hook\t''"
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from list" -l phase -d 'Only the hooks of this phase' -r -f -a "PRE_TOOL\t''
POST_TOOL\t''
PRE_RESPONSE\t''
POST_RESPONSE\t''"
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from list" -l risk -d 'Only those of this risk tier' -r -f -a "LOW\t''
MEDIUM\t''
HIGH\t''"
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from list" -l format -d 'The form of the output' -r -f -a "text\t''
json\t''"
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from list" -s C -d 'Run as if started in DIR' -r -F
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from show" -l format -d 'The form of the output' -r -f -a "text\t''
json\t''"
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from show" -s C -d 'Run as if started in DIR' -r -F
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from sync" -l format -d 'The form of the output' -r -f -a "text\t''
json\t''"
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from sync" -s C -d 'Run as if started in DIR' -r -F
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from sync" -l check -d 'Write nothing, and exit 1 if a file is out of date'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from sync" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the SOPs'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show an SOP'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from help" -f -a "sync" -d 'Write the enforced standard SOPs into agents\' instruction files'
complete -c intutic -n "__fish_intutic_using_subcommand sop; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c intutic -n "__fish_intutic_using_subcommand completions" -s C -d 'Run as if started in DIR' -r -F
complete -c intutic -n "__fish_intutic_using_subcommand completions" -s h -l help -d 'Print help'
complete -c intutic -n "__fish_intutic_using_subcommand help; and not __fish_seen_subcommand_from sop completions help" -f -a "sop" -d 'Write SOPs and move them through their lifecycle'
complete -c intutic -n "__fish_intutic_using_subcommand help; and not __fish_seen_subcommand_from sop completions help" -f -a "completions" -d 'Print the completion script for a shell'
complete -c intutic -n "__fish_intutic_using_subcommand help; and not __fish_seen_subcommand_from sop completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c intutic -n "__fish_intutic_using_subcommand help; and __fish_seen_subcommand_from sop" -f -a "list" -d 'List the SOPs'
complete -c intutic -n "__fish_intutic_using_subcommand help; and __fish_seen_subcommand_from sop" -f -a "show" -d 'Show an SOP'
complete -c intutic -n "__fish_intutic_using_subcommand help; and __fish_seen_subcommand_from sop" -f -a "sync" -d 'Write the enforced standard SOPs into agents\' instruction files'
