/* The wildcards *, ? and ** in imports and items. */
#include "base/path.h"
#include "base/wildcard.h"
#include "parsers/msbuild/evaluator.h"

#include <string.h>

enum { FOLDER_LIMIT = 20000, MSBUILD_WILDCARDS = WILDCARD_CASELESS | WILDCARD_DOS };

struct search {
    struct evaluator *evaluator;
    struct strings parts; /* of the pattern, after its fixed start */
    struct strings matches;
    struct span place;
    const char *separator;
};

bool has_wildcard(const char *pattern)
{
    return strpbrk(pattern, "*?") != NULL;
}

bool glob_matches(struct arena *arena, const char *path, const char *pattern)
{
    if (!has_wildcard(pattern))
        return text_equal_caseless(path, pattern);
    const struct strings parts = text_split(arena, pattern, "/");
    return wildcard_matches_path(path, &parts, MSBUILD_WILDCARDS);
}

static void search_folder(struct search *search, const char *folder, const char *written, size_t index)
{
    struct evaluator *evaluator = search->evaluator;
    struct arena *arena = evaluator->arena;
    if (++evaluator->globbed > FOLDER_LIMIT)
        evaluator_fail(evaluator, search->place, "a wildcard searches more than the limit of %d folders", FOLDER_LIMIT);
    const struct os_entries *entries =
        evaluator_failed(evaluator) ? NULL : files_list(evaluator->host->files, evaluator->arena, folder);
    if (!entries)
        return;
    const char *part = search->parts.items[index];
    const bool is_last = index + 1 == search->parts.count;
    const bool any_depth = text_equal(part, "**");
    if (any_depth && !is_last)
        search_folder(search, folder, written, index + 1);
    for (size_t i = 0; i < entries->count; i++) {
        const struct os_entry *entry = &entries->items[i];
        if (!wildcard_matches(entry->name, part, MSBUILD_WILDCARDS))
            continue;
        if (entry->kind == OS_FILE && is_last)
            ARRAY_PUSH(arena, &search->matches, text_format(arena, "%s%s", written, entry->name));
        else if (entry->kind == OS_FOLDER && (any_depth ? !entry->is_symlink : !is_last))
            search_folder(search, path_join(arena, folder, entry->name),
                          text_format(arena, "%s%s%s", written, entry->name, search->separator), index + !any_depth);
    }
}

static int compare_matches(const void *left, const void *right)
{
    return text_compare_caseless(*(const char *const *)left, *(const char *const *)right);
}

struct strings glob_files(struct evaluator *evaluator, const char *folder, const char *pattern, struct span place)
{
    struct arena *arena = evaluator->arena;
    size_t fixed = strcspn(pattern, "*?");
    while (fixed && !is_slash(pattern[fixed - 1]))
        fixed--;
    struct search search = {.evaluator = evaluator, .place = place, .separator = strchr(pattern, '/') ? "/" : "\\"};
    search.parts = text_split(arena, msbuild_unescape(arena, pattern + fixed), "/\\");
    const char *written = msbuild_unescape(arena, text_slice(arena, pattern, fixed));
    const char *start = path_join(arena, folder, written);
    if (strstr(pattern, "**") && text_equal(path_parent(arena, start), start))
        evaluator_fail(evaluator, place, "a wildcard searches the whole disk");
    else if (search.parts.count > NESTING_LIMIT)
        evaluator_fail(evaluator, place, "a wildcard has more than the limit of %d parts", NESTING_LIMIT);
    else if (search.parts.count)
        search_folder(&search, start, written, 0);
    strings_sort_unique(&search.matches);
    ARRAY_SORT(&search.matches, compare_matches);
    return search.matches;
}
