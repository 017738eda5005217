#include "model/project/build_versions.h"

static void add_code(struct arena *arena, struct build_versions *versions, struct architecture name, bool is_ptx)
{
    for (size_t i = 0; i < versions->code.count; i++) {
        const struct architecture *other = &versions->code.items[i];
        if (other->number == name.number && other->suffix == name.suffix && other->is_virtual == is_ptx)
            return;
    }
    ARRAY_PUSH(arena, &versions->code,
               (struct architecture){.number = name.number, .suffix = name.suffix, .is_virtual = is_ptx});
}

static void add_target(struct arena *arena, struct build_versions *versions, const struct compilation *compilation,
                       const struct code_target *target)
{
    const bool has_ptx = compilation->single_target ? !compilation->makes_cubin : target->has_ptx;
    const bool has_native_code = compilation->single_target ? compilation->makes_cubin : target->has_native_code;
    if (has_ptx && target->names.count)
        add_code(arena, versions, target->names.items[0], true);
    for (size_t i = 0; has_native_code && i < target->names.count; i++)
        if (!target->names.items[i].is_virtual)
            add_code(arena, versions, target->names.items[i], false);
}

/* False when its architectures are not all known. */
static bool add_compilation(struct arena *arena, struct build_versions *versions, const struct compilation *compilation)
{
    versions->embeds_code |= !compilation->single_target;
    for (size_t i = 0; i < compilation->targets.count; i++)
        add_target(arena, versions, compilation, &compilation->targets.items[i]);
    if (compilation->targets.count && !compilation->adds_default)
        return !compilation->targets.incomplete;
    const struct toolkit_facts *toolkit = versions->toolkit ? toolkit_facts(versions->toolkit) : NULL;
    if (!toolkit || !toolkit->default_architecture || compilation->targets.incomplete)
        return false;
    struct architecture name = {.number = toolkit->default_architecture};
    add_target(arena, versions, compilation,
               &(struct code_target){.names = {.items = &name, .count = 1}, .has_native_code = true, .has_ptx = true});
    return true;
}

struct project_versions versions_of(struct arena *arena, const struct project *project)
{
    struct project_versions all = {0};
    for (size_t i = 0; i < project->builds.count; i++) {
        const struct build *build = &project->builds.items[i];
        struct build_versions versions = {.name = build->name,
                                          .toolkit = build->toolkit ? build->toolkit : build->plan.toolkit,
                                          .toolset = build->toolset,
                                          .is_possible = build_is_possible(build)};
        bool is_known = true;
        for (size_t j = 0; j < build->compilations.count; j++)
            is_known &= add_compilation(project->arena, &versions, &build->compilations.items[j]);
        if (!is_known)
            versions.code.count = 0;
        ARRAY_PUSH(project->arena, &all, versions);
    }
    return versions_copy(arena, &all);
}

struct project_versions versions_copy(struct arena *arena, const struct project_versions *versions)
{
    struct project_versions copy = {0};
    for (size_t i = 0; i < versions->count; i++) {
        const struct build_versions *original = &versions->items[i];
        struct build_versions build = *original;
        build.name = text_copy(arena, build.name);
        build.toolset = build.toolset ? text_copy(arena, build.toolset) : NULL;
        memset(&build.code, 0, sizeof build.code);
        for (size_t j = 0; j < original->code.count; j++)
            ARRAY_PUSH(arena, &build.code, original->code.items[j]);
        ARRAY_PUSH(arena, &copy, build);
    }
    return copy;
}

enum coverage versions_coverage(const struct build_versions *versions, int capability)
{
    enum coverage best = versions->code.count ? COVERAGE_NONE : COVERAGE_UNKNOWN;
    for (struct architecture *name = versions->code.items; name && name < versions->code.items + versions->code.count;
         name++) {
        const struct code_target target = {
            .names = {.items = name, .count = 1}, .has_native_code = true, .has_ptx = name->is_virtual};
        enum coverage coverage = code_target_runs_as_ptx(&target, capability) ? COVERAGE_PTX : COVERAGE_NONE;
        if (code_target_runs_natively(&target, capability))
            coverage = name->number == capability ? COVERAGE_EXACT : COVERAGE_NATIVE;
        best = coverage > best ? coverage : best;
    }
    return best;
}
