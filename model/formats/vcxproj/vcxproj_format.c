#include "model/formats/vcxproj/vcxproj_format.h"

#include "base/path.h"
#include "model/findings/text_edits.h"
#include "model/findings/xml_edits.h"
#include "model/formats/vcxproj/cuda_choice.h"
#include "model/formats/vcxproj/import_edits.h"
#include "model/formats/vcxproj/msbuild_edits.h"
#include "model/formats/vcxproj/override_edits.h"
#include "model/project/option_edits.h"

static bool claims(const char *path)
{
    return text_equal_caseless(path_extension(path), ".vcxproj");
}

static const struct value *setting(const struct build *build, const struct compilation *compilation, const char *name)
{
    const struct value *own = compilation->metadata ? metadata_get(compilation->metadata, name) : NULL;
    return own ? own : evaluation_definition(build->msbuild, "CudaCompile", name);
}

static bool toolkit_place(const struct build *build, struct span *place)
{
    const struct cuda_import *import = main_import(build);
    if (import)
        *place = import_place(import);
    return import != NULL;
}

/* Whether a file that is compiled to PTX or a cubin would get the new architecture too, with no way to take it back. */
static bool reaches_single_target(const struct build *build, const struct compilation *compilation)
{
    const bool has_own = compilation->metadata && metadata_get(compilation->metadata, "CodeGeneration");
    for (size_t i = 0; !compilation->is_command && !has_own && i < build->compilations.count; i++) {
        const struct compilation *other = &build->compilations.items[i];
        if (!other->single_target || other->is_command)
            continue;
        /* multiple-architectures-for-ptx gives a file that sets its own output type its own list back. */
        const bool can_opt_out = other->metadata && metadata_get(other->metadata, "NvccCompilation");
        for (size_t target = 0; can_opt_out && target < other->targets.count; target++)
            if (other->targets.items[target].form != TARGET_PAIR)
                return true;
        if (!can_opt_out)
            return true;
    }
    return false;
}

static bool add_to_files(struct edits *edits, const struct build *build, const struct compilation *compilation,
                         const char *pair)
{
    const char *element = text_format(edits->arena, "<CodeGeneration%s>%%(CodeGeneration);%s</CodeGeneration>",
                                      configuration_condition(build), pair);
    for (size_t i = 0; i < compilation->items.count; i++)
        edit_add_child(edits, compilation->items.items[i]->element, element);
    return compilation->items.count > 0;
}

static bool add_architecture(struct edits *edits, const struct build *build, const struct compilation *compilation,
                             int number)
{
    const char *pair = code_generation_pair(edits->arena, number);
    if (reaches_single_target(build, compilation))
        return add_to_files(edits, build, compilation, pair);
    const struct code_target *last = last_written_architecture(compilation);
    if (last && last->form == TARGET_PAIR)
        return edit_insert_after(edits, last->value, last->range, text_format(edits->arena, ";%s", pair));
    if (last || compilation->is_command)
        return edit_add_gencode(edits, build, compilation, '=', number);
    return edit_append(edits, build, "CudaCompile", "CodeGeneration", compilation->code_generation, ";", pair);
}

static bool remove_architecture(struct edits *edits, const struct code_target *target)
{
    return target->form == TARGET_PAIR ? edit_remove_entry(edits, target->value, target->range, ";")
                                       : edit_remove_gencode(edits, target);
}

static bool set_device_debug(struct edits *edits, const struct build *build, const struct compilation *compilation,
                             bool wanted, bool is_shared)
{
    if (device_debug_is_option(compilation))
        return edit_device_debug_option(edits, build, compilation, wanted, is_shared);
    const char *text = wanted ? "true" : "false";
    const struct value *own = compilation->metadata ? metadata_get(compilation->metadata, "GPUDebugInfo") : NULL;
    if (!own)
        return edit_definition(edits, build, "CudaCompile", "GPUDebugInfo", text);
    if (is_shared || !own->origin || own->origin->raw.source != build->project->source)
        return false;
    edit_fragment(edits, own->origin, text);
    return true;
}

const struct project_format vcxproj_format = {
    .name = "vcxproj",
    .runs_in_cmd = true,
    .lists_architectures = true,
    .claims = claims,
    .parse = parse_msbuild_project,
    .read = read_msbuild_project,
    .setting = setting,
    .sources = list_msbuild_sources,
    .add_to_outline = outline_msbuild_project,
    .toolkit_place = toolkit_place,
    .offer_toolkit = offer_planned_toolkit,
    .override = edit_overrides,
    .add_architecture = add_architecture,
    .renumber_architecture = edit_renumber_digits,
    .remove_architecture = remove_architecture,
    .set_device_debug = set_device_debug,
};
