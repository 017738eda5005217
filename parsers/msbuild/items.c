/* The second and third passes: item definitions, then items. */
#include "base/path.h"
#include "parsers/msbuild/evaluator.h"

#include <string.h>

enum { USUAL_DEFINITION_COUNT = 24 };

struct item_type *obtain_type(struct evaluator *evaluator, const char *name)
{
    struct item_type *type = (struct item_type *)evaluation_type(evaluator->result, name);
    evaluator_spend(evaluator, evaluator->result->types.count * sizeof(void *), (struct span){0});
    if (!type) {
        type = NEW(evaluator->arena, struct item_type);
        type->name = name;
        type->name_length = strlen(name);
        if (!evaluator->items_visible)
            ARRAY_RESERVE(evaluator->arena, &type->definition, USUAL_DEFINITION_COUNT);
        ARRAY_PUSH(evaluator->arena, &evaluator->result->types, type);
    }
    return type;
}

void set_metadata(struct evaluator *evaluator, struct metadata_list *list, const char *name, const struct value *value)
{
    if (!evaluator_spend(evaluator, list->count * sizeof *list->items, value_origin(value)))
        return;
    const size_t length = strlen(name);
    struct metadata *earlier = metadata_find(list, name, length);
    if (!evaluator->certain)
        value = maybe_assigned(evaluator, earlier ? earlier->value : NULL, value);
    if (earlier)
        earlier->value = value;
    else
        ARRAY_PUSH(evaluator->arena, list, (struct metadata){name, length, value});
}

static void assign_metadata(struct evaluator *evaluator, const struct xml_element *element, struct metadata_list *list)
{
    const bool certain = evaluator->certain;
    for (size_t i = 0; i < element->attribute_count; i++) {
        const struct xml_attribute *attribute = &element->attributes[i];
        if (!text_in_words(
                attribute->name,
                "Include Condition Exclude Remove Update Label KeepMetadata RemoveMetadata KeepDuplicates xmlns"))
            set_metadata(evaluator, list, attribute->name, expand(evaluator, &attribute->value));
    }
    FOR_EACH_CHILD (child, element) {
        const enum truth applies = test_condition(evaluator, child);
        evaluator->certain = certain && applies == TRUTH_YES;
        if (applies != TRUTH_NO)
            set_metadata(evaluator, list, child->name, expand(evaluator, &child->content));
    }
    evaluator->certain = certain;
}

void evaluate_definitions(struct evaluator *evaluator, const struct xml_element *group)
{
    const enum truth group_applies = test_condition(evaluator, group);
    if (group_applies == TRUTH_NO)
        return;
    const bool certain = evaluator->certain && group_applies == TRUTH_YES;
    FOR_EACH_CHILD (element, group) {
        evaluator->type = obtain_type(evaluator, element->name);
        const enum truth applies = test_condition(evaluator, element);
        evaluator->certain = certain && applies == TRUTH_YES;
        if (applies != TRUTH_NO)
            assign_metadata(evaluator, element, &evaluator->type->definition);
    }
    evaluator->type = NULL;
}

static void assign_item_metadata(struct evaluator *evaluator, const struct xml_element *element, struct item_type *type,
                                 struct item *item)
{
    if (!element->first_child && element->attribute_count == 1)
        return;
    evaluator->type = type;
    evaluator->item = item;
    assign_metadata(evaluator, element, &item->metadata);
    evaluator->type = NULL;
    evaluator->item = NULL;
}

/* Whether an Exclude, Remove or Update list names the item. */
static enum truth names_item(struct evaluator *evaluator, const struct value *list, const struct item *item)
{
    struct arena *arena = evaluator->arena;
    if (!item->include)
        return TRUTH_UNKNOWN;
    const char *path = path_join(arena, evaluator->project_folder, item->include);
    const struct ranges entries = value_entries(arena, list);
    for (size_t i = 0; i < entries.count; i++)
        if (glob_matches(arena, path,
                         path_join(arena, evaluator->project_folder, value_slice(arena, list, entries.items[i]))))
            return TRUTH_YES;
    evaluator_spend(evaluator, strlen(path) * (entries.count + 1), value_origin(list));
    return list->unknown ? TRUTH_UNKNOWN : TRUTH_NO;
}

static void copy_metadata(struct evaluator *evaluator, struct item *item, const struct metadata_list *list)
{
    for (size_t i = 0;
         i < list->count &&
         evaluator_spend(evaluator, (item->metadata.count + 1) * sizeof(struct metadata), item->element->span);
         i++)
        set_metadata(evaluator, &item->metadata, list->items[i].name, list->items[i].value);
}

/* `original` is the item that it is made from, or NULL. */
static void add_item(struct evaluator *evaluator, const struct xml_element *element, struct item_type *type,
                     const char *include, const struct item *original, const struct value *excluded)
{
    const bool certain = evaluator->certain;
    struct item item = {.include = include, .element = element, .type = type};
    const enum truth is_excluded = excluded ? names_item(evaluator, excluded, &item) : TRUTH_NO;
    /* The list of items grows by copying, so each costs several times its size. */
    if (!evaluator_spend(evaluator, 4 * sizeof item, element->span) || is_excluded == TRUTH_YES)
        return;
    item.certain = certain && is_excluded == TRUTH_NO;
    /* If the item is there at all, it has this metadata. */
    evaluator->certain = true;
    if (original && original->type != type)
        copy_metadata(evaluator, &item, &original->type->definition);
    if (original)
        copy_metadata(evaluator, &item, &original->metadata);
    assign_item_metadata(evaluator, element, type, &item);
    evaluator->certain = certain;
    ARRAY_PUSH(evaluator->arena, &type->items, item);
}

