# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_verdict_global_optspecs
    string join \n h/help V/version
end

function __fish_verdict_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_verdict_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_verdict_using_subcommand
    set -l cmd (__fish_verdict_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c verdict -n "__fish_verdict_needs_command" -s h -l help -d 'Print help'
complete -c verdict -n "__fish_verdict_needs_command" -s V -l version -d 'Print version'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "ask" -d 'Ask an agent for a verdict that can be checked, and gate on it'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "gate" -d 'Decide pass or fail from an agent\'s output, as a token and an exit status'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "prompt" -d 'Print the instruction whose answer `gate` would read'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "choose" -d 'Print which of several options the agent chose'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "extract-json" -d 'Print the JSON object that is the agent\'s answer'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "extract-text" -d 'Print the agent\'s answer without its CLI\'s or API\'s envelope'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "extract-field" -d 'Print one field of a JSON object'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "normalise-verdict" -d 'Turn one word into its token'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "normalize-verdict" -d 'Turn one word into its token'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "load-verdict" -d 'Validate a verdict file and print its verdict'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "load-findings" -d 'Decide from the severities of a reviewer\'s findings'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "test-condition" -d 'Print whether a condition holds for a JSON object'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "completions" -d 'Print the completion script for a shell'
complete -c verdict -n "__fish_verdict_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l diff -d 'Review `git diff RANGE`, as in origin/main...' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l include -d 'Review only files that match, as in .gitignore' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l exclude -d 'Leave out files that match, as in .gitignore' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l split -d 'Review a diff in parts of at most this size [default: 128K under --diff and --staged]' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l task-file -d 'Add a file to the task, such as your rules (repeats)' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l context -d 'Add the author\'s account, such as a description (repeats)' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l max-material -d 'Refuse material longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l agent -d 'Run this CLI safely: claude, codex, gemini or others' -r -f -a "claude\t''
codex\t''
gemini\t''
copilot\t''
opencode\t''
qwen\t''
llm\t''
ollama\t''"
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l allow-read -d 'Let claude or codex read a copy of this folder\'s source' -r -f -a "(__fish_complete_directories)"
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l cache -d 'Keep each reply here, and never ask the same twice' -r -f -a "(__fish_complete_directories)"
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l retries -d 'How often to retry an unusable reply' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l timeout -d 'End the run after this long [with --agent: 30m]' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l save -d 'Keep the command\'s last output, as it came' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l tool -d 'Take the arguments of calls to this tool as the answer' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l require -d 'A condition that a pass must also meet (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l require-text -d 'Text that the answer must hold (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l forbid-text -d 'Text that fails the gate (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l advisory -d 'More severities that do not block' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l allow-insufficient -d 'Exit 0, not 3, on INSUFFICIENT_EVIDENCE; with a list, only for those causes' -r -f -a "no-input\t''
unreadable\t''
too-large\t''
no-json\t''
malformed\t''
truncated\t''
conflict\t''
no-field\t''
unknown-word\t''
invalid\t''
unmet\t''
agent-error\t''
timeout\t''
unseen\t''"
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l output -d 'Hand on a field, with --github, --dotenv or --json (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l gitlab-report -d 'Write the findings as a GitLab Code Quality report' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l summary -d 'Write a Markdown summary, fit to post as a comment' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l dotenv -d 'Write VERDICT, VERDICT_CAUSE and each --output as variables' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l nonce -d 'What the answer must carry [default: random]' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l fail-on -d 'Also fail on this severity, and all that are worse' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l from -d 'Unwrap this agent\'s or API\'s output' -r -f -a "auto\t''
text\t''
claude-code\t''
codex\t''
copilot\t''
gemini-cli\t''
opencode\t''
pi\t''
hook\t''
openai\t''
anthropic\t''
gemini\t''
ollama\t''
bedrock\t''"
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l pass-if -d 'Decide by a condition, with no verdict word' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l field -d 'The decision field, or its path [default: verdict]' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l pass -d 'The only words or phrases that pass' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l fail -d 'More words or phrases that fail' -r
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l staged -d 'Review what is staged for the next commit'
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l explain -d 'Say on standard error what decided, and why'
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l github -d 'Write GitHub\'s outputs, summary and annotations'
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l json -d 'Print the token, the cause and the chosen object as JSON'
complete -c verdict -n "__fish_verdict_using_subcommand ask" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand ask" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand ask" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l line -d 'Take `KEY: word`, or that heading\'s word (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l tag -d 'Take `<NAME>word</NAME>`' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l field -d 'The decision field, or its path [default: verdict]' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l from -d 'Unwrap this agent\'s or API\'s output' -r -f -a "auto\t''
text\t''
claude-code\t''
codex\t''
copilot\t''
gemini-cli\t''
opencode\t''
pi\t''
hook\t''
openai\t''
anthropic\t''
gemini\t''
ollama\t''
bedrock\t''"
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l tool -d 'Take the arguments of calls to this tool as the answer' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l pick -d 'Take the first or last answer, even if another fails' -r -f -a "first\t''
last\t''"
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l pass -d 'The only words or phrases that pass' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l fail -d 'More words or phrases that fail' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l pass-if -d 'Decide by a condition, with no verdict word' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l require -d 'A condition that a pass must also meet (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l require-text -d 'Text that the answer must hold (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l forbid-text -d 'Text that fails the gate (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l fail-on -d 'More severities that block, with all that are worse' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l advisory -d 'More severities that do not block' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l allow-insufficient -d 'Exit 0, not 3, on INSUFFICIENT_EVIDENCE; with a list, only for those causes' -r -f -a "no-input\t''
unreadable\t''
too-large\t''
no-json\t''
malformed\t''
truncated\t''
conflict\t''
no-field\t''
unknown-word\t''
invalid\t''
unmet\t''
agent-error\t''
timeout\t''
unseen\t''"
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l nonce -d 'Take only an object whose `nonce` is this value' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l output -d 'Hand on a field, with --github, --dotenv or --json (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l gitlab-report -d 'Write the findings as a GitLab Code Quality report' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l summary -d 'Write a Markdown summary, fit to post as a comment' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l dotenv -d 'Write VERDICT, VERDICT_CAUSE and each --output as variables' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l quorum -d 'Pass if at least N of the files pass' -r
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l hook -d 'Reply as a Stop hook that blocks `once` or `until-pass`' -r -f -a "once\t''
until-pass\t''"
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l prose -d 'Read a review in Markdown, YAML or plain text'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l repair -d 'Repair slips in JSON; never complete a cut answer'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l explain -d 'Say on standard error what decided, and why'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l at-end -d 'Accept an answer only if it ends the text'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l github -d 'Write GitHub\'s outputs, summary and annotations'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l json -d 'Print the token, the cause and the chosen object as JSON'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -l each -d 'Print each file\'s token, cause and name on a line'
complete -c verdict -n "__fish_verdict_using_subcommand gate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l line -d 'Take `KEY: word`, or that heading\'s word (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l tag -d 'Take `<NAME>word</NAME>`' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l field -d 'The decision field, or a dotted path to it [default: verdict]' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l pass -d 'The only words or phrases that pass' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l fail -d 'More words or phrases that fail' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l pass-if -d 'Decide by a condition, with no verdict word' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l require -d 'A condition that a pass must also meet (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l require-text -d 'Text that the answer must hold (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l forbid-text -d 'Text that fails the gate (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l fail-on -d 'More severities that block, with all that are worse' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l advisory -d 'More severities that do not block' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l allow-insufficient -d 'Exit 0, not 3, on INSUFFICIENT_EVIDENCE; with a list, only for those causes' -r -f -a "no-input\t''
unreadable\t''
too-large\t''
no-json\t''
malformed\t''
truncated\t''
conflict\t''
no-field\t''
unknown-word\t''
invalid\t''
unmet\t''
agent-error\t''
timeout\t''
unseen\t''"
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l nonce -d 'Take only an object whose `nonce` is this value' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l output -d 'Hand on a field, with --github, --dotenv or --json (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l schema -d 'Print one line of JSON Schema in place of sentences'
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -l prose -d 'Read a review in Markdown, YAML or plain text'
complete -c verdict -n "__fish_verdict_using_subcommand prompt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l one-of -d 'The options; letter case does not matter, and space, - and _ are alike' -r
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l default -d 'What to print if there is no clear answer [default: an empty line]' -r
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l line -d 'Take `KEY: word`, or that heading\'s word (repeats)' -r
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l tag -d 'Take `<NAME>word</NAME>`' -r
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l field -d 'The decision field, or its path [default: verdict]' -r
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l from -d 'Unwrap this agent\'s or API\'s output' -r -f -a "auto\t''
text\t''
claude-code\t''
codex\t''
copilot\t''
gemini-cli\t''
opencode\t''
pi\t''
hook\t''
openai\t''
anthropic\t''
gemini\t''
ollama\t''
bedrock\t''"
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l tool -d 'Take the arguments of calls to this tool as the answer' -r
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l pick -d 'Take the first or last answer, even if another fails' -r -f -a "first\t''
last\t''"
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l prose -d 'Read a review in Markdown, YAML or plain text'
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l repair -d 'Repair slips in JSON; never complete a cut answer'
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l explain -d 'Say on standard error what decided, and why'
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l at-end -d 'Accept an answer only if it ends the text'
complete -c verdict -n "__fish_verdict_using_subcommand choose" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand choose" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand choose" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l field -d 'The decision field, or its path [default: verdict]' -r
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l from -d 'Unwrap this agent\'s or API\'s output' -r -f -a "auto\t''
text\t''
claude-code\t''
codex\t''
copilot\t''
gemini-cli\t''
opencode\t''
pi\t''
hook\t''
openai\t''
anthropic\t''
gemini\t''
ollama\t''
bedrock\t''"
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l tool -d 'Take the arguments of calls to this tool as the answer' -r
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l pick -d 'Take the first or last answer, even if another fails' -r -f -a "first\t''
last\t''"
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l pass -d 'The only words or phrases that pass' -r
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l fail -d 'More words or phrases that fail' -r
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l array -d 'Print the first whole array of objects; nothing votes on it'
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l repair -d 'Repair slips in JSON; never complete a cut answer'
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l explain -d 'Say on standard error what decided, and why'
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l at-end -d 'Accept an answer only if it ends the text'
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand extract-json" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand extract-text" -l from -d 'Unwrap this agent\'s or API\'s output' -r -f -a "auto\t''
text\t''
claude-code\t''
codex\t''
copilot\t''
gemini-cli\t''
opencode\t''
pi\t''
hook\t''
openai\t''
anthropic\t''
gemini\t''
ollama\t''
bedrock\t''"
complete -c verdict -n "__fish_verdict_using_subcommand extract-text" -l tool -d 'Take the arguments of calls to this tool as the answer' -r
complete -c verdict -n "__fish_verdict_using_subcommand extract-text" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand extract-text" -l raw -d 'Print the text untouched, control characters and CI commands too'
complete -c verdict -n "__fish_verdict_using_subcommand extract-text" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand extract-text" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand extract-text" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand extract-field" -l field -d 'A top-level key, or a dotted path such as checks.0.name' -r
complete -c verdict -n "__fish_verdict_using_subcommand extract-field" -l default -d 'What to print if there is no usable value [default: an empty line]' -r
complete -c verdict -n "__fish_verdict_using_subcommand extract-field" -l one-of -d 'Fall back unless the value is exactly one of these' -r
complete -c verdict -n "__fish_verdict_using_subcommand extract-field" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand extract-field" -l raw -d 'Print a string untouched, line breaks and control characters too'
complete -c verdict -n "__fish_verdict_using_subcommand extract-field" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand extract-field" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand extract-field" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand normalise-verdict" -l pass -d 'The only words or phrases that pass' -r
complete -c verdict -n "__fish_verdict_using_subcommand normalise-verdict" -l fail -d 'More words or phrases that fail' -r
complete -c verdict -n "__fish_verdict_using_subcommand normalise-verdict" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand normalise-verdict" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand normalise-verdict" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand normalise-verdict" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand normalize-verdict" -l pass -d 'The only words or phrases that pass' -r
complete -c verdict -n "__fish_verdict_using_subcommand normalize-verdict" -l fail -d 'More words or phrases that fail' -r
complete -c verdict -n "__fish_verdict_using_subcommand normalize-verdict" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand normalize-verdict" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand normalize-verdict" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand normalize-verdict" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -l required-fields -d 'Fields that must be present (null counts)' -r
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -l allowed-verdicts -d 'The exact values that `verdict` may have [default: any known word, printed as its token]' -r
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -l bool-fields -d 'Fields that must be boolean, null or absent' -r
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -l list-fields -d 'Fields that must be arrays, null or absent; a string becomes an array of one' -r
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -l name -d 'What warnings call this file' -r
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -l default -d 'What to print if the file is missing or not valid' -r
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -l json -d 'Print the validated object, or {}'
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand load-verdict" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l fail-on -d 'More severities that block, with all that are worse' -r
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l advisory -d 'More severities that do not block' -r
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l from -d 'Unwrap this agent\'s or API\'s output' -r -f -a "auto\t''
text\t''
claude-code\t''
codex\t''
copilot\t''
gemini-cli\t''
opencode\t''
pi\t''
hook\t''
openai\t''
anthropic\t''
gemini\t''
ollama\t''
bedrock\t''"
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l tool -d 'Take the arguments of calls to this tool as the answer' -r
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l gitlab-report -d 'Write the findings as a GitLab Code Quality report' -r -F
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l repair -d 'Repair slips in JSON; never complete a cut answer'
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l explain -d 'Say on standard error what decided, and why'
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l json -d 'Print the findings in their canonical form, or {}'
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l github -d 'Write GitHub\'s outputs, summary and annotations'
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand load-findings" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand test-condition" -l default -d 'What to print if a field is missing or of another type, or the input is bad' -r -f -a "true\t''
false\t''"
complete -c verdict -n "__fish_verdict_using_subcommand test-condition" -l max-bytes -d 'Fall back on input longer than this (K, M and G are powers of 1024)' -r -f
complete -c verdict -n "__fish_verdict_using_subcommand test-condition" -l strict -d 'Exit 3 when falling back to the safe default'
complete -c verdict -n "__fish_verdict_using_subcommand test-condition" -s q -l quiet -d 'Print no warnings; in `ask`, also hide the review'
complete -c verdict -n "__fish_verdict_using_subcommand test-condition" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c verdict -n "__fish_verdict_using_subcommand completions" -s h -l help -d 'Print help'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "ask" -d 'Ask an agent for a verdict that can be checked, and gate on it'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "gate" -d 'Decide pass or fail from an agent\'s output, as a token and an exit status'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "prompt" -d 'Print the instruction whose answer `gate` would read'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "choose" -d 'Print which of several options the agent chose'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "extract-json" -d 'Print the JSON object that is the agent\'s answer'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "extract-text" -d 'Print the agent\'s answer without its CLI\'s or API\'s envelope'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "extract-field" -d 'Print one field of a JSON object'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "normalise-verdict" -d 'Turn one word into its token'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "load-verdict" -d 'Validate a verdict file and print its verdict'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "load-findings" -d 'Decide from the severities of a reviewer\'s findings'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "test-condition" -d 'Print whether a condition holds for a JSON object'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "completions" -d 'Print the completion script for a shell'
complete -c verdict -n "__fish_verdict_using_subcommand help; and not __fish_seen_subcommand_from ask gate prompt choose extract-json extract-text extract-field normalise-verdict load-verdict load-findings test-condition completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
