/* The passes, and the first of them: properties, imports and Choose, in document order. */
#include "parsers/msbuild/evaluator.h"

#include <string.h>

enum { USUAL_PROPERTY_COUNT = 64 };

void evaluator_fail(struct evaluator *evaluator, struct span span, const char *format, ...)
{
    if (evaluator_failed(evaluator))
        return;
    va_list arguments;
    va_start(arguments, format);
    evaluator->result->problem.message = text_format_list(evaluator->arena, format, arguments);
    evaluator->result->problem.span = span.source ? span : xml_name_span(evaluator->result->project->root);
    va_end(arguments);
}

bool evaluator_spend(struct evaluator *evaluator, size_t cost, struct span span)
{
    evaluator->expanded += cost;
    const size_t allowance = evaluator->result->project->source->length * ALLOWANCE_PER_BYTE;
    if (evaluator->expanded > EXPANSION_LIMIT + allowance)
        evaluator_fail(evaluator, span, "its values and items expand past the limit of %zu MB",
                       (EXPANSION_LIMIT + allowance) >> 20);
    else if (evaluator->arena->size > MEMORY_LIMIT + allowance)
        evaluator_fail(evaluator, span, "evaluating it passes the limit of %zu MB of memory",
                       (MEMORY_LIMIT + allowance) >> 20);
    return !evaluator_failed(evaluator);
}

const struct value *maybe_assigned(struct evaluator *evaluator, const struct value *before,
                                   const struct value *assigned)
{
    if (before && !before->unknown && !assigned->unknown && text_equal(before->text, assigned->text))
        return before;
    const struct fragment *origin = assigned->origin;
    struct value_builder builder = {.text.arena = evaluator->arena};
    value_add_reference(&builder, value_make(evaluator->arena, PIECE_UNKNOWN, "$(?)"), "?", origin, 0,
                        origin ? origin->length : 0);
    return value_finish(&builder, origin);
}

static void assign(struct evaluator *evaluator, struct map_entry *property, const struct value *value)
{
    const size_t index = (size_t)(property - evaluator->result->properties.entries.items);
    if (index >= evaluator->is_fixed.count || !evaluator->is_fixed.items[index])
        property->value = evaluator->certain ? value : maybe_assigned(evaluator, property->value, value);
}

void set_property(struct evaluator *evaluator, const char *name, const struct value *value)
{
    assign(evaluator, map_obtain(evaluator->arena, &evaluator->result->properties, name), value);
}

void default_property(struct evaluator *evaluator, const char *name, const struct value *value)
{
    struct map_entry *property = map_obtain(evaluator->arena, &evaluator->result->properties, name);
    if (value_is_empty(property->value) == TRUTH_YES)
        assign(evaluator, property, value);
}

void default_expression(struct evaluator *evaluator, const char *name, const char *expression)
{
    struct map_entry *property = map_obtain(evaluator->arena, &evaluator->result->properties, name);
    if (value_is_empty(property->value) == TRUTH_YES)
        assign(evaluator, property, expand_model(evaluator, expression));
}

static void evaluate_properties(struct evaluator *evaluator, const struct xml_element *group)
{
    const bool certain = evaluator->certain;
    if (certain && !evaluator->result->toolset_import &&
        text_equal(xml_attribute_text(group, "Label"), "Configuration"))
        evaluator->result->configuration_group = group;
    FOR_EACH_CHILD (property, group) {
        if (certain && is_reserved_property(property->name))
            evaluator_fail(evaluator, xml_name_span(property), "the property %s is reserved by MSBuild",
                           property->name);
        evaluator->assigning = property->name;
        const enum truth applies = test_condition(evaluator, property);
        evaluator->assigning = NULL;
        if (applies == TRUTH_NO)
            continue;
        evaluator->certain = certain && applies == TRUTH_YES;
        set_property(evaluator, property->name, expand(evaluator, &property->content));
        evaluator->certain = certain;
    }
}

static void evaluate_children(struct evaluator *evaluator, const struct xml_element *parent);

static void evaluate_choose(struct evaluator *evaluator, const struct xml_element *choose)
{
    const bool certain = evaluator->certain;
    FOR_EACH_CHILD (branch, choose) {
        const enum truth applies = test_condition(evaluator, branch);
        /* After one unknown branch, no later one is certain either. */
        evaluator->certain &= applies != TRUTH_UNKNOWN;
        if (applies != TRUTH_NO)
            evaluate_children(evaluator, branch);
        if (applies == TRUTH_YES)
            break;
    }
    evaluator->certain = certain;
}

static void evaluate_import_group(struct evaluator *evaluator, const struct xml_element *group)
{
    const enum truth applies = test_condition(evaluator, group);
    FOR_EACH_CHILD (import, group) {
        const enum truth own = applies == TRUTH_NO ? TRUTH_YES : test_condition(evaluator, import);
        evaluate_import(evaluator, import, truth_and(applies, own),
                        xml_attribute(own == TRUTH_YES ? group : import, "Condition"));
    }
}

