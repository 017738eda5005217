/* What only a .vcxproj says of itself: what it makes, links and refers to. */
#include "base/path.h"
#include "model/formats/vcxproj/host_flags.h"
#include "model/formats/vcxproj/link_inputs.h"
#include "model/formats/vcxproj/portable_edits.h"
#include "model/formats/vcxproj/vcxproj_format.h"
#include "model/project/toolkit_mentions.h"
#include "model/project/tree.h"

#include <string.h>

static enum output_kind output_kind(const struct build *build)
{
    const char *type = value_text(build->project->arena, evaluation_property(build->msbuild, "ConfigurationType"));
    if (text_equal_caseless(type, "StaticLibrary"))
        return OUTPUT_STATIC_LIBRARY;
    if (text_equal_caseless(type, "DynamicLibrary"))
        return OUTPUT_DYNAMIC_LIBRARY;
    return text_equal_caseless(type, "Application") ? OUTPUT_PROGRAM : OUTPUT_OTHER;
}

static void add_references(struct arena *arena, struct findings *out, struct outline *outline,
                           const struct build *build)
{
    const struct item_type *references = evaluation_type(build->msbuild, "ProjectReference");
    for (size_t i = 0; references && i < references->items.count; i++) {
        const struct item *item = &references->items.items[i];
        const char *path = item->certain ? item_path(out->arena, build->msbuild, item) : NULL;
        path = path ? files_find(build->project->context->files, out->arena, path, NULL) : NULL;
        if (!path)
            continue;
        const bool is_linked =
            !text_equal_caseless(value_text(out->arena, item_metadata(item, "LinkLibraryDependencies")), "false");
        const bool is_conditional =
            xml_attribute(item->element, "Condition") || xml_attribute(item->element->parent, "Condition");
        ARRAY_PUSH(arena, &outline->references,
                   (struct reference){text_copy(arena, path), location_copy(arena, locate(out, item_place(item))),
                                      is_linked, is_conditional});
    }
}

static void add_sheet(struct arena *arena, struct outline *outline, const struct build *build, struct span place)
{
    if (place.source && place.source != build->project->source)
        strings_keep_once(arena, &outline->version_sheets, place.source->path);
}

static void add_links(struct arena *arena, struct outline *outline, const struct build *build)
{
    struct arena *scratch = build->project->arena;
    const char *name = value_text(scratch, evaluation_property(build->msbuild, "TargetName"));
    if (output_kind(build) != OUTPUT_PROGRAM)
        strings_keep_once(arena, &outline->outputs, text_joined(scratch, name, ".lib"));
    const struct value *inputs = evaluation_definition(build->msbuild, "Link", "AdditionalDependencies");
    const struct ranges entries = value_entries(scratch, inputs);
    for (size_t i = 0; i < entries.count; i++)
        strings_keep_once(arena, &outline->inputs, path_name(value_slice(scratch, inputs, entries.items[i])));
    if (build->props)
        add_sheet(arena, outline, build, value_place(build->props->written, build->props->version_range));
    add_sheet(arena, outline, build, value_origin(evaluation_property(build->msbuild, "PlatformToolset")));
    if (build->project->documents.count == 1)
        return;
    for (size_t i = 0; i < build->compilations.count; i++) {
        const struct code_targets *targets = &build->compilations.items[i].targets;
        for (const struct code_target *target = targets->items; target && target < targets->items + targets->count;
             target++)
            if (!target->is_default)
                add_sheet(arena, outline, build, value_place(target->value, target->range));
    }
    for (size_t i = 0; build->path_toolkit && i < build->settings.count; i++) {
        const struct toolkit_mentions mentions = find_toolkit_mentions(scratch, build->settings.items[i].value);
        for (size_t j = 0; j < mentions.count; j++)
            if (mentions.items[j].form != MENTION_DEFAULT_VARIABLE)
                add_sheet(arena, outline, build, piece_place(mentions.items[j].piece));
    }
}

/* For the speed of `check`, one configuration stands for all: the last, which is usually Release|x64. */
static void add_libraries(struct arena *arena, struct outline *outline, const struct build *build)
{
    add_link_products(arena, &outline->products, build);
    const struct project *project = build->project;
    const bool is_last = build == &project->builds.items[project->builds.count - 1];
    if (!is_last && (!project->context->goal.is_fixing || build->is_32_bit))
        return;
    const struct link_entries libraries = read_link_inputs(build).libraries;
    for (size_t i = 0; i < libraries.count; i++)
        if (!libraries.items[i].found && !strpbrk(libraries.items[i].text, "*?"))
            strings_keep_once(arena, &outline->unseen_libraries, path_name(libraries.items[i].text));
}

static void describe_output(struct arena *arena, struct build_outline *outline, const struct build *build)
{
    const char *runtime = objects_runtime(build);
    outline->output = output_kind(build);
    outline->runtime = runtime ? text_copy(arena, runtime) : NULL;
    outline->has_relocatable_code = relocatable_compilation(build) != NULL;
    outline->links_device_code = links_device_code(build);
}

void outline_msbuild_project(struct arena *arena, struct findings *out, struct outline *outline,
                             const struct project *project, bool for_groups)
{
    for (size_t i = 0; i < project->builds.count; i++) {
        const struct build *build = &project->builds.items[i];
        describe_output(arena, &outline->builds.items[i], build);
        outline->is_portable |= build->props && portable_property(build);
        if (i == 0)
            add_references(arena, out, outline, build);
        add_libraries(arena, outline, build);
        if (for_groups)
            add_links(arena, outline, build);
    }
    outline_msbuild_unknowns(arena, outline, project);
}
