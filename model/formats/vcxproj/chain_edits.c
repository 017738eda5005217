#include "model/formats/vcxproj/chain_edits.h"

#include "model/findings/text_edits.h"
#include "model/findings/xml_edits.h"
#include "model/formats/vcxproj/cuda_choice.h"

#include <string.h>

struct branch {
    const struct xml_element *element;
    struct condition condition;
    int version; /* the one that must be there for it to apply */
    bool tests_others;
};

struct branches {
    ARRAY_FIELDS(struct branch);
};

void edit_versions_within(struct edits *edits, struct span span, int old, int version)
{
    const char *text = span.source->text;
    for (size_t at = span.start; at < span.end; at++) {
        if (!is_digit(text[at]) || is_digit(text[at - 1]) || text[at - 1] == '.')
            continue;
        const char separator = text[at + strspn(text + at, "0123456789")];
        int found = 0;
        const size_t length = separator == '.' || separator == '_' ? version_scan(text + at, separator, &found) : 0;
        if (length && found == old && !(text[at + length] == '.' && is_digit(text[at + length + 1])))
            add_edit(edits, (struct span){span.source, at, at + length},
                     text_format(edits->arena, "%d%c%d", version_major(version), separator, version_minor(version)));
    }
}

/* Exists('CUDA 10.1.props') and '$(CUDA_PATH_V10_1)' != '' do; their opposites do not. */
static bool needs_toolkit(const struct term *term)
{
    return term_compares_with(term, "") ? term->is_negated : !term->is_negated;
}

/* A term such as '$(CudaVersion)' == '' makes the branch stand back once another has chosen. */
static bool yields_to_earlier(const struct branch *branch)
{
    for (size_t i = 0; i < branch->condition.count; i++)
        if (term_compares_with(&branch->condition.items[i], "") && !branch->condition.items[i].is_negated)
            return true;
    return false;
}

static struct branch read_branch(struct arena *arena, const struct xml_element *element)
{
    struct branch branch = {.element = element};
    if (!version_in_condition(arena, xml_attribute(element, "Condition")))
        return branch;
    branch.condition = condition_of(arena, element);
    for (size_t i = 0; i < branch.condition.count; i++) {
        const struct term *term = &branch.condition.items[i];
        const int version = version_in_term(term);
        if (version && !branch.version && needs_toolkit(term))
            branch.version = version;
        else
            branch.tests_others |= version && version != branch.version;
    }
    return branch;
}

static bool may_be_branch(const struct xml_element *element)
{
    if (xml_is(element, "Import"))
        return text_find_caseless(xml_attribute_text(element, "Project"), "cuda") != NULL;
    return xml_is(element, "PropertyGroup") || xml_is(element, "ImportGroup") || xml_is(element, "Choose") ||
           xml_is(element, "When") || xml_is(element, "Otherwise");
}

static void add_branches(struct arena *arena, struct branches *branches, const struct xml_element *parent)
{
    const bool holds_properties = xml_is(parent, "PropertyGroup");
    FOR_EACH_CHILD (child, parent) {
        if (holds_properties ? !child->attribute_count && !child->first_child : !may_be_branch(child))
            continue;
        const struct branch branch = read_branch(arena, child);
        if (branch.version)
            ARRAY_PUSH(arena, branches, branch);
        else
            add_branches(arena, branches, child);
    }
}

static struct branches find_branches(const struct project *project)
{
    if (!project->memory->branches) {
        struct branches *branches = NEW(project->arena, struct branches);
        for (size_t i = 0; i < project->documents.count; i++)
            add_branches(project->arena, branches, project->documents.items[i]->root);
        project->memory->branches = branches;
    }
    return *project->memory->branches;
}

static bool is_import(const struct branch *branch)
{
    return text_starts_caseless(branch->element->name, "Import");
}

static bool is_part(const struct xml_element *element, const char *part, int number)
{
    const char *text = element->content.text + strspn(element->content.text, " \t\r\n");
    int written = 0;
    for (const char *at = text; is_digit(*at) && at < text + 3; at++)
        written = written * 10 + (*at - '0');
    return is_digit(*text) && written == number && text_find_caseless(element->name, part);
}

/* A condition on a toolkit may choose something else, such as a library's folder. */
static bool sets_version(struct arena *arena, const struct branch *branch)
{
    const char *version = version_text(arena, branch->version);
    const char *name = text_format(arena, "CUDA %s", version);
    for (const struct xml_element *element = branch->element; element; element = xml_walk(element, branch->element)) {
        const char *text = text_trim(arena, element->content.text);
        if (text_equal(text + (*text == 'v'), version) || text_find_caseless(text, name) ||
            text_find_caseless(xml_attribute_text(element, "Project"), name) ||
            is_part(element, "major", version_major(branch->version)))
            return true;
    }
    return false;
}

