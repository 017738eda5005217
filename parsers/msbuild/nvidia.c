/*
 * What NVIDIA's "CUDA X.Y.props" does. The files of 4.0 and 11.8 were read; any other release takes the defaults of the
 * nearer of the two, except for CodeGeneration, which is in the fact table.
 */
#include "base/path.h"
#include "base/version.h"
#include "facts/facts.h"
#include "parsers/msbuild/evaluator.h"

#include <string.h>

enum { FIRST_NEARER_TO_11_8 = VERSION(8, 0) };

static enum cuda_folder classify_folder(struct evaluator *evaluator, const struct value *value, struct range range,
                                        const char *folder)
{
    struct arena *arena = evaluator->arena;
    const char *written = value_slice(arena, value, range);
    const bool known = value_range_known(value, range);
    const char *path = known ? path_join(arena, folder, written) : NULL;
    const size_t after = text_starts_caseless(written, "$(VCTargetsPath)") ? strlen("$(VCTargetsPath)") : 0;
    if (after && text_starts_caseless(written + after + strspn(written + after, "\\/"), "BuildCustomizations"))
        return CUDA_FOLDER_STANDARD;
    if (text_find_caseless(written, "visual_studio_integration"))
        return CUDA_FOLDER_TOOLKIT;
    const bool outside = !known || path_has_drive(written) || is_slash(*written);
    if (outside && text_find_caseless(written, "BuildCustomizations") &&
        !(known && path_is_inside(path, path_parent(arena, evaluator->project_folder))))
        return CUDA_FOLDER_OTHER_STUDIO;
    if (path && files_find(evaluator->host->files, arena, path, NULL))
        return CUDA_FOLDER_VENDORED;
    return path && !outside ? CUDA_FOLDER_MISSING : CUDA_FOLDER_UNKNOWN;
}

bool read_cuda_import(struct evaluator *evaluator, const struct value *value, struct range range, const char *folder,
                      struct cuda_import *import)
{
    const char *text = value->text;
    size_t name = range.end;
    while (name > range.start && !is_slash(text[name - 1]))
        name--;
    size_t dot = range.end;
    while (dot > name && text[dot - 1] != '.')
        dot--;
    const bool is_targets = slice_equal_caseless(text + dot, range.end - dot, "targets");
    const char *prefix = text_starts_caseless(text + name, "CUDA%") ? "CUDA%20" : "CUDA ";
    const size_t start = name + strlen(prefix);
    if (!text_starts_caseless(text + name, prefix) || dot <= start ||
        (!is_targets && !slice_equal_caseless(text + dot, range.end - dot, "props")))
        return false;

    *import = (struct cuda_import){.written = value, .is_targets = is_targets, .version_range = {start, dot - 1}};
    import->folder_range = (struct range){range.start, name > range.start ? name - 1 : name};
    const size_t length = dot - 1 - start;
    if (length && version_scan(text + start, '.', &import->version) != length) {
        import->version = 0;
        /* "CUDA $(Major).$(Minor).props" with neither set leaves a dot; any other text is someone's own sheet. */
        if (value_range_known(value, import->version_range) && strspn(text + start, ".") < length)
            return false;
    }
    import->folder = classify_folder(evaluator, value, range, folder);
    return true;
}

static void append_metadata(struct evaluator *evaluator, const char *type, const char *name, const struct value *added)
{
    struct metadata_list *list = &obtain_type(evaluator, type)->definition;
    const struct value *before = metadata_get(list, name);
    if (before && added) {
        struct value_builder builder = {.text.arena = evaluator->arena};
        value_add_reference(&builder, before, NULL, NULL, 0, 0);
        value_add_reference(&builder, default_value(evaluator, ";"), NULL, NULL, 0, 0);
        value_add_reference(&builder, added, NULL, NULL, 0, 0);
        added = value_finish(&builder, before->origin);
    }
    if (added)
        set_metadata(evaluator, list, name, added);
}

static const struct {
    const char *name;
    const struct value *old; /* NULL where 4.0 does not assign it */
    const struct value *recent;
} compile_defaults[] = {
    {"NvccCompilation", DEFAULT("compile"), DEFAULT("compile")},
    {"Optimization", DEFAULT("Od"), DEFAULT("InheritFromHost")},
    {"RuntimeChecks", DEFAULT("Default"), DEFAULT("InheritFromHost")},
    {"Runtime", NULL, DEFAULT("InheritFromHost")},
    {"CudaRuntime", NULL, DEFAULT("Static")},
    {"EnableVirtualArchInFatbin", NULL, DEFAULT("true")},
    {"GenerateRelocatableDeviceCode", NULL, DEFAULT("false")},
    {"ExtensibleWholeProgramCompilation", NULL, DEFAULT("false")},
    {"GenerateLineInfo", NULL, DEFAULT("false")},
    {"Include", NULL, DEFAULT("")},
    {"Defines", NULL, DEFAULT("")},
    {"AdditionalCompilerOptions", NULL, DEFAULT("")},
};

