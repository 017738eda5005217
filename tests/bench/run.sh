#!/usr/bin/env bash
# Times `check` beside xmllint, cat, grep and `upgrade`, and shows how time and memory grow.
# Usage: run.sh [FOLDER]. Without a folder, the tree is generated.
set -euo pipefail

# Errors of the timed commands are hidden below, and a missing xmllint would only look fast.
for program in hyperfine jq xmllint time; do
    if ! type -P "$program" >/dev/null; then
        echo "The benchmark needs the program '$program'. See docs/performance.md." >&2
        exit 2
    fi
done

here=$(cd "$(dirname "$0")" && pwd)
corpus=${1:+$(cd "$1" && pwd)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ln -s "$VCXMEND" vcxmend
computer="--cuda 12.8 --toolset v143"

# generate FOLDER PROJECTS ITEMS CONFIGURATIONS FAULTS
generate() {
    mkdir "$1"
    (cd "$1" && awk -v projects="$2" -v items="$3" -v configurations="$4" -v faults="$5" -f "$here/generate.awk")
}

# compare LABEL COMMAND BASELINE [PART]: the median times of both, the first less that of PART, and their ratio.
# The commands take turns, so that a busy spell slows them alike.
compare() {
    local commands=() round
    for ((round = 0; round < ${ROUNDS:-15}; round++)); do
        commands+=("${@:2}")
    done
    hyperfine --shell=none --ignore-failure --runs 2 --export-json times.json "${commands[@]}" >/dev/null 2>&1
    jq -r --arg name "$1" '.results as $all | $ARGS.positional
        | map(. as $command | [$all[] | select(.command == $command) | .times[]] | sort | .[length / 2 | floor] * 1000)
        | (.[0] - (.[2] // 0)) as $time | [$name, $time, .[1], $time / .[1]] | @tsv' times.json --args "${@:2}" |
        awk -F '\t' '{ printf "%-52s %8.1f ms / %8.1f ms = %5.2f\n", $1, $2, $3, $4 }'
}

# memory LABEL ARGUMENT...
memory() {
    env time -o peak -f %M ./vcxmend "${@:2}" >/dev/null 2>&1 || true
    printf '%-52s %8d MB\n' "$1" "$(($(tail -n 1 peak) / 1024))"
}

generate thousand 1000 12 4 0
ln -s "${corpus:-thousand}" tree
find tree/ -type f -regextype egrep -iregex '.*\.(vcxproj|props|targets)' -print0 >msbuild
find tree/ -type f -regextype egrep -iregex '.*\.(vcx?proj|vcxitems|props|targets|user|cproject)' -print0 >xml
if [ -z "$(find tree/ -name '*.cu' -print -quit)" ]; then
    compare "check / xmllint on all its XML" "./vcxmend check tree/" "xargs -0 -a xml xmllint --noout"
    compare "check / xmllint on projects and sheets" "./vcxmend check tree/" "xargs -0 -a msbuild xmllint --noout"
    compare "check $computer / xmllint on all" "./vcxmend check $computer tree/" "xargs -0 -a xml xmllint --noout"
    compare "check $computer / xmllint on those" "./vcxmend check $computer tree/" \
        "xargs -0 -a msbuild xmllint --noout"
    compare "check / cat" "./vcxmend check tree/" "xargs -0 -a xml cat"
else
    mkdir bare
    find tree/ -type f -regextype egrep ! -iregex '.*\.(cuh?|h|hpp|c|cpp)' -exec cp --parents -t bare {} +
    compare "what the sources add to check / grep -r" "./vcxmend check $computer tree/" "grep -rc cudaBindTexture tree/" \
        "./vcxmend check $computer bare/"
fi
compare "upgrade --diff / check, both for 12.8 and v143" "./vcxmend upgrade --diff $computer tree/" \
    "./vcxmend check $computer tree/"
memory "peak memory of check" check tree/

generate one 1 12 4 0
compare "one project / --version" "./vcxmend check $computer one" "./vcxmend --version"
generate many 10000 12 4 0
compare "10,000 / 1,000 projects" "./vcxmend check $computer many" "./vcxmend check $computer thousand"
# shellcheck disable=SC2086 # The options are separate words.
memory "peak memory for 10,000 projects" check $computer many

# grows LABEL ITEMS CONFIGURATIONS FAULTS MORE-ITEMS MORE-CONFIGURATIONS MORE-FAULTS
grows() {
    rm -rf small large
    generate small 1 "${@:2:3}"
    generate large 1 "${@:5:3}"
    compare "$1" "./vcxmend check $computer large" "./vcxmend check $computer small"
}
grows "30,000 / 3,000 items" 3000 4 0 30000 4 0
grows "1,000 / 100 configurations" 12 100 0 12 1000 0
grows "10,000 / 1,000 findings" 12 4 1000 12 4 10000
