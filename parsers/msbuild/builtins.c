/* Properties that no project file defines: MSBuild's own, Visual Studio's, and the environment. */
#include "base/path.h"
#include "parsers/msbuild/evaluator.h"

/* Set on every computer, to something that we cannot know. */
static const char *const opaque_names[] = {
    "MSBuild*",
    "VCTargetsPath*",
    "VC*InstallDir*",
    "VSInstall*",
    "VC_*",
    "WindowsSdk*",
    "UniversalCRT*",
    "DevEnvDir",
    "Framework*Dir*",
    "UserRootDir",
    "ProgramFiles*",
    "ProgramW6432",
    "ProgramData",
    "SystemRoot",
    "SystemDrive",
    "WinDir",
    "UserProfile",
    "UserName",
    "ComputerName",
    "*AppData",
    "Temp",
    "Tmp",
    "Path",
    "Processor_Architecture",
    "Number_Of_Processors",
    "VisualStudioVersion",
    "DefaultPlatformToolset",
    "VCToolsVersion",
    "VCToolsRedistVersion",
};

bool is_reserved_property(const char *name)
{
    static const char members[] = "Directory DirectoryNoRoot Extension FullPath Name";
    static const char project[] = "MSBuildProject";
    static const char file[] = "MSBuildThisFile";
    if (!text_starts_caseless(name, "MSBuild"))
        return false;
    if (text_starts_caseless(name, project))
        return text_in_words(name + sizeof project - 1, members) ||
               text_equal_caseless(name + sizeof project - 1, "File");
    if (text_starts_caseless(name, file))
        return text_in_words(name + sizeof file - 1, members) || !name[sizeof file - 1];
    return text_in_words(name, "MSBuildBinPath MSBuildToolsPath MSBuildToolsVersion MSBuildStartupDirectory");
}

const struct value *path_value(struct arena *arena, const char *path, bool with_slash)
{
    struct buffer text = {.arena = arena};
    buffer_add(&text, msbuild_escape(arena, os_is_windows() ? text_replace(arena, path, "/", "\\") : path));
    if (with_slash && !(text.length && is_slash(text.data[text.length - 1])))
        buffer_add_char(&text, os_is_windows() ? '\\' : '/');
    return value_make(arena, PIECE_DEFAULT, buffer_text(&text));
}

/* The members of a family such as MSBuildProjectName, MSBuildThisFileName and SolutionName. */
static const struct value *describe_file(struct evaluator *evaluator, const char *path, const char *member)
{
    struct arena *arena = evaluator->arena;
    if (text_in_words(member, "FullPath Path"))
        return path_value(arena, path, false);
    if (text_in_words(member, "Directory Dir"))
        return path_value(arena, path_parent(arena, path), true);
    if (text_equal_caseless(member, "Name"))
        return path_value(arena, path_stem(arena, path), false);
    if (text_in_words(member, "Extension Ext"))
        return path_value(arena, path_extension(path), false);
    return !*member || text_in_words(member, "File FileName") ? path_value(arena, path_name(path), false) : NULL;
}

static const struct value *placeholder(struct evaluator *evaluator, enum piece_kind kind, const char *name)
{
    return value_make(evaluator->arena, kind, text_format(evaluator->arena, "$(%s)", name));
}

static const struct value *known_builtin(struct evaluator *evaluator, const char *name, const struct source *file)
{
    const struct msbuild_host *host = evaluator->host;
    const char *project = evaluator->result->project->source->path;
    const struct surroundings *surroundings = evaluator->result->surroundings;

    if (text_equal_caseless(name, "VCTargetsPath"))
        return value_make(evaluator->arena, PIECE_OPAQUE, "$(VCTargetsPath)");
    if (text_equal_caseless(name, "MSBuildProjectName"))
        return surroundings->project_name;
    if (text_equal_caseless(name, "ProjectDir"))
        return surroundings->project_dir;
    if (text_equal_caseless(name, "SolutionDir"))
        return surroundings->solution_dir;
    if (text_equal_caseless(name, "UserRootDir"))
        return value_make(evaluator->arena, PIECE_OPAQUE, "$(UserRootDir)");
    if (text_equal_caseless(name, "OS"))
        return default_value(evaluator, "Windows_NT");
    if (text_equal_caseless(name, "MSBuildProjectDirectory"))
        return path_value(evaluator->arena, evaluator->project_folder, false);
    if (text_starts_caseless(name, "MSBuildThisFile"))
        return describe_file(evaluator, file ? file->path : project, name + sizeof "MSBuildThisFile" - 1);
    if (text_starts_caseless(name, "MSBuildProject"))
        return describe_file(evaluator, project, name + sizeof "MSBuildProject" - 1);
    /* Visual Studio makes a solution beside a project that is opened without one. */
    if (text_starts_caseless(name, "Solution") && name[sizeof "Solution" - 1])
        return describe_file(evaluator, evaluator->result->solution ? evaluator->result->solution : project,
                             name + sizeof "Solution" - 1);
    if (text_in_words(name, "ProjectPath ProjectExt ProjectFileName"))
        return describe_file(evaluator, project, name + sizeof "Project" - 1);
    if (host->default_toolset && text_equal_caseless(name, "DefaultPlatformToolset"))
        return value_make(evaluator->arena, PIECE_DEFAULT, host->default_toolset);
    if (host->visual_studio_version && text_equal_caseless(name, "VisualStudioVersion"))
        return value_make(evaluator->arena, PIECE_DEFAULT, host->visual_studio_version);
    return NULL;
}

static bool is_opaque(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(opaque_names); i++)
        if ((*opaque_names[i] == '*' || to_lower(*opaque_names[i]) == to_lower(*name)) &&
            text_matches(name, opaque_names[i]))
            return true;
    return false;
}

/* A machine lists only the variables that concern CUDA. The others are assumed unset, unless they can be looked up. */
static const struct value *unlisted_variable(struct evaluator *evaluator, const char *name)
{
    return evaluator->host->machine->is_live && !is_opaque(name) ? live_variable(evaluator, name)
                                                                 : value_make(evaluator->arena, PIECE_VARIABLE, "");
}

static const struct value *unassigned_property(struct evaluator *evaluator, const char *name, const struct source *file)
{
    struct arena *arena = evaluator->arena;
    const struct value *value = known_builtin(evaluator, name, file);
    if (value)
        return value;

    const char *text = "";
    const enum truth set = machine_variable(arena, evaluator->host->machine, name, &text);
    if (set == TRUTH_YES)
        return value_make(arena, PIECE_VARIABLE, msbuild_escape(arena, text));
    const bool from_installer = text_equal_caseless(name, "CUDA_PATH") || toolkit_variable_version(name);
    if (from_installer)
        return set == TRUTH_NO ? value_make(arena, PIECE_VARIABLE, "") : placeholder(evaluator, PIECE_UNKNOWN, name);

    /* `<X Condition="'$(X)' == ''">` offers a default, which is the best guess whatever else might set X. */
    if (evaluator->assigning && text_equal_caseless(name, evaluator->assigning))
        return unlisted_variable(evaluator, name);
    if (is_opaque(name))
        return placeholder(evaluator, PIECE_OPAQUE, name);
    return evaluator->result->lacks_sheet ? placeholder(evaluator, PIECE_UNKNOWN, name)
                                          : unlisted_variable(evaluator, name);
}

const struct value *read_property_slice(struct evaluator *evaluator, const char *name, size_t length,
                                        const struct source *file)
{
    const struct value *value = map_get_slice(&evaluator->result->properties, name, length);
    return value ? value : unassigned_property(evaluator, text_slice(evaluator->arena, name, length), file);
}
