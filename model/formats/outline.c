#include "model/formats/outline.h"

#include "base/path.h"
#include "model/formats/unknowns.h"
#include "model/formats/vcxproj/host_flags.h"
#include "model/formats/vcxproj/link_inputs.h"
#include "model/formats/vcxproj/portable_edits.h"
#include "model/formats/vcxproj/vcxproj_format.h"
#include "model/project/toolkit_mentions.h"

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

static struct build_outline outline_one_build(struct arena *arena, const struct build *build)
{
    struct build_outline outline = {.name = text_copy(arena, build->name)};
    outline.is_impossible = !build_is_possible(build);
    outline.compiles_cuda = build->uses_cuda || build->compilations.count;
    if (build->project->format == &vcxproj_format) {
        outline.output = output_kind(build);
        const char *runtime = objects_runtime(build);
        outline.runtime = runtime ? text_copy(arena, runtime) : NULL;
        outline.has_relocatable_code = relocatable_compilation(build) != NULL;
        outline.links_device_code = links_device_code(build);
    }
    return outline;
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

static void add_versions(struct arena *arena, struct outline *outline, const struct build *build)
{
    struct arena *scratch = build->project->arena;
    const struct plan *plan = &build->plan;
    if (build->uses_cuda)
        strings_keep_once(arena, &outline->toolkits, build->toolkit ? version_text(scratch, build->toolkit) : "?");
    else if (build->cmake && plan->toolkit)
        strings_keep_once(arena, &outline->toolkits,
                          version_text(scratch, build->toolkit ? build->toolkit : plan->toolkit));
    strings_keep_once(arena, &outline->toolsets, build->toolset);
    outline->is_portable |= build->props && build->project->format == &vcxproj_format && portable_property(build);
    if (plan->conflict)
        return;
    const bool names_none = build->uses_cuda && !build->toolkit && plan->toolkit;
    outline->awaits_toolkit |= names_none || (plan->toolkit_cause != CAUSE_NONE && plan->toolkit != build->toolkit);
    if (!build->project->context->goal.is_fixing)
        return;
    if (plan->toolkit_cause != CAUSE_NONE)
        strings_keep_once(
            arena, &outline->decisions,
            text_format(scratch, "CUDA %s, %s", version_text(scratch, plan->toolkit), plan->toolkit_reason));
    if (plan->toolset_cause != CAUSE_NONE && plan->toolset_reason)
        strings_keep_once(arena, &outline->decisions,
                          text_format(scratch, "%s%s%s, %s", plan->toolset, plan->msvc ? " with MSVC " : "",
                                      plan->msvc ? plan->msvc : "", plan->toolset_reason));
}

static void add_architectures(struct arena *arena, struct outline *outline, const struct project *project)
{
    enum { ARCHITECTURE_LIMIT = 1000 };
    bool named[ARCHITECTURE_LIMIT] = {false};
    for (size_t i = 0; i < project->builds.count; i++) {
        const struct build *build = &project->builds.items[i];
        for (size_t compilation = 0; compilation < build->compilations.count; compilation++) {
            const struct code_targets *targets = &build->compilations.items[compilation].targets;
            for (const struct code_target *target = targets->items; target && target < targets->items + targets->count;
                 target++)
                if (target->names.count && target->names.items[target->names.count - 1].number < ARCHITECTURE_LIMIT)
                    named[target->names.items[target->names.count - 1].number] = true;
        }
    }
    for (const bool *at = named; (at = memchr(at, true, (size_t)(named + ARCHITECTURE_LIMIT - at))); at++)
        ARRAY_PUSH(arena, &outline->architectures, number_text(arena, (unsigned)(at - named)));
}

struct outline outline_project(struct arena *arena, struct findings *out, const struct project *project,
                               const struct needs *needs)
{
    struct outline outline = {
        .file = project->file, .is_generated = project->generator != NULL, .is_readable = !project->problem.message};
    if (needs) {
        outline.needs = *needs;
        outline.needs.block = outline.needs.block ? text_copy(arena, outline.needs.block) : NULL;
    }
    for (size_t i = 0; i < project->builds.count; i++) {
        const struct build *build = &project->builds.items[i];
        ARRAY_PUSH(arena, &outline.builds, outline_one_build(arena, build));
        add_versions(arena, &outline, build);
        outline.planned_toolkit = outline.planned_toolkit ? outline.planned_toolkit : build->plan.toolkit;
        if (build->project->format == &vcxproj_format && i == 0)
            add_references(arena, out, &outline, build);
        if (build->project->format == &vcxproj_format)
            add_libraries(arena, &outline, build);
        if (build->project->format == &vcxproj_format && needs)
            add_links(arena, &outline, build);
    }
    for (size_t i = 1; outline.planned_toolkit && i < project->documents.count; i++)
        ARRAY_PUSH(arena, &outline.sheets, text_copy(arena, project->documents.items[i]->source->path));
    add_architectures(arena, &outline, project);
    outline.is_from_cmake = project->generator && text_equal(project->generator, "CMake");
    const bool is_fixing = project->context->goal.is_fixing;
    outline_unknowns(arena, &outline, project, is_fixing);
    if (is_fixing)
        outline.versions = versions_of(arena, project);
    return outline;
}
