/* Lists the source files of a .vcxproj, with the settings that nvcc and cl get for them. */
#include "base/path.h"
#include "model/formats/vcxproj/vcxproj_format.h"

static const char *item_file(const struct build *build, const struct item *item)
{
    return item->include ? find_from_project(build, item->include, OS_FILE) : NULL;
}

/* `usual` is the extension of one of the items that are listed in the folder. */
static bool holds_sources(const struct project *project, const char *written, const char *usual)
{
    const char *folder = path_join(project->arena, path_parent(project->arena, project->file.path), written);
    const struct os_entries *entries = files_list(project->context->files, project->arena, folder);
    for (size_t i = 0; entries && i < entries->count; i++) {
        const char *extension = strrchr(entries->items[i].name, '.');
        if (extension && (text_equal_caseless(extension, usual) ||
                          (to_lower(extension[1]) == 'c' && text_in_words(extension, ".cu .cpp .c .cc .cxx"))))
            return true;
    }
    return false;
}

/* Where a project came without its sources, a look into each of their folders saves thousands of look-ups. */
static bool has_sources(const struct build *build, const struct item_type *type)
{
    struct arena *arena = build->project->arena;
    struct map folders = {0};
    const char *previous = NULL;
    size_t previous_length = 0;
    for (size_t i = 0; type && i < type->items.count; i++) {
        const char *written = type->items.items[i].include;
        const size_t length = written ? (size_t)(path_name(written) - written) : 0;
        if (!written || (previous && length == previous_length && memcmp(written, previous, length) == 0))
            continue;
        previous = written;
        previous_length = length;
        const char *folder = length ? text_slice(arena, written, length) : ".";
        if (map_add(arena, &folders, folder) && holds_sources(build->project, folder, path_extension(written)))
            return true;
    }
    return false;
}

static void add_source(struct arena *arena, struct source_set *set, const char *path, const struct item *item)
{
    if (!path)
        return;
    ARRAY_PUSH(arena, &set->paths, path);
    ARRAY_PUSH(arena, &set->items, item);
}

static void add_project_settings(struct arena *arena, struct source_set *set, const struct build *build)
{
    set->is_incomplete = build->msbuild->lacks_sheet;
    ARRAY_PUSH(arena, &set->system_folders, evaluation_property(build->msbuild, "IncludePath"));
    ARRAY_PUSH(arena, &set->system_folders, evaluation_property(build->msbuild, "ExternalIncludePath"));
}

static bool inherits(const struct build *build, const struct compilation *compilation, const char *name)
{
    return !text_equal_caseless(value_text(build->project->arena, compilation_setting(build, compilation, name)),
                                "false");
}

static void add_kernel_settings(struct arena *arena, struct source_set *set, const struct build *build)
{
    const struct compilation *compilation = set->compilation;
    set->options = compilation->options;
    add_project_settings(arena, set, build);
    if (compilation->is_command)
        return;
    ARRAY_PUSH(arena, &set->folders, compilation_setting(build, compilation, "Include"));
    ARRAY_PUSH(arena, &set->defines, compilation_setting(build, compilation, "Defines"));
    if (inherits(build, compilation, "UseHostInclude"))
        ARRAY_PUSH(arena, &set->folders,
                   evaluation_definition(build->msbuild, "ClCompile", "AdditionalIncludeDirectories"));
    if (inherits(build, compilation, "UseHostDefines"))
        ARRAY_PUSH(arena, &set->defines, build->host_defines);
}

static void add_kernel_sets(struct arena *arena, struct source_sets *sets, const struct build *build)
{
    const bool has_items = has_sources(build, evaluation_type(build->msbuild, "CudaCompile"));
    for (size_t i = 0; i < build->compilations.count; i++) {
        const struct compilation *compilation = &build->compilations.items[i];
        struct source_set set = {.compilation = compilation};
        for (size_t j = 0; has_items && j < compilation->items.count; j++)
            add_source(arena, &set, item_file(build, compilation->items.items[j]), compilation->items.items[j]);
        for (size_t j = 0; compilation->is_command && j < compilation->options.options.count; j++) {
            const char *word = compilation->options.options.items[j].name;
            if (text_ends_caseless(word, ".cu"))
                add_source(arena, &set, find_from_project(build, word, OS_FILE), NULL);
        }
        if (set.paths.count) {
            add_kernel_settings(arena, &set, build);
            ARRAY_PUSH(arena, sets, set);
        }
    }
}

static bool has_own_settings(const struct item *item)
{
    for (size_t i = 0; i < item->metadata.count; i++)
        if (text_in_words(item->metadata.items[i].name,
                          "AdditionalIncludeDirectories PreprocessorDefinitions AdditionalOptions "
                          "ForcedIncludeFiles LanguageStandard UseStandardPreprocessor"))
            return true;
    return false;
}

static struct source_set host_set(struct arena *arena, const struct build *build, const struct item *item)
{
    const struct value *options = item_metadata(item, "AdditionalOptions");
    struct source_set set = {.forced_headers = item_metadata(item, "ForcedIncludeFiles")};
    set.options = command_line_parse(arena, options, (struct range){0, options ? options->length : 0});
    ARRAY_PUSH(arena, &set.folders, item_metadata(item, "AdditionalIncludeDirectories"));
    ARRAY_PUSH(arena, &set.defines, item_metadata(item, "PreprocessorDefinitions"));
    add_project_settings(arena, &set, build);
    return set;
}

static void add_host_sets(struct arena *arena, struct source_sets *sets, const struct build *build)
{
    const struct item_type *type = evaluation_type(build->msbuild, "ClCompile");
    if (!has_sources(build, type))
        return;
    size_t shared = SIZE_MAX;
    for (size_t i = 0; i < type->items.count; i++) {
        const struct item *item = &type->items.items[i];
        const char *path = item_is_built(item) == TRUTH_YES ? item_file(build, item) : NULL;
        if (!path)
            continue;
        const bool own = has_own_settings(item);
        const size_t index = own || shared == SIZE_MAX ? sets->count : shared;
        if (index == sets->count)
            ARRAY_PUSH(arena, sets, host_set(arena, build, item));
        shared = own ? shared : index;
        add_source(arena, &sets->items[index], path, item);
    }
}

struct source_sets list_msbuild_sources(const struct build *build)
{
    struct source_sets sets = {0};
    add_kernel_sets(build->project->arena, &sets, build);
    add_host_sets(build->project->arena, &sets, build);
    return sets;
}
