#include "engine/variants.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/pool.h"
#include "model/formats/formats.h"

#include <stdlib.h>

/* What a path's words say. All are 0 for a path that has none. */
struct tags {
    int toolkit;
    int studio; /* its year */
    int number; /* the 11.4 of app.11.4.vcxproj */
    int bits;
};

struct candidate {
    struct project_file file;
    struct tags tags;
    bool is_variant;
};

struct candidates {
    ARRAY_FIELDS(struct candidate);
};

/* "80", "8.0", "102" and "10_2" become 80, 80, 102 and 102; a lone "8" or "11" becomes 80 or 110. */
static int read_version(const char **at, int lone_limit)
{
    enum { NUMBER_LIMIT = 9999 };
    char *end = NULL;
    const long major = strtol(*at, &end, 10);
    const bool has_minor = (*end == '.' || *end == '_') && is_digit(end[1]) && !is_digit(end[2]);
    *at = end + (has_minor ? 2 : 0);
    if (major > NUMBER_LIMIT)
        return 0;
    return (int)(has_minor ? major * 10 + (end[1] - '0') : major * (major <= lone_limit ? 10 : 1));
}

/* Visual Studio 2013 is also called vc12 and v120, and 2017 is vs15 and v141. 0 for what is no such number. */
static int studio_year(struct arena *arena, int number)
{
    static const int years_from_15[] = {2017, 2019, 2022, 2026};
    enum { FIRST_YEAR = 2003, LAST_YEAR = 2099, VERSION_15 = 150 };
    if (number >= FIRST_YEAR && number <= LAST_YEAR)
        return number;
    if (number >= VERSION_15 && number % 10 == 0 && (size_t)(number - VERSION_15) / 10 < COUNT_OF(years_from_15))
        return years_from_15[(number - VERSION_15) / 10];
    const struct toolset_facts *toolset = toolset_facts(text_format(arena, "v%d", number));
    return toolset ? toolset->year : 0;
}

static const char *after_any(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (text_starts_caseless(text, *words))
            return text + strlen(*words);
    return NULL;
}

/* The digits that follow one of the words, and perhaps a separator; or NULL. */
static const char *number_after(const char *text, const char *const *words)
{
    const char *at = after_any(text, words);
    at = at && (*at == '_' || *at == '-' || *at == ' ') ? at + 1 : at;
    return at && is_digit(*at) ? at : NULL;
}

/* Reads a tag that starts here, and returns its end; or NULL. A tag other than "cuda8" must start a word. */
static const char *read_tag(struct arena *arena, const char *text, bool starts_word, struct tags *tags)
{
    enum { LONE_LIMIT = 19 };
    const char *at = number_after(text, (const char *const[]){"cuda", NULL});
    if (at)
        return (tags->toolkit = read_version(&at, LONE_LIMIT)) ? at : NULL;
    if (!starts_word)
        return NULL;
    if ((at = number_after(text, (const char *const[]){"msvc", "vs", "vc", NULL})) ||
        (text_starts_caseless(text, "v1") && strspn(at = text + 1, "0123456789") == 3)) {
        const int year = studio_year(arena, read_version(&at, LONE_LIMIT));
        tags->studio = year ? year : tags->studio;
        return year ? at : NULL;
    }
    if ((at = after_any(text, (const char *const[]){"win64", "x86_64", "x64", "win32", "x86", NULL})) &&
        !is_digit(*at)) {
        tags->bits = at[-1] == '4' ? 64 : 32;
        return at;
    }
    const size_t digits = strspn(text, "0123456789");
    if (text[-1] != '/' && digits && digits <= 2 && text[digits] == '.' && is_digit(text[digits + 1])) {
        at = text;
        return (tags->number = read_version(&at, LONE_LIMIT)) ? at : NULL;
    }
    return NULL;
}

/* The letters and digits of a normal path without its tags and extension, which variants have in common. */
static const char *family_of(struct arena *arena, const char *path, const char *root, struct tags *tags)
{
    struct buffer family = {.arena = arena};
    const char *end = path_extension(path);
    const char *at = path + (path_is_inside(path, root) && !text_equal(path, root) ? strlen(root) : 1);
    while (*at && at < end) {
        const bool starts_word = !is_letter(at[-1]) || (to_lower(at[-1]) == at[-1] && to_lower(*at) != *at);
        const char *next = read_tag(arena, at, starts_word, tags);
        if (!next && !strchr("/._- ", *at))
            buffer_add_char(&family, to_lower(*at));
        at = next ? next : at + 1;
    }
    return buffer_text(&family);
}

static bool is_tagged(struct tags tags)
{
    return tags.toolkit || tags.studio || tags.number || tags.bits == 32;
}

