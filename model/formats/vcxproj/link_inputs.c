#include "model/formats/vcxproj/link_inputs.h"

#include "base/path.h"
#include "facts/dependencies.h"

static const char *unquoted_slice(struct arena *arena, const struct value *list, struct range range)
{
    const char *text = value_slice(arena, list, range);
    return strchr(text, '"') ? text_replace(arena, text, "\"", "") : text;
}

static void add_folders(const struct build *build, struct link_entries *folders, const struct value *list)
{
    struct arena *arena = build->project->arena;
    const struct ranges entries = list && list->origin ? value_entries(arena, list) : (struct ranges){0};
    for (size_t i = 0; i < entries.count; i++) {
        struct link_entry folder = {list, entries.items[i], unquoted_slice(arena, list, entries.items[i]), NULL};
        if (value_range_known(list, folder.range))
            folder.found = find_from_project(build, folder.text, OS_FOLDER);
        ARRAY_PUSH(arena, folders, folder);
    }
}

static const char *find_library(const struct build *build, const struct link_entries *folders, const char *name)
{
    const char *found = find_from_project(build, name, OS_FILE);
    for (size_t i = 0; !found && i < folders->count; i++)
        if (folders->items[i].found)
            found = find_from_project(build, path_join(build->project->arena, folders->items[i].found, name), OS_FILE);
    return found;
}

/* These are most of all entries. The length of the run that the text starts with, or 0. */
static size_t usual_length(const char *text)
{
    static const char *const runs[] = {"cudart_static.lib", "cudart.lib", "cudadevrt.lib",
                                       ("kernel32.lib;user32.lib;gdi32.lib;winspool.lib;comdlg32.lib;advapi32.lib;"
                                        "shell32.lib;ole32.lib;oleaut32.lib;uuid.lib;odbc32.lib;odbccp32.lib")};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const size_t length = *text == *runs[i] && text_starts(text, runs[i]) ? strlen(runs[i]) : 0;
        if (length && (!text[length] || text[length] == ';'))
            return length;
    }
    return 0;
}

struct ranges chosen_libraries(struct arena *arena, const struct value *list)
{
    struct ranges entries = {0};
    for (size_t start = 0; list && list->origin && start < list->length;) {
        start += usual_length(list->text + start);
        const size_t end = start + strcspn(list->text + start, ";");
        const struct range entry = value_trimmed(list, (struct range){start, end});
        if (entry.start < entry.end)
            ARRAY_PUSH(arena, &entries, entry);
        start = end + 1;
    }
    return entries;
}

static bool links(const struct build *build)
{
    const struct value *type = evaluation_property(build->msbuild, "ConfigurationType");
    return text_in_words(value_text(build->project->arena, type), "Application DynamicLibrary");
}

static struct link_inputs find_inputs(const struct build *build)
{
    struct arena *arena = build->project->arena;
    struct link_inputs inputs = {0};
    if (!links(build))
        return inputs;
    add_folders(build, &inputs.folders, evaluation_definition(build->msbuild, "Link", "AdditionalLibraryDirectories"));
    add_folders(build, &inputs.folders, evaluation_property(build->msbuild, "LibraryPath"));
    const struct value *list = build->link_inputs;
    const struct ranges entries = chosen_libraries(arena, list);
    for (size_t i = 0; i < entries.count; i++) {
        const struct range range = entries.items[i];
        if (library_comes_with_tools(list->text + range.start))
            continue;
        struct link_entry library = {list, range, unquoted_slice(arena, list, range), NULL};
        if (!text_ends_caseless(library.text, ".lib") || library_comes_with_tools(path_name(library.text)))
            continue;
        if (value_range_known(list, range))
            library.found = find_library(build, &inputs.folders, library.text);
        ARRAY_PUSH(arena, &inputs.libraries, library);
    }
    return inputs;
}

struct link_inputs read_link_inputs(const struct build *build)
{
    const struct project *project = build->project;
    struct link_inputs *known = map_get(&project->memory->link_inputs, build->name);
    if (!known) {
        known = NEW(project->arena, struct link_inputs);
        *known = find_inputs(build);
        map_put(project->arena, &project->memory->link_inputs, build->name, known);
    }
    return *known;
}

void add_link_products(struct arena *arena, struct strings *products, const struct build *build)
{
    struct arena *scratch = build->project->arena;
    const struct evaluation *evaluation = build->msbuild;
    if (text_equal_caseless(value_text(scratch, evaluation_property(evaluation, "ConfigurationType")), "Application"))
        return;
    const char *home = path_parent(scratch, build->project->file.path);
    const char *name = value_text(scratch, evaluation_property(evaluation, "TargetName"));
    const char *own =
        value_text(scratch, build->is_static_library ? evaluation_definition(evaluation, "Lib", "OutputFile")
                                                     : evaluation_definition(evaluation, "Link", "ImportLibrary"));
    strings_keep_once(arena, products, text_joined(scratch, name, ".lib"));
    strings_keep_once(arena, products, path_name(own));
    strings_keep_once(arena, products,
                      *own ? path_parent(scratch, path_join(scratch, home, own))
                           : path_join(scratch, home, value_text(scratch, evaluation_property(evaluation, "OutDir"))));
}
