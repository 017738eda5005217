/* What the evaluator adds to MSBuild: unknown values, origins, the modelled imports, and limits. */
#include "base/path.h"
#include "tests/unit/evaluating.h"

#include <string.h>

#define UNKNOWN "Condition=\"'$(CUDA_PATH)' == 'x'\""
#define SET(text) "<PropertyGroup>" text "</PropertyGroup>"
#define DEFINE(text) "<ItemDefinitionGroup>" text "</ItemDefinitionGroup>"
#define IMPORT(name) "<Import Project=\"$(VCTargetsPath)\\" name "\" />"
#define DEFAULTS IMPORT("Microsoft.Cpp.Default.props")
#define TOOLSET IMPORT("Microsoft.Cpp.props")
#define TARGETS IMPORT("Microsoft.Cpp.targets")
#define CUDA(version) IMPORT("BuildCustomizations\\CUDA " version ".props")

static const char *definition(void **state, const char *body, const char *tool, const char *name)
{
    return shown(*state, evaluation_definition(evaluate(*state, body), tool, name));
}

static void write_sheet(void **state, const char *name, const char *body)
{
    const struct evaluating *evaluating = *state;
    scratch_write(evaluating->scratch, name, text_format(evaluating->arena, "<Project>%s</Project>", body));
}

static void unknown_spreads(void **state)
{
    static const struct example examples[] = {
        {SET("<P>$(CUDA_PATH)\\bin</P>"), "?"},
        {SET("<P>$(Registry:HKEY_LOCAL_MACHINE\\Software@Name)</P>"), "?"},
        {SET("<P>$(CUDA_PATH.Length)</P>"), "?"},
        {SET("<P>1</P><P " UNKNOWN ">2</P>"), "?"},
        {SET("<P>1</P><P " UNKNOWN ">1</P>"), "1"},
        {SET("<P " UNKNOWN ">2</P><P>1</P>"), "1"},
        {"<Import Project=\"sub\\one.props\" " UNKNOWN " />", "?"},
        {"<Choose><When " UNKNOWN " /><Otherwise>" SET("<P>1</P>") "</Otherwise></Choose>", "?"},
        {"<ItemGroup><I Include=\"a\" " UNKNOWN " /><I Include=\"$(CUDA_PATH)\\b;c\" /></ItemGroup>", "? ? c"},
        {"<ItemGroup><I Include=\"a\" /><I Remove=\"$(CUDA_PATH)\" /></ItemGroup>", "?"},
        {"<ItemGroup><I Include=\"a\"><M " UNKNOWN ">1</M></I></ItemGroup>", "a=?"},
        {"<ItemGroup><I Include=\"$(Unset)\\**\\*.h\" /></ItemGroup>", "?"},
        {SET("<P>[$(Unset)]</P>"), "[]"},
        {"<Import Project=\"none.props\" />" SET("<P>[$(Unset)]</P>"), "?"},
        {"<Import Project=\"none.props\" />" SET("<P Condition=\"'$(P)' == ''\">1</P>"), "1"},
    };
    check_examples(*state, "#", examples, COUNT_OF(examples));
}

static void globals_win_unless_they_are_local(void **state)
{
    static const struct example examples[] = {
        {SET("<G>own</G><Platform>Win32</Platform><P>$(G) $(Configuration) $(Platform)</P>"), "given Debug x64"},
        {"<Import Project=\"local.props\" />" SET("<G>own</G><P>$(G)</P>"), "own"},
        {SET("<P>$(CUDNN)</P><CUDNN>own</CUDNN><P>$(P) $(CUDNN)</P>"), "C:\\cudnn own"},
    };
    struct evaluating *evaluating = *state;
    scratch_write(evaluating->scratch, "local.props", "<Project TreatAsLocalProperty=\"G\" />");
    map_put(evaluating->arena, &evaluating->host.globals, "G", value_make(evaluating->arena, PIECE_DEFAULT, "given"));
    ARRAY_PUSH(evaluating->arena, &evaluating->machine.environment,
               (struct machine_variable){"CUDNN", {.text = "C:\\cudnn"}});
    check_examples(evaluating, "#", examples, COUNT_OF(examples));
}

