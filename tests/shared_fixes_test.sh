#!/usr/bin/env bash
# Each rule that serves every kind of project, against each kind: it reports, its fix ends the finding, and the file
# still reads. A new folder in model/formats/ needs a write_NAME here.
# shellcheck source=tests/harness.sh
# shellcheck disable=SC2016 # $(Name) is MSBuild's
. "$(dirname "$0")/harness.sh"

# write_NAME ARCHITECTURE OPTION INCLUDE-FOLDER: a debug build for CUDA 5.0 without -G. The last two may be empty.
write_vcxproj() {
    local folder='$(VCTargetsPath)'
    cat >app.vcxproj <<END
<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <ItemGroup><ProjectConfiguration Include="Debug_DLL|x64" /></ItemGroup>
  <Import Project="$folder\\Microsoft.Cpp.Default.props" />
  <Import Project="$folder\\Microsoft.Cpp.props" />
  <Import Project="$folder\\BuildCustomizations\\CUDA 5.0.props" />
  <ItemDefinitionGroup>
    <CudaCompile><CodeGeneration>compute_$1,sm_$1</CodeGeneration>
      <AdditionalOptions>$2</AdditionalOptions><Include>$3</Include></CudaCompile>
  </ItemDefinitionGroup>
  <ItemGroup><CudaCompile Include="kernel.cu" /></ItemGroup>
  <Import Project="$folder\\Microsoft.Cpp.targets" />
  <Import Project="$folder\\BuildCustomizations\\CUDA 5.0.targets" />
</Project>
END
}

write_vcproj() {
    cat >app.vcproj <<END
<VisualStudioProject Version="9.00" Name="app">
  <ToolFiles><DefaultToolFile FileName="NvCudaRuntimeApi.v5.0.rules"/></ToolFiles>
  <Configurations>
    <Configuration Name="Debug|x64">
      <Tool Name="Cudart Build Rule" Arch1="$1" Arch2="0" ExtraNvccOptions="$2" Include="$3"/>
    </Configuration>
  </Configurations>
  <Files><File RelativePath="kernel.cu"/></Files>
</VisualStudioProject>
END
}

write_eclipse() {
    local prefix=com.nvidia.cuda.toolchain.compiler
    cat >.cproject <<END
<cproject>
  <storageModule moduleId="cdtBuildSystem">
    <configuration name="Debug">
      <folderInfo><toolChain>
        <tool id="nvcc.compiler.3" superClass="nvcc.compiler" command="nvcc $2">
          <option superClass="$prefix.device-debug" value="false" valueType="boolean"/>
          <option id="$prefix.cuda.sm_$1_sass.4" superClass="$prefix.cuda.sm_$1_sass" value="true"/>
          <option superClass="nvcc.compiler.include.paths" valueType="includePath">
            <listOptionValue value="$3"/>
          </option>
        </tool>
      </toolChain></folderInfo>
    </configuration>
  </storageModule>
</cproject>
END
}

write_vscode() {
    mkdir .vscode
    cat >.vscode/tasks.json <<END
{"version": "2.0.0", "tasks": [{"label": "debug", "command": "nvcc",
  "args": ["-arch=sm_$1", ${2:+\"$2\", }${3:+\"-I$3\", }"kernel.cu"]}]}
END
}

write_cmake() {
    printf '%s\n' 'project(app CUDA)' "set(CMAKE_CUDA_ARCHITECTURES $1)" "set(CMAKE_CUDA_FLAGS \"$2\")" \
        "include_directories(\"$3\")" 'add_executable(app kernel.cu)' >CMakeLists.txt
    echo '{"configurePresets": [{"name": "debug", "cacheVariables": {"CMAKE_BUILD_TYPE": "Debug"}}]}' >CMakePresets.json
}

# try_each_format RULE SILENT-FORMATS ARCHITECTURE OPTION INCLUDE-FOLDER FLAG...
try_each_format() {
    local rule=$1 silent=$2 contents=("${@:3:3}") folder format
    shift 5
    for folder in "$REPOSITORY"/model/formats/*/; do
        format=$(basename "$folder")
        mkdir "$format"
        (cd "$format" && "write_$format" "${contents[@]}")
        "$VCXMEND" check "$@" "$format" >"$OUT" 2>"$ERR" || true
        if [[ " $silent " == *" $format "* ]]; then
            lacks "$OUT" "[$rule]"
            continue
        fi
        grep -qF "[$rule]" "$OUT" || fail "$format: $rule is not reported: $(cat "$OUT" "$ERR")"
        "$VCXMEND" fix --unsafe "$@" "$format" >"$OUT" 2>"$ERR" || true
        run 0 check "$@" "$format"
        lacks "$OUT" "[$rule]"
    done
}

test_an_architecture_is_replaced() {
    try_each_format unsupported-architecture "" 52 "" "" --machine none --cuda 5.0
}

test_an_architecture_is_added() {
    try_each_format no-kernel-image "" 20 "" "" --machine none --cuda 5.0 --gpu 3.5
}

test_device_debug_is_turned_on() {
    try_each_format no-device-debug-info "" 20 "" "" --machine none --cuda 5.0
}

# Three of the files name no version.
test_the_toolkit_is_changed() {
    try_each_format cuda-not-installed "cmake eclipse vscode" 35 "" "" --cuda 5.5
}

test_a_path_follows_the_toolkit() {
    try_each_format stale-cuda-path "" 20 "" /usr/local/cuda-4.2/include --machine none --cuda 5.0
}

# For CUDA 12.8, a .vcproj is only told to convert.
test_a_removed_option_is_dropped() {
    try_each_format removed-nvcc-option vcproj 75 -foreign "" --cuda 12.8
}

test_an_option_that_is_too_new_is_dropped() {
    try_each_format nvcc-option-too-new "" 20 --threads=0 "" --machine none --cuda 5.0
}

# Outside cmd.exe, a slash may start a path.
test_an_option_of_the_host_compiler_is_passed_on() {
    try_each_format nvcc-command-line "cmake eclipse vscode" 20 /bigobj "" --machine none --cuda 5.0
}

run_tests