bool chooses_by_chain(const struct build *build)
{
    const struct branches branches = find_branches(build->project);
    const struct cuda_import *import = main_import(build);
    const struct piece *piece = import ? value_piece_at(import->written, import->version_range.start) : NULL;
    const struct xml_element *holder = build->toolkit && piece && piece->fragment ? piece->fragment->element : NULL;
    int first = 0;
    for (size_t i = 0; i < branches.count; i++) {
        const struct branch *branch = &branches.items[i];
        if (!sets_version(build->project->arena, branch))
            continue;
        /* A plain import that no branch can affect is simply rewritten, and so is a lone guarded one. */
        if (holder && xml_is(holder, "Import") && !is_import(branch))
            continue;
        if (!is_import(branch) || (first && first != branch->version))
            return true;
        first = branch->version;
    }
    return false;
}

/* This version's own branch; else the newest before it; else the oldest. */
static int model_version(struct arena *arena, const struct branches *branches, int version)
{
    int model = 0;
    for (size_t i = 0; i < branches->count; i++) {
        const int other = branches->items[i].version;
        const bool is_nearer = model > version ? other < model : other > model && other <= version;
        if ((!model || is_nearer) && (!branches->items[i].tests_others || other == version) &&
            sets_version(arena, &branches->items[i]))
            model = other;
    }
    return model;
}

static const char *role_of(const struct branch *branch)
{
    const struct xml_element *element = branch->element;
    const struct xml_element *import = xml_is(element, "ImportGroup") ? element->first_child : element;
    if (!is_import(branch) || !import)
        return element->name;
    return text_ends_caseless(xml_attribute_text(import, "Project"), ".targets") ? ".targets" : ".props";
}

static bool are_rivals(const struct branch *left, const struct branch *right)
{
    return left->element->parent == right->element->parent && text_equal(role_of(left), role_of(right));
}

static const char *copy_branch(struct edits *edits, const struct branch *branch, int version)
{
    struct arena *arena = edits->arena;
    struct edits scratch = {.arena = arena};
    edit_versions_within(&scratch, branch->element->span, branch->version, version);
    for (const struct xml_element *element = branch->element; element; element = xml_walk(element, branch->element)) {
        if (is_part(element, "major", version_major(branch->version)))
            edit_fragment(&scratch, &element->content, text_format(arena, "%d", version_major(version)));
        if (is_part(element, "minor", version_minor(branch->version)))
            edit_fragment(&scratch, &element->content, text_format(arena, "%d", version_minor(version)));
    }
    return edited_copy(&scratch, branch->element);
}

/* Imports do not overrule each other, so the old ones must stand back when the new one applies. */
static void exclude_import(struct edits *edits, const struct branch *old, const struct branch *model, int version)
{
    struct arena *arena = edits->arena;
    const char *test = condition_reads(&model->condition, "CUDA_PATH_V*")
                           ? text_format(arena, "'$(%s)' == ''", toolkit_variable_name(arena, version))
                           : text_format(arena, "!Exists('$(VCTargetsPath)\\BuildCustomizations\\CUDA %s%s')",
                                         version_text(arena, version), role_of(old));
    const char *own = text_trim(arena, old->condition.fragment->text);
    if (old->condition.is_disjunction)
        own = text_format(arena, "(%s)", own);
    edit_fragment(edits, old->condition.fragment, text_format(arena, "%s And %s", test, own));
}

/* The first and last of the branches that compete with the model. Either may be the model itself. */
struct rivals {
    const struct branch *first;
    const struct branch *last;
};

static struct rivals rivals_of(const struct branches *branches, const struct branch *model)
{
    struct rivals rivals = {model, model};
    for (const struct branch *branch = branches->items; branch < branches->items + branches->count; branch++) {
        if (!are_rivals(branch, model))
            continue;
        rivals.first = branch < rivals.first ? branch : rivals.first;
        rivals.last = branch;
    }
    return rivals;
}

static void exclude_imports(struct edits *edits, const struct branches *branches, const struct branch *model,
                            int version)
{
    for (size_t i = 0; i < branches->count; i++)
        if (is_import(&branches->items[i]) && are_rivals(&branches->items[i], model))
            exclude_import(edits, &branches->items[i], model, version);
}

static void add_branch(struct edits *edits, const struct branches *branches, const struct branch *model, int version)
{
    if (model->version != version)
        exclude_imports(edits, branches, model, version);
    const struct rivals rivals = rivals_of(branches, model);
    const bool is_exclusive = is_import(model) || xml_is(model->element, "When");
    const bool first_wins = is_exclusive || yields_to_earlier(rivals.last);
    const struct branch *winner = first_wins ? rivals.first : rivals.last;
    if (model->version == version && (winner->version == version || is_import(model) || model->tests_others))
        return;
    if (model->version == version)
        edit_remove_element(edits, model->element);
    /* A first branch that does not yield would overrule one before it. */
    const bool before = first_wins && (is_exclusive || yields_to_earlier(winner) || yields_to_earlier(model));
    edit_add_copy(edits, winner->element, copy_branch(edits, model, version), before);
}

bool edit_chain(struct edits *edits, const struct build *build, int version)
{
    const struct branches branches = find_branches(build->project);
    const int model = model_version(edits->arena, &branches, version);
    for (size_t i = 0; i < branches.count; i++)
        if (branches.items[i].version == model && !branches.items[i].tests_others)
            add_branch(edits, &branches, &branches.items[i], version);
    return edits->count > 0;
}