static bool uses_unset_variable(const struct value *value)
{
    for (size_t i = 0; i < value->piece_count; i++)
        if (value->pieces[i].kind == PIECE_VARIABLE && value->pieces[i].start == value->pieces[i].end)
            return true;
    return false;
}

/* The items of the @(Type) that this entry is the start of, or NULL. */
static const struct item_type *listed_type(const struct evaluator *evaluator, const struct value *value,
                                           struct range entry)
{
    const struct piece *piece = value_piece_at(value, entry.start);
    const bool is_list = piece->kind == PIECE_COMPUTED && piece->start == entry.start &&
                         piece->fragment->text[piece->fragment_start] == '@';
    return is_list ? evaluation_type(evaluator->result, piece->name) : NULL;
}

static bool may_come_from_toolkit(const struct item_type *type)
{
    return text_in_words(type->name, "Library Object Content CopyFileToFolders");
}

/* One file, whose name needs no expanding, trimming or closer look. */
static bool is_plain_name(const struct fragment *include, const struct item_type *type)
{
    const char *special = strpbrk(include->text, "$@%;*?: \t\r\n");
    if (!special)
        return include->length > 0;
    return !strpbrk(special, "$@%;*?") && !is_blank(*include->text) && !is_blank(include->text[include->length - 1]) &&
           !may_come_from_toolkit(type);
}

static void include_items(struct evaluator *evaluator, const struct xml_element *element, struct item_type *type,
                          const struct fragment *include)
{
    struct arena *arena = evaluator->arena;
    const struct fragment *exclude = element->attribute_count > 1 ? xml_attribute(element, "Exclude") : NULL;
    const struct value *excluded = exclude ? expand(evaluator, exclude) : NULL;
    if (is_plain_name(include, type)) {
        add_item(evaluator, element, type, include->text, NULL, excluded);
        return;
    }
    const struct value *value = expand(evaluator, include);
    if (evaluator->certain && may_come_from_toolkit(type))
        record_toolkit_use(evaluator, element, value);
    /* At worst, every second character starts an entry. */
    if (!evaluator_spend(evaluator, value->length * sizeof(struct range), include->raw))
        return;
    const struct ranges entries = value_entries(arena, value);
    const struct item_type *listed = NULL;
    size_t listed_start = 0;
    size_t listed_end = 0;
    for (size_t i = 0; i < entries.count && !evaluator_failed(evaluator); i++) {
        const struct range range = entries.items[i];
        if (range.start >= listed_end && (listed = listed_type(evaluator, value, range))) {
            listed_start = i;
            listed_end = value_piece_at(value, range.start)->end;
        }
        const struct item *original =
            listed && i - listed_start < listed->items.count ? &listed->items.items[i - listed_start] : NULL;
        const char *pattern = text_slice(arena, value->text + range.start, range.end - range.start);
        const bool is_glob = has_wildcard(pattern);
        /* $(Unset)\**\*.h would search the whole disk, which is not what its author meant. */
        if (!value_range_known(value, range) || strstr(pattern, "@(") ||
            (is_glob && is_slash(*pattern) && uses_unset_variable(value))) {
            add_item(evaluator, element, type, NULL, NULL, excluded);
        } else if (!is_glob) {
            add_item(evaluator, element, type, msbuild_unescape(arena, pattern), original, excluded);
        } else {
            const struct strings matches = glob_files(evaluator, evaluator->project_folder, pattern, include->raw);
            for (size_t match = 0; match < matches.count; match++)
                add_item(evaluator, element, type, matches.items[match], NULL, excluded);
        }
    }
}

static void remove_items(struct evaluator *evaluator, struct item_type *type, const struct value *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < type->items.count && !evaluator_failed(evaluator); i++) {
        struct item item = type->items.items[i];
        const enum truth removed =
            truth_and(names_item(evaluator, list, &item), evaluator->certain ? TRUTH_YES : TRUTH_UNKNOWN);
        item.certain &= removed == TRUTH_NO;
        if (removed != TRUTH_YES)
            type->items.items[kept++] = item;
    }
    type->items.count = kept;
}

static void update_items(struct evaluator *evaluator, const struct xml_element *element, struct item_type *type,
                         const struct value *list)
{
    const bool certain = evaluator->certain;
    for (size_t i = 0; i < type->items.count && !evaluator_failed(evaluator); i++) {
        const enum truth updated = names_item(evaluator, list, &type->items.items[i]);
        evaluator->certain = certain && updated == TRUTH_YES;
        if (updated != TRUTH_NO)
            assign_item_metadata(evaluator, element, type, &type->items.items[i]);
    }
}

void evaluate_items(struct evaluator *evaluator, const struct xml_element *group)
{
    const enum truth group_applies = test_condition(evaluator, group);
    if (group_applies == TRUTH_NO)
        return;
    const bool certain = evaluator->certain && group_applies == TRUTH_YES;
    struct item_type *type = NULL;
    FOR_EACH_CHILD (element, group) {
        if (evaluator->configurations && xml_is(element, "ProjectConfiguration"))
            continue;
        const enum truth applies = test_condition(evaluator, element);
        if (applies == TRUTH_NO || evaluator_failed(evaluator))
            continue;
        evaluator->certain = certain && applies == TRUTH_YES;
        if (!type || !xml_is(element, type->name))
            type = obtain_type(evaluator, element->name);
        const struct fragment *list = NULL;
        if ((list = xml_attribute(element, "Include")))
            include_items(evaluator, element, type, list);
        else if ((list = xml_attribute(element, "Remove")))
            remove_items(evaluator, type, expand(evaluator, list));
        else if ((list = xml_attribute(element, "Update")))
            update_items(evaluator, element, type, expand(evaluator, list));
    }
}
