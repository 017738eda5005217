#include "model/formats/vcproj/vcproj_format.h"

#include "base/path.h"
#include "model/findings/text_edits.h"
#include "model/findings/xml_edits.h"
#include "model/formats/vcproj/vcproj_edits.h"
#include "model/project/option_edits.h"

static bool claims(const char *path)
{
    return text_equal_caseless(path_extension(path), ".vcproj");
}

static bool toolkit_place(const struct build *build, struct span *place)
{
    if (build->toolkit)
        *place = rules_place(build->project);
    return build->toolkit != 0;
}

static bool add_architecture(struct edits *edits, const struct build *build, const struct compilation *compilation,
                             int number)
{
    if (compilation->is_command)
        return edit_add_gencode(edits, build, compilation, '=', number);
    /* A file that is compiled to PTX or a cubin might inherit the new one. */
    for (size_t i = 0; i < build->compilations.count; i++)
        if (build->compilations.items[i].single_target && !build->compilations.items[i].is_command)
            return false;
    return edit_legacy_add(edits, build, compilation, number);
}

static bool renumber_architecture(struct edits *edits, const struct code_target *target, struct architecture name,
                                  int number)
{
    /* The rules make PTX of the number in Arch1 to Arch3 too. */
    name.is_virtual |= target->form == TARGET_ATTRIBUTE;
    return edit_renumber_digits(edits, target, name, number);
}

static bool remove_architecture(struct edits *edits, const struct code_target *target)
{
    return target->form == TARGET_ATTRIBUTE ? edit_replace(edits, target->value, target->range, "0")
                                            : edit_remove_gencode(edits, target);
}

static bool set_device_debug(struct edits *edits, const struct build *build, const struct compilation *compilation,
                             bool wanted, bool is_shared)
{
    if (device_debug_is_option(compilation))
        return edit_device_debug_option(edits, build, compilation, wanted, is_shared);
    if (is_shared || !compilation->tool || compilation->tool->span.source != build->project->source)
        return false;
    edit_set_attribute(edits, compilation->tool, "GPUDebugInfo", wanted ? "true" : "false");
    return true;
}

const struct project_format vcproj_format = {
    .name = "vcproj",
    .runs_in_cmd = true,
    .claims = claims,
    .parse = parse_vcproj_project,
    .read = read_vcproj_project,
    .toolkit_place = toolkit_place,
    .offer_toolkit = offer_planned_rules,
    .add_architecture = add_architecture,
    .renumber_architecture = renumber_architecture,
    .remove_architecture = remove_architecture,
    .set_device_debug = set_device_debug,
};
