/*
 * What Visual C++'s own imports do, as far as a rule needs it. The defaults were read in Visual Studio 2010's
 * Microsoft.Cpp.Default.props, Microsoft.Cpp.props, Microsoft.Cpp.Win32.default.props and Microsoft.Cl.Common.props;
 * that later versions and other platforms agree is unverified. The hooks are from "Customize C++ builds".
 */
#include "base/path.h"
#include "parsers/msbuild/evaluator.h"

#include <string.h>

static const char *property_text(const struct evaluator *evaluator, const char *name)
{
    return value_text(evaluator->arena, evaluation_property(evaluator->result, name));
}

static void import_hook(struct evaluator *evaluator, const struct xml_element *element, const char *hook)
{
    const struct value *value = evaluation_property(evaluator->result, hook);
    const struct ranges entries = value_entries(evaluator->arena, value);
    for (size_t i = 0; i < entries.count; i++)
        import_optional(evaluator, element,
                        path_join(evaluator->arena, evaluator->project_folder,
                                  value_slice(evaluator->arena, value, entries.items[i])));
}

static void import_directory_file(struct evaluator *evaluator, const struct xml_element *element, const char *nearest,
                                  const char *switch_name, const char *path_name)
{
    if (text_equal_caseless(property_text(evaluator, switch_name), "false"))
        return;
    if (*property_text(evaluator, path_name))
        import_hook(evaluator, element, path_name);
    else
        import_optional(evaluator, element, nearest);
}

static void import_defaults(struct evaluator *evaluator, const struct xml_element *element)
{
    import_directory_file(evaluator, element, evaluator->result->surroundings->directory_props,
                          "ImportDirectoryBuildProps", "DirectoryBuildPropsPath");
    default_property(evaluator, "ConfigurationType", default_value(evaluator, "Application"));
    default_property(evaluator, "ProjectName", read_property(evaluator, "MSBuildProjectName", NULL));
    default_property(evaluator, "PlatformName", read_property(evaluator, "Platform", NULL));
    default_property(evaluator, "ConfigurationName", read_property(evaluator, "Configuration", NULL));
    const bool is_x64 = text_equal_caseless(evaluator->result->platform, "x64");
    if (is_x64 || text_equal_caseless(evaluator->result->platform, "Win32")) {
        default_property(evaluator, "PlatformArchitecture", default_value(evaluator, is_x64 ? "64" : "32"));
        default_property(evaluator, "PlatformShortName", default_value(evaluator, is_x64 ? "x64" : "x86"));
        default_property(evaluator, "PlatformTarget", default_value(evaluator, is_x64 ? "x64" : "x86"));
    }
    import_hook(evaluator, element, "ForceImportAfterCppDefaultProps");
}

static const struct {
    const char *name;
    const struct value *release;
    const struct value *debug;
} compiler_defaults[] = {
    {"RuntimeLibrary", DEFAULT("MultiThreadedDLL"), DEFAULT("MultiThreadedDebugDLL")},
    {"BasicRuntimeChecks", DEFAULT("Default"), DEFAULT("EnableFastChecks")},
    {"Optimization", DEFAULT("MaxSpeed"), DEFAULT("Disabled")},
};

static void define_compiler(struct evaluator *evaluator, int unused)
{
    (void)unused;
    struct metadata_list *compiler = &obtain_type(evaluator, "ClCompile")->definition;
    const enum truth debug = value_is_true(evaluation_property(evaluator->result, "UseDebugLibraries"));
    evaluator->certain &= debug != TRUTH_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(compiler_defaults); i++)
        if (value_is_empty(metadata_get(compiler, compiler_defaults[i].name)) == TRUTH_YES)
            set_metadata(evaluator, compiler, compiler_defaults[i].name,
                         debug == TRUTH_YES ? compiler_defaults[i].debug : compiler_defaults[i].release);
}