/* Above 0 if the left is the newer. A name without a CUDA version counts as that of the current one. */
static int compare_tags(struct tags left, struct tags right)
{
    const int orders[] = {!left.toolkit - !right.toolkit, left.toolkit - right.toolkit, left.number - right.number,
                          left.studio - right.studio, (left.bits != 32) - (right.bits != 32)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* From the project's own file and without evaluating it, since a tree may have hundreds of variants. */
static struct map read_sources(struct arena *arena, const struct context *context, const char *path)
{
    const struct xml_element *root = xml_parse(arena, files_read(context->files, arena, path))->root;
    const char *folder = path_parent(arena, path);
    struct map sources = {.ignore_case = true};
    for (const struct xml_element *element = root; element; element = xml_walk(element, root)) {
        const struct fragment *name = xml_attribute(element, xml_is(element, "File") ? "RelativePath" : "Include");
        if (name && text_in_words(path_extension(name->text), ".cu .c .cc .cpp .cxx"))
            map_add(arena, &sources, path_join(arena, folder, name->text));
    }
    return sources;
}

struct versions {
    int toolkit;
    const struct toolset_facts *toolset; /* NULL when unknown */
};

static struct versions read_versions(struct arena *arena, const struct context *context, struct project_file file)
{
    const struct project *project = project_read(arena, context, file);
    const struct build *build = project->builds.count ? &project->builds.items[0] : NULL;
    return build ? (struct versions){build->toolkit, build->toolset ? toolset_facts(build->toolset) : NULL}
                 : (struct versions){0};
}

/* An old variant often lacks the files that were added since. */
static bool compile_the_same(const struct map *left, const struct map *right)
{
    size_t shared = 0;
    for (size_t i = 0; i < left->entries.count; i++)
        shared += map_get(right, left->entries.items[i].key) != NULL;
    return shared && shared * 2 >= left->entries.count && shared * 2 >= right->entries.count;
}

/* An app_vs2017 that replaced an app which no longer loads is the one to upgrade, and nothing to keep. */
static bool is_successor(struct arena *arena, const struct context *context, struct project_file tagged_file,
                         struct project_file plain_file)
{
    const struct versions tagged = read_versions(arena, context, tagged_file);
    const struct versions plain = read_versions(arena, context, plain_file);
    if (plain.toolkit && tagged.toolkit != plain.toolkit)
        return tagged.toolkit > plain.toolkit && machine_has_toolkit(context->machine, plain.toolkit) != TRUTH_YES;
    return plain.toolset && tagged.toolset && tagged.toolset->year > plain.toolset->year &&
           machine_has_toolset(context->machine, plain.toolset->name) != TRUTH_YES;
}

/* The projects that a family's others may be variants of. Either may be NULL. */
struct leaders {
    const struct candidate *plain;
    const struct candidate *newest; /* of those with tags */
};

static struct leaders find_leaders(const struct candidates *family)
{
    struct leaders leaders = {0};
    for (const struct candidate *member = family->items; member < family->items + family->count; member++) {
        const struct candidate **leader = is_tagged(member->tags) ? &leaders.newest : &leaders.plain;
        if (!*leader || compare_tags(member->tags, (*leader)->tags) > 0)
            *leader = member;
    }
    return leaders;
}

struct families {
    const struct context *context;
    struct map by_name; /* to `struct candidates` */
};

static void mark_variants(void *job_context, size_t index, struct worker *worker)
{
    const struct families *families = job_context;
    const struct context *context = families->context;
    const struct candidates *family = families->by_name.entries.items[index].value;
    const struct leaders leaders = find_leaders(family);
    if (family->count == 1 || !leaders.newest)
        return;
    struct arena scratch = {0};
    const struct map newest = read_sources(&worker->scratch, context, leaders.newest->file.path);
    const struct map plain =
        leaders.plain ? read_sources(&worker->scratch, context, leaders.plain->file.path) : (struct map){0};
    for (struct candidate *member = family->items; member < family->items + family->count; member++) {
        if (!is_tagged(member->tags))
            continue;
        const struct map own = member == leaders.newest ? newest : read_sources(&scratch, context, member->file.path);
        member->is_variant =
            (compare_tags(member->tags, leaders.newest->tags) < 0 && compile_the_same(&own, &newest)) ||
            (leaders.plain && compile_the_same(&own, &plain) &&
             !is_successor(&scratch, context, member->file, leaders.plain->file));
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

struct map find_variants(const struct engine_request *request, const struct inventory *inventory)
{
    struct arena scratch = {0};
    struct families families = {.context = &request->context};
    for (size_t i = 0; i < inventory->projects.count; i++) {
        struct candidate candidate = {.file = inventory->projects.items[i]};
        const char *name = family_of(&scratch, candidate.file.path, request->root, &candidate.tags);
        struct candidates *family = map_get(&families.by_name, name);
        if (!family)
            map_put(&scratch, &families.by_name, name, family = NEW(&scratch, struct candidates));
        ARRAY_PUSH(&scratch, family, candidate);
    }
    pool_run(&scratch, request->threads, families.by_name.entries.count, mark_variants, &families);
    struct map variants = {0};
    for (size_t i = 0; i < families.by_name.entries.count; i++) {
        const struct candidates *family = families.by_name.entries.items[i].value;
        for (size_t member = 0; member < family->count; member++)
            if (family->items[member].is_variant)
                map_add(request->arena, &variants, family->items[member].file.path);
    }
    arena_free(&scratch);
    return variants;
}

static void drop_paths(const struct map *variants, struct strings *paths, size_t together)
{
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i += together) {
        if (map_get(variants, paths->items[i]) || map_get(variants, paths->items[i + together - 1]))
            continue;
        for (size_t j = 0; j < together; j++)
            paths->items[kept++] = paths->items[i + j];
    }
    paths->count = kept;
}

void drop_variants(const struct map *variants, struct inventory *inventory)
{
    size_t kept = 0;
    for (size_t i = 0; i < inventory->projects.count; i++)
        if (!map_get(variants, inventory->projects.items[i].path))
            inventory->projects.items[kept++] = inventory->projects.items[i];
    inventory->projects.count = kept;
    for (size_t i = 0; i < inventory->solutions.count; i++) {
        drop_paths(variants, &inventory->solutions.items[i].projects, 1);
        drop_paths(variants, &inventory->solutions.items[i].dependencies, 2);
    }
}