static void evaluate_child(struct evaluator *evaluator, const struct xml_element *child)
{
    const struct xml_element *parent = child->parent;
    const bool certain = evaluator->certain;
    if (xml_is(child, "PropertyGroup")) {
        const enum truth applies = child->first_child ? test_condition(evaluator, child) : TRUTH_NO;
        evaluator->certain = certain && applies == TRUTH_YES;
        if (applies != TRUTH_NO)
            evaluate_properties(evaluator, child);
        evaluator->certain = certain;
    } else if (xml_is(child, "ItemGroup")) {
        ARRAY_PUSH(evaluator->arena, &evaluator->items, (struct deferred){.group = child, .certain = certain});
    } else if (xml_is(child, "ItemDefinitionGroup")) {
        ARRAY_PUSH(evaluator->arena, &evaluator->definitions, (struct deferred){.group = child, .certain = certain});
    } else if (xml_is(child, "Import") && !parent->parent) {
        evaluate_import(evaluator, child, test_condition(evaluator, child), xml_attribute(child, "Condition"));
    } else if (xml_is(child, "ImportGroup") && !parent->parent) {
        evaluate_import_group(evaluator, child);
    } else if (xml_is(child, "Choose")) {
        evaluate_choose(evaluator, child);
    } else if (certain && xml_is(child, "Target") && is_hooked_target(child)) {
        ARRAY_PUSH(evaluator->arena, &evaluator->targets, child);
    } else if (certain && !text_in_words(child->name, "Target UsingTask ProjectExtensions Sdk")) {
        evaluator_fail(evaluator, xml_name_span(child), "MSBuild allows no <%s> inside <%s>", child->name,
                       parent->name);
    }
}

static void evaluate_children(struct evaluator *evaluator, const struct xml_element *parent)
{
    for (const struct xml_element *child = parent->first_child; child && !evaluator_failed(evaluator);
         child = child->next)
        evaluate_child(evaluator, child);
}

void evaluate_document(struct evaluator *evaluator, const struct xml_document *document)
{
    const struct fragment *local = xml_attribute(document->root, "TreatAsLocalProperty");
    if (local) {
        evaluator->configuration_is_fixed = false;
        const struct strings names = text_split(evaluator->arena, expand(evaluator, local)->text, ";");
        for (size_t i = 0; i < evaluator->is_fixed.count; i++)
            if (strings_contain(&names, evaluator->result->properties.entries.items[i].key))
                evaluator->is_fixed.items[i] = false;
    }
    evaluate_children(evaluator, document->root);
}

static void set_global(struct evaluator *evaluator, const char *name, const struct value *value)
{
    map_put(evaluator->arena, &evaluator->result->properties, name, value);
    if (evaluator->is_fixed.count < evaluator->result->properties.entries.count)
        ARRAY_PUSH(evaluator->arena, &evaluator->is_fixed, true);
}

static void set_globals(struct evaluator *evaluator, const char *name)
{
    struct arena *arena = evaluator->arena;
    struct evaluation *result = evaluator->result;
    if (result->solution)
        set_global(evaluator, "SolutionDir", result->surroundings->solution_dir);
    const struct map *globals = &evaluator->host->globals;
    for (size_t i = 0; i < globals->entries.count; i++)
        set_global(evaluator, globals->entries.items[i].key, globals->entries.items[i].value);
    const char *bar = name ? strchr(name, '|') : NULL;
    result->configuration = bar ? text_slice(arena, name, (size_t)(bar - name)) : "";
    result->platform = bar ? bar + 1 : "";
    if (bar) {
        evaluator->name = name;
        evaluator->configuration_is_fixed = true;
        set_global(evaluator, "Configuration", value_make(arena, PIECE_DEFAULT, result->configuration));
        set_global(evaluator, "Platform", value_make(arena, PIECE_DEFAULT, result->platform));
    }
}

/* Of `like`, only what all configurations have in common is read. */
static const struct evaluation *evaluate(struct arena *arena, const struct msbuild_host *host,
                                         const struct evaluation *like, const char *name)
{
    const struct xml_document *project = like->project;
    struct evaluation *result = NEW(arena, struct evaluation);
    *result = (struct evaluation){.project = project, .solution = like->solution, .surroundings = like->surroundings};
    result->properties.ignore_case = true;
    map_reserve(arena, &result->properties, USUAL_PROPERTY_COUNT);
    struct evaluator evaluator = {.arena = arena, .host = host, .result = result, .certain = true};
    evaluator.configurations = evaluation_type(like, "ProjectConfiguration");
    evaluator.project_folder = like->surroundings->project_folder;
    evaluator.imported.ignore_case = true;
    map_add(arena, &evaluator.imported, project->source->path);
    set_globals(&evaluator, name);
    evaluate_document(&evaluator, project);

    for (size_t i = 0; i < evaluator.definitions.count && !evaluator_failed(&evaluator); i++) {
        const struct deferred *deferred = &evaluator.definitions.items[i];
        evaluator.certain = deferred->certain;
        if (deferred->group)
            evaluate_definitions(&evaluator, deferred->group);
        else
            deferred->define(&evaluator, deferred->version);
    }
    evaluator.items_visible = true;
    if (evaluator.configurations)
        *obtain_type(&evaluator, "ProjectConfiguration") = *evaluator.configurations;
    for (size_t i = 0; i < evaluator.items.count && !evaluator_failed(&evaluator); i++) {
        evaluator.certain = evaluator.items.items[i].certain;
        evaluate_items(&evaluator, evaluator.items.items[i].group);
    }
    for (size_t i = 0; i < evaluator.targets.count && !evaluator_failed(&evaluator); i++)
        evaluate_target(&evaluator, evaluator.targets.items[i]);
    evaluator_spend(&evaluator, 0, (struct span){0});
    return result;
}

const struct evaluation *msbuild_evaluate(struct arena *arena, const struct msbuild_host *host,
                                          const struct xml_document *project, const char *solution, const char *name)
{
    const struct evaluation like = {.project = project,
                                    .solution = solution,
                                    .surroundings =
                                        find_surroundings(arena, host->files, project->source->path, solution)};
    return evaluate(arena, host, &like, name);
}

const struct evaluation *msbuild_evaluate_other(struct arena *arena, const struct msbuild_host *host,
                                                const struct evaluation *first, const char *name)
{
    return evaluate(arena, host, first, name);
}
