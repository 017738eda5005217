#!/usr/bin/env bash
# Trees that nobody should have to trust: each is answered quickly, in bounded memory, and without leaving the tree.
# shellcheck source=tests/harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=tests/faults/projects.sh
. "$REPOSITORY/tests/faults/projects.sh"

# bounded STATUS ARGUMENT...: like run, within 512 MB and 20 s of processor time. Sanitizers need vast address space.
bounded() {
    local expected=$1 status=0
    shift
    (
        [ -n "${SANITIZED:-}" ] || ulimit -v 524288
        ulimit -t 20
        exec timeout 60 "$VCXMEND" "$@" -j2 >"$OUT" 2>"$ERR"
    ) || status=$?
    [ "$status" -eq "$expected" ] || fail "vcxmend $*: exit $status, expected $expected: $(head -c 2000 "$OUT" "$ERR")"
}

# refused TEXT: app.vcxproj gets a finding with the text, and an upgrade leaves it alone.
refused() {
    bounded 1 check
    contains "$OUT" "[unreadable-file]"
    contains "$OUT" "$1"
    bounded 1 upgrade "${GOAL[@]}"
    [ ! -e .vcxmend ] || fail "something was written"
}

# repeat COUNT TEXT
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'
}

properties() {
    echo "<PropertyGroup>$1</PropertyGroup>"
}

# watch ARGUMENT...: runs vcxmend, and lists in $CALLS each of its system calls that names a file or uses the network.
watch() {
    CALLS=$OUT.calls
    ASAN_OPTIONS=detect_leaks=0 strace -f -qq -s 4096 -e trace=%file,%network -o "$CALLS" "$VCXMEND" "$@" \
        >"$OUT" 2>"$ERR" || [ $? -eq 1 ]
}

test_a_file_over_64_mb() {
    add_project app.vcxproj
    truncate -s 65M app.vcxproj
    refused "64 MB"
}

# Small projects are worked on several at a time. So many of these would not fit.
test_large_projects_are_not_held_together() {
    truncate -s 60M large{1..10}.vcxproj
    touch small{1..120}.vcxproj
    bounded 1 check
    contains "$OUT" "130 errors"
}

test_an_entity_bomb() {
    local level entities='<!ENTITY e0 "boom">'
    for level in {1..12}; do
        entities+="<!ENTITY e$level \"$(repeat 10 "&e$((level - 1));")\">"
    done
    echo "<!DOCTYPE Project [$entities]><Project>$(properties '<A>&e12;</A>')</Project>" >app.vcxproj
    refused "e12"
}

test_no_dtd_or_external_entity_is_opened() {
    echo '<!ENTITY inner "text">' >outer.dtd
    echo text >entity.txt
    echo '<!DOCTYPE Project SYSTEM "outer.dtd" [<!ENTITY e SYSTEM "entity.txt">]><Project>&e;</Project>' >app.vcxproj
    watch check
    contains "$CALLS" app.vcxproj
    lacks "$CALLS" outer.dtd
    lacks "$CALLS" entity.txt
}

test_deep_elements() {
    add_project app.vcxproj "$(repeat 20000 '<Choose><When Condition="true">')$(repeat 20000 '</When></Choose>')"
    refused "256 deep"
}

test_doubling_properties() {
    add_project app.vcxproj "$(properties "<A>0123456789</A>$(repeat 60 "<A>\$(A)\$(A)</A>")")"
    refused "16 MB"
}

test_doubling_a_single_character() {
    add_project app.vcxproj "$(properties "<A>x</A>$(repeat 60 "<A>\$(A);\$(A)</A>")")"
    refused "limit"
}

test_doubling_by_a_function() {
    add_project app.vcxproj "$(properties "<A>x</A>$(repeat 60 "<A>\$(A.Replace('x', 'xxxxxxxx'))</A>")")"
    refused "16 MB"
}

test_doubling_metadata() {
    add_project app.vcxproj "<ItemDefinitionGroup><Link><A>0123456789</A>$(repeat 60 '<A>%(A)%(A)</A>')</Link>
        </ItemDefinitionGroup>"
    refused "16 MB"
}

test_many_copies_of_a_value_under_the_limit() {
    add_project app.vcxproj "$(properties "<A>$(repeat 4096 x)</A>$(repeat 11 "<A>\$(A)\$(A)</A>")
        $(repeat 2000 "<B>\$(A).</B>")")"
    refused "limit"
}

test_doubling_items() {
    add_project app.vcxproj "<ItemGroup>$(repeat 60 '<CudaCompile Include="kernel.cu;@(CudaCompile)" />')</ItemGroup>"
    bounded 1 check "${GOAL[@]}"
}

test_deep_conditions_and_functions() {
    add_project a.vcxproj "<PropertyGroup Condition=\"$(repeat 100000 '(')true$(repeat 100000 ')')\" />"
    add_project b.vcxproj "<PropertyGroup Condition=\"$(repeat 100000 '!')true\" />"
    add_project c.vcxproj "<PropertyGroup Condition=\"true$(repeat 100000 ' and true')\" />"
    add_project d.vcxproj "$(properties "<A>$(repeat 20000 "\$(B.Trim(")$(repeat 20000 '))')</A>")"
    add_project e.vcxproj "$(properties "<A>$(repeat 100000 "\$(")</A>")"
    bounded 1 check "${GOAL[@]}"
}