static void paths_are_taken_from_the_right_folder(void **state)
{
    static const struct example examples[] = {
        {"sub\\nested.props", "1"},
        {"SUB/TWO.PROPS", "2"},
        {"sub\\exists.props", "group property"},
        {"sub\\names.props", "names.props app"},
        {"sub\\items.props", "src/d.h=items"},
        {"sub\\cycle.props", "x"},
    };
    write_sheet(state, "sub/nested.props", "<Import Project=\"one.props\" Condition=\"Exists('one.props')\" />");
    write_sheet(
        state, "sub/exists.props",
        "<PropertyGroup Condition=\"Exists('one.props')\"><P>group</P><P Condition=\"Exists('one.props')\">wrong</P>"
        "<P Condition=\"Exists('src')\">$(P) property</P></PropertyGroup>");
    write_sheet(state, "sub/names.props", SET("<P>$(MSBuildThisFile) $(MSBuildProjectName)</P>"));
    write_sheet(state, "sub/items.props",
                "<ItemGroup><I Include=\"src\\*.h\" M=\"$(MSBuildThisFileName)\" /></ItemGroup>");
    write_sheet(state, "sub/cycle.props", SET("<P>$(P)x</P>") "<Import Project=\"..\\SUB\\cycle.props\" />");
    check_examples(*state, "<Import Project=\"#\" />", examples, COUNT_OF(examples));
}

static void imports_that_fail_are_recorded(void **state)
{
    const struct {
        const char *path;
        enum import_state state;
    } imports[] = {{"none.props", IMPORT_MISSING},
                   {"$(Unset)", IMPORT_EMPTY},
                   {"$(Unset)\\x.props", IMPORT_ELSEWHERE},
                   {"Q:\\x.props", os_is_windows() ? IMPORT_MISSING : IMPORT_ELSEWHERE}};
    const struct evaluating *evaluating = *state;
    for (size_t i = 0; i < COUNT_OF(imports); i++) {
        const struct evaluation *result =
            evaluate(*state, text_format(evaluating->arena, "<Import Project=\"%s\" />", imports[i].path));
        assert_int_equal(result->imports.count, 1);
        assert_int_equal(result->imports.items[0].state, imports[i].state);
    }
    const char *user_sheet = "<Import Project=\"$(UserRootDir)\\Microsoft.Cpp.x64.user.props\" "
                             "Condition=\"exists('$(UserRootDir)\\Microsoft.Cpp.x64.user.props')\" />";
    assert_false(evaluate(*state, user_sheet)->lacks_sheet);
}

static void a_value_leads_to_the_sheet_that_defines_it(void **state)
{
    const struct evaluating *evaluating = *state;
    write_sheet(state, "sub/version.props", "\n" SET("<Version>9.0</Version>"));
    const struct evaluation *result = evaluate(*state, "<Import Project=\"sub\\version.props\" />" CUDA("$(Version)"));
    const struct cuda_import *import = &result->cuda_imports.items[0];
    struct span span;
    assert_int_equal(import->version, 900);
    assert_non_null(value_editable(import->written, import->version_range, &span));
    assert_string_equal(path_name(span.source->path), "version.props");
    assert_int_equal(source_line_number(span.source, span.start), 2);
    assert_string_equal(span_text(evaluating->arena, span), "9.0");
}

static void microsofts_imports_reach_their_hooks_in_order(void **state)
{
    static const char *const sheets[] = {"Directory.Build.props",   "a", "b", "c", "d", "app.vcxproj.user",
                                         "Directory.Build.targets", "e"};
    static const struct example examples[] = {
        {SET("<ForceImportAfterCppDefaultProps>a</ForceImportAfterCppDefaultProps><ForceImportBeforeCppProps>b</"
             "ForceImportBeforeCppProps>"
             "<ForceImportAfterCppProps>c</ForceImportAfterCppProps><ForceImportBeforeCppTargets>d</"
             "ForceImportBeforeCppTargets>"
             "<ForceImportAfterCppTargets>e</ForceImportAfterCppTargets>"),
         "01-234567"},
        {SET("<ImportDirectoryBuildProps>false</ImportDirectoryBuildProps>"), "-56"},
        {SET("<DirectoryBuildPropsPath>c</DirectoryBuildPropsPath>"), "3-56"},
    };
    const struct evaluating *evaluating = *state;
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        write_sheet(state, sheets[i], text_format(evaluating->arena, SET("<P>$(P)%zu</P>"), i));
    check_examples(*state, "#" DEFAULTS SET("<P>$(P)-</P>") TOOLSET TARGETS, examples, COUNT_OF(examples));
}

