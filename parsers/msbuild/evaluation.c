#include "parsers/msbuild/evaluation.h"

#include "base/path.h"

#include <string.h>

const struct item_type *evaluation_find_type(const struct evaluation *evaluation, const char *name, size_t length)
{
    for (size_t i = 0; i < evaluation->types.count; i++) {
        const struct item_type *type = evaluation->types.items[i];
        if (type->name_length == length && text_equal_caseless(type->name, name))
            return type;
    }
    return NULL;
}

struct metadata *metadata_find(const struct metadata_list *list, const char *name, size_t length)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].name_length == length && text_equal_caseless(list->items[i].name, name))
            return &list->items[i];
    return NULL;
}

const char *item_path(struct arena *arena, const struct evaluation *evaluation, const struct item *item)
{
    return item->include ? path_join(arena, path_parent(arena, evaluation->project->source->path), item->include)
                         : NULL;
}

const char *item_builtin(struct arena *arena, const struct evaluation *evaluation, const struct item *item,
                         const char *name)
{
    const char *include = item->include;
    const char *text = NULL;
    if (!include)
        return NULL;
    if (text_equal_caseless(name, "Identity")) {
        text = include;
    } else if (text_equal_caseless(name, "Filename")) {
        text = path_stem(arena, include);
    } else if (text_equal_caseless(name, "Extension")) {
        text = path_extension(include);
    } else if (text_equal_caseless(name, "RelativeDir")) {
        text = text_slice(arena, include, (size_t)(path_name(include) - include));
    } else if (text_in_words(name, "FullPath RootDir Directory")) {
        const char *path = item_path(arena, evaluation, item);
        const size_t root = path_has_drive(path) ? 3 : 1;
        if (text_equal_caseless(name, "Directory"))
            text = text_slice(arena, path + root, (size_t)(path_name(path) - path) - root);
        else
            text = text_equal_caseless(name, "RootDir") ? text_slice(arena, path, root) : path;
    }
    return text ? msbuild_escape(arena, text) : NULL;
}

const char *item_fill_builtins(struct arena *arena, const struct evaluation *evaluation, const struct item *item,
                               const char *text)
{
    enum { LONGEST_PATH = 32767 };
    struct buffer filled = {.arena = arena};
    for (const char *open; (open = strstr(text, "%(")); text++) {
        buffer_add_slice(&filled, text, (size_t)(open - text));
        text = strchr(open, ')');
        const char *part =
            text ? item_builtin(arena, evaluation, item, text_slice(arena, open + 2, (size_t)(text - open) - 2)) : NULL;
        if (!part || filled.length > LONGEST_PATH)
            return NULL;
        buffer_add(&filled, part);
    }
    buffer_add(&filled, text);
    return buffer_text(&filled);
}

enum truth item_is_built(const struct item *item)
{
    const enum truth included = truth_not(value_is_true(item_metadata(item, "ExcludedFromBuild")));
    return truth_and(included, item->certain ? TRUTH_YES : TRUTH_UNKNOWN);
}

struct span item_place(const struct item *item)
{
    const struct fragment *include = xml_attribute(item->element, "Include");
    return include ? include->raw : xml_name_span(item->element);
}