test_deep_imports() {
    local level
    add_project app.vcxproj '<Import Project="1.props" />'
    for level in {1..70}; do
        echo "<Project><Import Project=\"$((level + 1)).props\" /></Project>" >"$level.props"
    done
    echo '<Project />' >71.props
    refused "64 deep"
}

test_import_cycles_and_fans() {
    local level
    add_project app.vcxproj '<Import Project="1.props" />'
    for level in {1..40}; do
        echo "<Project>$(repeat 3 "<Import Project=\"$((level % 40 + 1)).props\" />")
            <Import Project=\"app.vcxproj\" /></Project>" >"$level.props"
    done
    bounded 0 upgrade "${GOAL[@]}"
    contains app.vcxproj "CUDA 12.8.props"
}

test_a_glob_over_the_whole_disk() {
    add_project app.vcxproj '<ItemGroup><CudaCompile Include="\**\*.cu" /></ItemGroup>'
    watch check "${GOAL[@]}"
    [ "$(wc -l <"$CALLS")" -lt 2000 ] || fail "$(wc -l <"$CALLS") calls"
    bounded 1 check "${GOAL[@]}"
}

test_pipes_and_devices_named_like_projects() {
    add_project app.vcxproj '<Import Project="pipe.props" />'
    mkfifo pipe.vcxproj pipe.props pipe.sln
    ln -s /dev/zero device.vcxproj
    bounded 1 check
    local name
    for name in pipe.vcxproj pipe.props pipe.sln device.vcxproj; do
        grep -q "$name.*unreadable-file" "$OUT" || fail "no finding for $name: $(cat "$OUT")"
    done
    bounded 1 check pipe.vcxproj
    contains "$OUT" "not a regular file"
}

test_link_loops() {
    add_project sub/app.vcxproj '<ItemGroup><ClInclude Include="**\*.h" /></ItemGroup>'
    ln -s .. sub/up
    ln -s . sub/here
    ln -s loop.vcxproj loop.vcxproj
    bounded 1 upgrade "${GOAL[@]}"
    grep -q "loop.vcxproj.*unreadable-file" "$OUT"
    contains sub/app.vcxproj "CUDA 12.8.props"
}

test_nothing_is_written_through_a_link_that_leads_outside() {
    add_project outside/app.vcxproj
    cp -r outside original
    mkdir tree
    ln -s ../outside/app.vcxproj tree/file.vcxproj
    ln -s ../outside tree/folder
    bounded 1 upgrade "${GOAL[@]}" tree
    contains "$OUT" outside
    diff -r original outside
    [ -L tree/file.vcxproj ]
}

test_a_sheet_outside_is_reported_and_not_written() {
    sheet >outside.props
    add_project tree/app.vcxproj '<Import Project="..\outside.props" />'
    bounded 1 upgrade "${GOAL[@]}" tree
    contains "$OUT" outside.props
    cmp outside.props <(sheet)
    # Half an upgrade would break a project that works.
    cmp tree/app.vcxproj <(project '<Import Project="..\outside.props" />')
}

test_a_link_inside_the_tree_stays_a_link() {
    add_project app.vcxproj '<Import Project="link.props" />'
    sheet >real.props
    ln -s real.props link.props
    bounded 0 upgrade "${GOAL[@]}"
    [ -L link.props ]
    lacks real.props sm_30
}

test_records_are_not_written_through_a_link() {
    add_project tree/app.vcxproj
    mkdir outside
    ln -s ../outside tree/.vcxmend
    bounded 2 upgrade "${GOAL[@]}" tree
    contains "$ERR" "is a link"
    rmdir outside
    cmp tree/app.vcxproj <(project)
}

test_git_does_not_see_the_records() {
    add_project app.vcxproj
    git init -q
    bounded 0 upgrade "${GOAL[@]}"
    [ -s .vcxmend/000001.undo ]
    [ "$(git ls-files --others --exclude-standard)" = $'app.vcxproj\nkernel.cu' ]
}

test_network_paths_are_never_opened() {
    local share='\\server.invalid\share'
    add_project app.vcxproj "<Import Project=\"$share\\a.props\" /><Import Project=\"//server.invalid/share/*.props\" />
        <Import Project=\"\\\\?\\UNC\\server.invalid\\share\\b.props\" />
        <Import Project=\"local.props\" Condition=\"Exists('$share\\c') or true\" />
        $(properties "<A>\$([MSBuild]::GetDirectoryNameOfFileAbove('$share\\d', 'e.props'))</A>
            <B>\$([System.IO.File]::Exists('$share\\f'))</B><CudaToolkitCustomDir>$share\\g</CudaToolkitCustomDir>")
        <ItemDefinitionGroup><CudaCompile><Include>$share\\h</Include></CudaCompile>
            <Link><AdditionalDependencies>$share\\i.lib</AdditionalDependencies></Link></ItemDefinitionGroup>
        <ItemGroup><CudaCompile Include=\"$share\\j.cu;$share\\**\\*.cu\" />
            <ProjectReference Include=\"$share\\k.vcxproj\" /></ItemGroup>"
    echo '<Project />' >local.props
    printf '#include "%s\\l.h"\n' "$share" >>kernel.cu
    printf '<Solution><Project Path="app.vcxproj" /><Project Path="%s\\m.vcxproj" /></Solution>' "$share" >all.slnx
    watch upgrade "${GOAL[@]}"
    contains "$CALLS" local.props
    lacks "$CALLS" server.invalid
    lacks "$CALLS" "socket("
}

run_tests