static void microsofts_defaults_are_modelled(void **state)
{
    static const struct example examples[] = {
        {"$(PlatformToolset) $(ConfigurationType) $(TargetName)$(TargetExt)", "v100 Application app.exe"},
        {"$(IntDir)", "x64\\Debug\\"},
        {"$(SolutionName)", "all"},
        {"$([System.IO.Path]::GetFileName($(SolutionDir.TrimEnd('/').TrimEnd('\\'))))", "sub"},
        {"$(VCInstallDir)", "?"},
    };
    struct evaluating *evaluating = *state;
    evaluating->solution = scratch_path(evaluating->scratch, "sub/all.sln");
    check_examples(evaluating, DEFAULTS TOOLSET SET("<P>#</P>"), examples, COUNT_OF(examples));
    assert_string_equal(definition(state, TOOLSET, "ClCompile", "RuntimeLibrary"), "MultiThreadedDLL");
    assert_string_equal(
        definition(state, SET("<UseDebugLibraries>true</UseDebugLibraries>") TOOLSET, "ClCompile", "RuntimeLibrary"),
        "MultiThreadedDebugDLL");
}

static void nvidias_defaults_are_modelled(void **state)
{
    static const char early[] =
        DEFINE("<CudaCompile><CodeGeneration>x</CodeGeneration><AdditionalOptions>-G</AdditionalOptions></CudaCompile>")
            CUDA("11.8");
    static const char late[] =
        CUDA("11.8") DEFINE("<CudaCompile><CodeGeneration>x;%(CodeGeneration)</CodeGeneration></CudaCompile>");
    assert_string_equal(definition(state, early, "CudaCompile", "CodeGeneration"), "compute_52,sm_52");
    assert_string_equal(definition(state, early, "CudaCompile", "AdditionalOptions"), "-G");
    assert_string_equal(definition(state, late, "CudaCompile", "CodeGeneration"), "x;compute_52,sm_52");
    assert_string_equal(definition(state, CUDA("10.2"), "CudaCompile", "CodeGeneration"), "?");
    assert_string_equal(definition(state, CUDA("10.2"), "CudaCompile", "Runtime"), "InheritFromHost");
    assert_string_equal(definition(state, CUDA("4.1"), "CudaCompile", "Runtime"), "MDd");
    assert_string_equal(definition(state, CUDA("13.0"), "CudaCompile", "GPUDebugInfo"), "true");
    assert_string_equal(definition(state, CUDA("13.0"), "Link", "AdditionalDependencies"), "cudart.lib;cudadevrt.lib");
}

static void the_toolkit_is_found_as_nvidia_finds_it(void **state)
{
    static const struct example examples[] = {
        {CUDA("12.8"), "D:\\kit\\lib\\x64"},
        {CUDA("9.0"), "?"},
        {SET("<CudaToolkitCustomDir>E:\\own</CudaToolkitCustomDir>") CUDA("12.8"), "E:\\own\\lib\\x64"},
        {CUDA("12.8") SET("<CudaToolkitCustomDir>E:\\own</CudaToolkitCustomDir>"), "D:\\kit\\lib\\x64"},
        {SET("<CudaToolkitDir>F:\\</CudaToolkitDir><CudaToolkitCustomDir>E:\\own</CudaToolkitCustomDir>") CUDA("12.8"),
         "F:\\lib\\x64"},
    };
    static const struct example guards[] = {
        {"Exists('$(VCTargetsPath)\\BuildCustomizations\\CUDA 12.8.props')", "yes"},
        {"Exists('$(VCTargetsPath)\\BuildCustomizations\\CUDA 9.0.props')", ""},
        {"'$(CUDA_PATH_V12_8)' != ''", "yes"},
        {"'$(CUDA_PATH_V9_0)' != ''", ""},
    };
    struct evaluating *evaluating = *state;
    ARRAY_PUSH(evaluating->arena, &evaluating->machine.toolkits,
               (struct installed_toolkit){.version = 1208, .path.text = "D:\\kit"});
    evaluating->machine.toolkits_complete = true;
    check_examples(evaluating, "#" SET("<P>$(CudaToolkitLibDir)</P>"), examples, COUNT_OF(examples));
    check_examples(evaluating, SET("<P Condition=\"#\">yes</P>"), guards, COUNT_OF(guards));
}

