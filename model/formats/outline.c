#include "model/formats/outline.h"

#include "base/version.h"
#include "model/formats/cmake/cmake_format.h"
#include "model/project/format.h"

#include <string.h>

static struct build_outline outline_one_build(struct arena *arena, const struct build *build)
{
    struct build_outline outline = {.name = text_copy(arena, build->name)};
    outline.is_impossible = !build_is_possible(build);
    outline.compiles_cuda = build->uses_cuda || build->compilations.count;
    return outline;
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

static void add_unknown_versions(struct arena *arena, struct outline *outline, const struct build *build)
{
    if (build->uses_cuda && !build->toolkit && !build->plan.toolkit)
        strings_keep_once(arena, &outline->unknown_values, "the CUDA version");
    for (size_t i = 0; i < build->compilations.count; i++) {
        const struct compilation *compilation = &build->compilations.items[i];
        const struct value *pairs = compilation->code_generation;
        const struct cmake_unit *unit = compilation->cmake;
        if (unit && (cmake_is_open(unit->architectures) || cmake_is_open(unit->options.value)))
            strings_keep_once(arena, &outline->unknown_values,
                              cmake_is_open(unit->architectures) || !compilation->targets.count
                                  ? "the GPU architectures"
                                  : "some of nvcc's options");
        if (!build->cmake && compilation->targets.incomplete &&
            ((pairs && pairs->origin && pairs->unknown) ||
             (compilation->options.value && compilation->options.value->unknown)))
            strings_keep_once(arena, &outline->unknown_values, "the GPU architectures");
    }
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
    }
    for (size_t i = 1; outline.planned_toolkit && i < project->documents.count; i++)
        ARRAY_PUSH(arena, &outline.sheets, text_copy(arena, project->documents.items[i]->source->path));
    add_architectures(arena, &outline, project);
    outline.is_from_cmake = project->generator && text_equal(project->generator, "CMake");
    if (project->builds.count)
        add_unknown_versions(arena, &outline, typical_build(project));
    else if (project->format == &cmake_format && !project->problem.message)
        strings_keep_once(arena, &outline.unknown_values, "the -D option with which CMake would use CUDA");
    if (project->format->add_to_outline)
        project->format->add_to_outline(arena, out, &outline, project, needs != NULL);
    if (project->context->goal.is_fixing)
        outline.versions = versions_of(arena, project);
    return outline;
}
