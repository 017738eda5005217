#include "model/solver/portable.h"

#include "base/path.h"
#include "model/solver/architectures.h"
#include "model/solver/plan.h"
#include "model/solver/source_limits.h"

#include <string.h>

const struct xml_element *plain_code_generation(const struct compilation *compilation)
{
    const struct value *value = compilation->code_generation;
    const struct xml_element *element = value && value->origin && !value->unknown ? value->origin->element : NULL;
    for (size_t i = 0; element && i < compilation->targets.count; i++)
        if (compilation->targets.items[i].form != TARGET_PAIR || compilation->targets.items[i].is_malformed)
            return NULL;
    return element && value->origin == &element->content && !strchr(element->content.text, '$') ? element : NULL;
}

static bool takes_compilation(const struct build *build, const struct compilation *compilation,
                              const struct toolkit_facts *toolkit)
{
    for (size_t i = 0; i < compilation->options.options.count; i++) {
        const struct option_facts *option = option_facts("nvcc", compilation->options.options.items[i].name);
        if (option && !*option->value && toolkit->version >= option->rejected)
            return false;
    }
    if (toolkit->version > build->toolkit && plain_code_generation(compilation))
        return true;
    for (size_t i = 0; i < compilation->targets.count; i++)
        if (!compilation->targets.items[i].is_default && !code_target_is_sound(toolkit, &compilation->targets.items[i]))
            return false;
    return true;
}

static bool has_libraries(const struct build *build, int toolkit)
{
    struct arena *arena = build->project->arena;
    const struct strings names = text_split(arena, value_text(arena, build->link_inputs), ";");
    for (size_t i = 0; i < names.count; i++) {
        const struct library_facts *library = library_facts(path_name(names.items[i]));
        if (library && !library->separate && toolkit > library->last)
            return false;
    }
    return true;
}

static bool is_supported(const struct project *project, const struct toolkit_facts *toolkit)
{
    for (const struct build *build = project->builds.items; build < project->builds.items + project->builds.count;
         build++) {
        if (!build->uses_cuda || !build_is_possible(build))
            continue;
        if ((build->is_32_bit && !toolkit->win32 && !project->has_64_bit) || !has_libraries(build, toolkit->version))
            return false;
        if (build->toolset &&
            judge_build(build, toolkit->version, build->toolset, build_msc(build, build->toolset)).accepted == TRUTH_NO)
            return false;
        for (size_t i = 0; i < build->compilations.count; i++)
            if (!takes_compilation(build, &build->compilations.items[i], toolkit))
                return false;
    }
    return true;
}

struct toolkit_list supported_toolkits(const struct build *build)
{
    struct toolkit_list toolkits = {0};
    size_t row = 0;
    ARRAY_PUSH(build->project->arena, &toolkits, build->toolkit);
    while (toolkit_row(row))
        row++;
    while (row-- > 0)
        if (toolkit_row(row)->version != build->toolkit && is_supported(build->project, toolkit_row(row)) &&
            code_survives(build->project, build->toolkit, toolkit_row(row)->version))
            ARRAY_PUSH(build->project->arena, &toolkits, toolkit_row(row)->version);
    return toolkits;
}
