/**
 * Each script passes the words up to the cursor to `plugyard __complete`, and gets lines of `VALUE<tab>DESCRIPTION`.
 * With no line, the shell completes a file name. Neither the words nor the answer is ever evaluated.
 */
export const SCRIPTS = {
  // Bash also splits COMP_WORDS at = : and @, so the line is split here, and $2 says how much of a value to give back.
  bash: `_plugyard() {
  local words word value
  read -a words <<< "\${COMP_LINE:0:COMP_POINT}." # The dot keeps an empty last word.
  word=\${words[\${#words[@]}-1]%.}
  COMPREPLY=()
  while IFS=$'\\t' read -r value _; do
    [[ $value == *= ]] || value+=' '
    COMPREPLY+=("\${value:\${#word}-\${#2}}")
  done < <(plugyard __complete -- "\${words[@]:1:\${#words[@]}-2}" "$word" 2>/dev/null)
  ((\${#COMPREPLY[@]})) || compopt +o nospace 2>/dev/null
}
complete -o default -o nospace -F _plugyard plugyard`,

  zsh: `_plugyard() {
  local line
  local -a values keys
  for line in \${(f)"$(plugyard __complete -- "\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}" 2>/dev/null)"}; do
    if [[ $line == *=$'\\t'* ]]; then keys+=("\${line/$'\\t'/:}"); else values+=("\${line/$'\\t'/:}"); fi
  done
  if (($#values + $#keys)); then _describe plugyard values -- keys -S ''; else _files; fi
}
compdef _plugyard plugyard`,

  fish: `function __plugyard_complete
  set -l words (commandline -opc)
  set -e words[1]
  set -l word (commandline -ct)
  set -l lines (plugyard __complete -- $words "$word" 2>/dev/null)
  if set -q lines[1]
    printf '%s\\n' $lines
  else
    __fish_complete_path "$word"
  end
end
complete -c plugyard -f -a '(__plugyard_complete)'`,
};