static void define_tools(struct evaluator *evaluator, int version)
{
    struct evaluation *result = evaluator->result;
    const bool recent = !version || version >= FIRST_NEARER_TO_11_8;
    const bool is_debug = text_equal_caseless(result->configuration, "Debug");
    struct metadata_list *compile = &obtain_type(evaluator, "CudaCompile")->definition;
    const struct value *earlier = metadata_get(compile, "CodeGeneration");
    if (earlier && earlier->origin)
        result->overwritten_code_generation = earlier;
    for (size_t i = 0; i < COUNT_OF(compile_defaults); i++)
        if (recent || compile_defaults[i].old)
            set_metadata(evaluator, compile, compile_defaults[i].name,
                         recent ? compile_defaults[i].recent : compile_defaults[i].old);
    const char *code = default_code_generation(version);
    set_metadata(evaluator, compile, "CodeGeneration",
                 value_make(evaluator->arena, *code ? PIECE_DEFAULT : PIECE_OPAQUE, *code ? code : "$(?)"));
    set_metadata(evaluator, compile, "GPUDebugInfo", default_value(evaluator, is_debug ? "true" : "false"));
    set_metadata(evaluator, compile, "HostDebugInfo", default_value(evaluator, is_debug ? "true" : "false"));
    set_metadata(evaluator, compile, "CompileOut", expand_model(evaluator, "$(IntDir)%(Filename)%(Extension).obj"));
    append_metadata(evaluator, "ClCompile", "AdditionalIncludeDirectories",
                    evaluation_property(result, "CudaToolkitIncludeDir"));
    append_metadata(evaluator, "Link", "AdditionalLibraryDirectories",
                    evaluation_property(result, "CudaToolkitLibDir"));
    if (recent) {
        append_metadata(evaluator, "Link", "AdditionalDependencies",
                        default_value(evaluator, "cudart.lib;cudadevrt.lib"));
        set_metadata(evaluator, &obtain_type(evaluator, "CudaLink")->definition, "PerformDeviceLink",
                     default_value(evaluator, "true"));
    } else {
        set_metadata(evaluator, compile, "Runtime", default_value(evaluator, is_debug ? "MDd" : "MD"));
    }
}

static const struct value *nonempty_property(const struct evaluator *evaluator, const char *name)
{
    const struct value *value = evaluation_property(evaluator->result, name);
    return value && (value->length || value->piece_count) ? value : NULL;
}

/* With its last slash. Where the toolkit is not installed the project does not load, so there is no folder to give. */
static const struct value *toolkit_folder(struct evaluator *evaluator, int version)
{
    struct arena *arena = evaluator->arena;
    const struct evaluation *result = evaluator->result;
    const struct value *chosen = result->toolkit_folder_override;
    if (value_is_empty(chosen) == TRUTH_YES)
        chosen = result->custom_toolkit_folder;
    const char *folder = NULL;
    if (value_is_empty(chosen) != TRUTH_YES)
        folder = chosen->unknown ? NULL : chosen->text;
    else if (machine_toolkit(evaluator->host->machine, version))
        folder = msbuild_escape(arena, machine_toolkit_path(arena, evaluator->host->machine, version));
    if (!folder)
        return value_make(arena, PIECE_OPAQUE, "$(CudaToolkitDir)");
    return value_make(arena, PIECE_DEFAULT, *path_name(folder) ? text_joined(arena, folder, "\\") : folder);
}

void import_cuda_props(struct evaluator *evaluator, int version)
{
    struct arena *arena = evaluator->arena;
    struct evaluation *result = evaluator->result;
    if (!map_add(arena, &evaluator->imported, "CUDA.props"))
        return;
    result->custom_toolkit_folder = nonempty_property(evaluator, "CudaToolkitCustomDir");
    result->toolkit_folder_override = nonempty_property(evaluator, "CudaToolkitDir");
    set_property(evaluator, "CudaToolkitDir", toolkit_folder(evaluator, version));
    set_property(evaluator, "CudaToolkitVersion",
                 version ? value_make(arena, PIECE_DEFAULT, text_joined(arena, "v", version_text(arena, version)))
                         : value_make(arena, PIECE_OPAQUE, "$(?)"));
    const bool is_x64 = text_equal_caseless(result->platform, "x64");
    default_expression(evaluator, "CudaToolkitIncludeDir", "$(CudaToolkitDir)include");
    default_expression(evaluator, "CudaToolkitBinDir", "$(CudaToolkitDir)bin");
    default_expression(evaluator, "CudaToolkitLibDir",
                       is_x64 ? "$(CudaToolkitDir)lib\\x64" : "$(CudaToolkitDir)lib\\Win32");
    default_expression(evaluator, "CudaToolkitNvccPath", "$(CudaToolkitBinDir)\\nvcc.exe");
    default_expression(evaluator, "CudaIntDir", "$(IntDir)");
    default_expression(evaluator, "CudaIntDirFullPath", "$(ProjectDir)$(IntDir)");
    ARRAY_PUSH(arena, &evaluator->definitions,
               (struct deferred){.define = define_tools, .version = version, .certain = evaluator->certain});
}