static void set_outputs(struct evaluator *evaluator)
{
    const bool is_win32 = text_equal_caseless(evaluator->result->platform, "Win32");
    default_expression(evaluator, "IntDir", is_win32 ? "$(Configuration)\\" : "$(Platform)\\$(Configuration)\\");
    default_expression(evaluator, "OutDir",
                       is_win32 ? "$(SolutionDir)$(Configuration)\\" : "$(SolutionDir)$(Platform)\\$(Configuration)\\");
    default_property(evaluator, "TargetName", read_property(evaluator, "ProjectName", NULL));
    const char *type = property_text(evaluator, "ConfigurationType");
    if (text_equal_caseless(type, "StaticLibrary"))
        default_property(evaluator, "TargetExt", default_value(evaluator, ".lib"));
    else
        default_property(evaluator, "TargetExt",
                         default_value(evaluator, text_equal_caseless(type, "DynamicLibrary") ? ".dll" : ".exe"));
}

static void import_toolset(struct evaluator *evaluator, const struct xml_element *element)
{
    static const char *const search_paths[][2] = {
        {"IncludePath", "$(IncludePath)"}, {"LibraryPath", "$(LibraryPath)"}, {"ExecutablePath", "$(ExecutablePath)"}};
    struct arena *arena = evaluator->arena;
    import_hook(evaluator, element, "ForceImportBeforeCppProps");
    evaluator->result->toolset_import = element;
    default_property(evaluator, "PlatformToolset",
                     evaluator->result->lacks_sheet ? value_make(arena, PIECE_UNKNOWN, "$(?)")
                                                    : default_value(evaluator, "v100"));
    const struct value *toolset = read_property(evaluator, "PlatformToolset", NULL);
    const char *digits = toolset->text + (to_lower(*toolset->text) == 'v');
    const size_t length = strspn(digits, "0123456789");
    default_property(evaluator, "PlatformToolsetVersion",
                     length ? value_make(arena, PIECE_DEFAULT, text_slice(arena, digits, length))
                            : value_make(arena, PIECE_OPAQUE, "$(?)"));
    set_outputs(evaluator);
    for (size_t i = 0; i < COUNT_OF(search_paths); i++)
        default_property(evaluator, search_paths[i][0], value_make(arena, PIECE_OPAQUE, search_paths[i][1]));
    ARRAY_PUSH(arena, &evaluator->definitions,
               (struct deferred){.define = define_compiler, .certain = evaluator->certain});
    import_hook(evaluator, element, "ForceImportAfterCppProps");
}

static void import_targets(struct evaluator *evaluator, const struct xml_element *element)
{
    import_hook(evaluator, element, "ForceImportBeforeCppTargets");
    import_optional(evaluator, element, evaluator->result->surroundings->user_file);
    default_expression(evaluator, "TargetFileName", "$(TargetName)$(TargetExt)");
    default_property(evaluator, "TargetDir", value_make(evaluator->arena, PIECE_OPAQUE, "$(TargetDir)"));
    default_property(evaluator, "TargetPath", value_make(evaluator->arena, PIECE_OPAQUE, "$(TargetPath)"));
    import_directory_file(evaluator, element, evaluator->result->surroundings->directory_targets,
                          "ImportDirectoryBuildTargets", "DirectoryBuildTargetsPath");
    import_hook(evaluator, element, "ForceImportAfterCppTargets");
}

bool import_microsoft(struct evaluator *evaluator, const struct xml_element *element, const char *path)
{
    static const struct {
        const char *suffix;
        void (*import)(struct evaluator *evaluator, const struct xml_element *element);
    } files[] = {
        {"Microsoft.Cpp.Default.props", import_defaults},
        {"Microsoft.Cpp.props", import_toolset},
        {"Microsoft.Cpp.targets", import_targets},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (text_ends_caseless(path, files[i].suffix)) {
            if (map_add(evaluator->arena, &evaluator->imported, files[i].suffix))
                files[i].import(evaluator, element);
            return true;
        }
    }
    return false;
}