static const char *repeated(struct arena *arena, const char *text, size_t count)
{
    struct buffer result = {.arena = arena};
    while (count--)
        buffer_add(&result, text);
    return buffer_text(&result);
}

static void limits_are_refused_by_name(void **state)
{
    const struct evaluating *evaluating = *state;
    struct arena *arena = evaluating->arena;
    for (int i = 0; i <= 64; i++)
        write_sheet(state, text_format(arena, "%d.props", i),
                    text_format(arena, "<Import Project=\"%d.props\" />", i + 1));
    const struct example examples[] = {
        {"<Import Project=\"0.props\" />", "!nested more than 64 deep"},
        {"<Import Project=\"1.props\" />", ""},
        {text_format(arena, SET("<P Condition=\"%strue\" />"), repeated(arena, "!", 100)), "!nested too deep"},
        {text_format(arena, SET("<P>%s%s</P>"), repeated(arena, "$(A.Trim(", 100), repeated(arena, "))", 100)),
         "!nested more than 64 deep"},
        {"<ItemGroup><I Include=\"\\**\\*.h\" /></ItemGroup>", "!whole disk"},
        {text_format(arena, SET("%s"), repeated(arena, "<A>$(A)$(A)</A>", 40)), "!limit of 16 MB"},
    };
    check_examples(*state, "#", examples, COUNT_OF(examples));
}

static void the_short_ways_agree_with_the_long_one(void **state)
{
    static const struct example examples[] = {
        {SET("<P Condition=\"'$(P)'==''\">1</P><P Condition=\"'$(P)' == ''\">2</P>"), "1"},
        {SET("<E></E><P Condition=\"'$(e)' == ''\">1</P>"), "1"},
        {SET("<P Condition=\"'$(VCTargetsPath)'==''\">1</P>"), ""},
        {SET("<P Condition=\"'$(CUDA_PATH)'==''\">1</P>"), "?"},
        {SET("<P Condition=\"'$(A)'=='' Or true\">1</P>"), "1"},
        {SET("<Configuration>Other</Configuration><P>$(configuration)</P>"), "Debug"},
        {DEFAULTS SET("<P>$(ProjectName)</P>"), "app"},
        {SET("<VCTargetsPath>sub\\one.props;x</VCTargetsPath>") DEFAULTS, "1"},
        {"<ItemGroup><I Include=\"a b\" /><I Include=\" c d \" /><I Include=\"e f;g%20h\" /></ItemGroup>",
         "a b c d e f g h"},
    };
    check_examples(*state, "#", examples, COUNT_OF(examples));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVALUATING_TEST(unknown_spreads),
        EVALUATING_TEST(globals_win_unless_they_are_local),
        EVALUATING_TEST(paths_are_taken_from_the_right_folder),
        EVALUATING_TEST(imports_that_fail_are_recorded),
        EVALUATING_TEST(a_value_leads_to_the_sheet_that_defines_it),
        EVALUATING_TEST(microsofts_imports_reach_their_hooks_in_order),
        EVALUATING_TEST(microsofts_defaults_are_modelled),
        EVALUATING_TEST(nvidias_defaults_are_modelled),
        EVALUATING_TEST(the_toolkit_is_found_as_nvidia_finds_it),
        EVALUATING_TEST(limits_are_refused_by_name),
        EVALUATING_TEST(the_short_ways_agree_with_the_long_one),
    };
    xml_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
