#include "model/formats/vcxproj/host_flags.h"

#include <string.h>

static const char runtimes[] = "/MT /MTd /MD /MDd";

struct host_flag host_runtime(const struct build *build)
{
    static const char *const flags[][2] = {{"MultiThreaded", "/MT"},
                                           {"MultiThreadedDebug", "/MTd"},
                                           {"MultiThreadedDLL", "/MD"},
                                           {"MultiThreadedDebugDLL", "/MDd"}};
    const struct value *library = evaluation_definition(build->msbuild, "ClCompile", "RuntimeLibrary");
    const struct value *options = evaluation_definition(build->msbuild, "ClCompile", "AdditionalOptions");
    const char *name = value_text(build->project->arena, library);
    /* An option overrides the setting, and an unread sheet may. */
    const bool overridden =
        options && (options->unknown || strstr(options->text, "/MT") || strstr(options->text, "/MD") ||
                    strstr(options->text, "-MT") || strstr(options->text, "-MD"));
    for (size_t i = 0; !overridden && i < COUNT_OF(flags); i++)
        if (text_equal_caseless(name, flags[i][0]) && (library->origin || !build->msbuild->lacks_sheet))
            return (struct host_flag){
                .flag = flags[i][1], .place = value_origin(library), .is_written = library->origin != NULL};
    return (struct host_flag){0};
}

static void find_flag(struct arena *arena, const struct value *value, struct range range, const char *flags,
                      struct host_flag *found)
{
    static const char separators[] = " \t\r\n,;\"";
    for (size_t at = range.start; at < range.end;) {
        const char *text = value->text + at;
        size_t length = strcspn(text, separators);
        length = at + length > range.end ? range.end - at : length;
        if (length > 1 && (*text == '/' || *text == '-')) {
            char *flag = text_slice(arena, text, length);
            *flag = '/';
            const struct range word = {at, at + length};
            if (option_is(&(struct nvcc_option){.name = flag}, flags))
                *found = (struct host_flag){flag, value_place(value, word), true, value, word};
        }
        at += length + 1;
    }
}

struct host_flag passed_host_flag(const struct build *build, const struct compilation *compilation, const char *flags)
{
    struct arena *arena = build->project->arena;
    struct host_flag found = {0};
    const struct command_line *line = &compilation->options;
    for (size_t i = 0; i < line->options.count; i++)
        if (line->options.items[i].value && option_is(&line->options.items[i], "-Xcompiler --compiler-options"))
            find_flag(arena, line->value, line->options.items[i].value_range, flags, &found);
    const struct value *more = compilation_setting(build, compilation, "AdditionalCompilerOptions");
    if (more)
        find_flag(arena, more, (struct range){0, more->length}, flags, &found);
    return found;
}

struct host_flag kernel_runtime(const struct build *build, const struct compilation *compilation)
{
    struct arena *arena = build->project->arena;
    const struct host_flag passed = passed_host_flag(build, compilation, runtimes);
    const struct value *setting = compilation_setting(build, compilation, "Runtime");
    const char *name = value_text(arena, setting);
    if (passed.flag || !text_in_words(name, "MT MTd MD MDd"))
        return passed;
    const char *flag = text_joined(arena, to_lower(name[1]) == 't' ? "/MT" : "/MD", name[2] ? "d" : "");
    return (struct host_flag){.flag = flag, .place = value_origin(setting), .is_written = setting->origin != NULL};
}

bool makes_objects(const struct build *build, const struct compilation *compilation)
{
    return !compilation->single_target &&
           text_equal_caseless(
               value_text(build->project->arena, compilation_setting(build, compilation, "NvccCompilation")),
               "compile");
}

const struct item *source_with_host_runtime(const struct build *build)
{
    const struct item_type *sources = evaluation_type(build->msbuild, "ClCompile");
    const struct item *found = NULL;
    for (size_t i = 0; sources && i < sources->items.count && (!found || text_ends_caseless(found->include, ".c"));
         i++) {
        const struct item *item = &sources->items.items[i];
        if (item->include && item_is_built(item) == TRUTH_YES && !metadata_get(&item->metadata, "RuntimeLibrary"))
            found = item;
    }
    return found;
}

bool has_inheriting_kernel(const struct build *build)
{
    for (size_t i = 0; i < build->compilations.count; i++) {
        const struct compilation *compilation = &build->compilations.items[i];
        const char *runtime = value_text(build->project->arena, compilation_setting(build, compilation, "Runtime"));
        if (makes_objects(build, compilation) && text_equal_caseless(runtime, "InheritFromHost") &&
            !kernel_runtime(build, compilation).flag)
            return true;
    }
    return false;
}

const char *objects_runtime(const struct build *build)
{
    if (source_with_host_runtime(build) || has_inheriting_kernel(build))
        return host_runtime(build).flag;
    for (size_t i = 0; i < build->compilations.count; i++) {
        if (!makes_objects(build, &build->compilations.items[i]))
            continue;
        const struct host_flag kernel = kernel_runtime(build, &build->compilations.items[i]);
        return kernel.is_written && !kernel.value ? kernel.flag : NULL;
    }
    return NULL;
}

const struct nvcc_option *relocatable_option(const struct compilation *compilation)
{
    const struct nvcc_option *option =
        command_line_find(&compilation->options, "-rdc --relocatable-device-code -dc --device-c");
    return option && (!option->value || text_equal_caseless(option->value, "true")) ? option : NULL;
}

static bool sets(const struct build *build, const struct compilation *compilation, const char *name)
{
    return value_is_true(compilation_setting(build, compilation, name)) == TRUTH_YES;
}

const struct compilation *relocatable_compilation(const struct build *build)
{
    for (size_t i = 0; i < build->compilations.count; i++) {
        const struct compilation *compilation = &build->compilations.items[i];
        if ((relocatable_option(compilation) || sets(build, compilation, "GenerateRelocatableDeviceCode")) &&
            makes_objects(build, compilation))
            return compilation;
    }
    return NULL;
}

/* A target of the project's own, which is not evaluated, may run it. */
static bool mentions_device_link(const struct source *source)
{
    return strstr(source->text, "-dlink") || strstr(source->text, "--device-link");
}

enum truth links_device_code(const struct build *build)
{
    enum truth has_items = TRUTH_NO;
    for (size_t i = 0; i < build->compilations.count; i++) {
        const struct compilation *compilation = &build->compilations.items[i];
        if (compilation->is_command)
            return TRUTH_UNKNOWN;
        has_items = truth_or(has_items,
                             value_is_true(compilation_setting(build, compilation, "GenerateRelocatableDeviceCode")));
        has_items = truth_or(
            has_items, value_is_true(compilation_setting(build, compilation, "ExtensibleWholeProgramCompilation")));
    }
    const struct value *performs = evaluation_definition(build->msbuild, "CudaLink", "PerformDeviceLink");
    const enum truth links = truth_and(has_items, performs ? value_is_true(performs) : TRUTH_UNKNOWN);
    return links == TRUTH_NO && relocatable_compilation(build) && mentions_device_link(build->project->source)
               ? TRUTH_UNKNOWN
               : links;
}
