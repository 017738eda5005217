#include "model/findings/merge.h"

#include "model/findings/rule.h"

#include <string.h>

static int compare_sizes(size_t left, size_t right)
{
    return (left > right) - (left < right);
}

static int compare_texts(const char *left, const char *right)
{
    return left == right ? 0 : strcmp(left ? left : "", right ? right : "");
}

static int compare_causes(const struct finding *left, const struct finding *right)
{
    int order = compare_texts(left->location.path, right->location.path);
    if (!order)
        order = compare_sizes(left->location.offset, right->location.offset);
    if (!order)
        order = compare_texts(left->rule->name, right->rule->name);
    return order ? order : compare_texts(left->message, right->message);
}

struct ranked {
    const struct finding *finding;
    size_t rank;
};

/* The gravest of a cause leads, and among equals the first, so that the result is the same on every run. */
static int compare_ranked(const void *left_pointer, const void *right_pointer)
{
    const struct ranked *left = left_pointer;
    const struct ranked *right = right_pointer;
    int order = compare_causes(left->finding, right->finding);
    if (!order)
        order = compare_sizes(right->finding->severity, left->finding->severity);
    return order ? order : compare_sizes(left->rank, right->rank);
}

static const struct ranked *sorted(struct arena *arena, const struct finding_list *list)
{
    struct ranked *ranked = arena_reserve(arena, list->count * sizeof *ranked);
    for (size_t i = 0; i < list->count; i++)
        ranked[i] = (struct ranked){list->items[i], i};
    array_sort(ranked, list->count, sizeof *ranked, compare_ranked);
    return ranked;
}

static int compare_edits(const void *left_pointer, const void *right_pointer)
{
    const struct edit *left = left_pointer;
    const struct edit *right = right_pointer;
    int order = compare_texts(left->path, right->path);
    if (!order)
        order = compare_sizes(left->start, right->start);
    if (!order)
        order = compare_sizes(left->end, right->end);
    return order ? order : strcmp(left->text, right->text);
}

static bool overlaps(const struct edit *earlier, const struct edit *later)
{
    return text_equal(earlier->path, later->path) &&
           (later->start < earlier->end || compare_edits(earlier, later) == 0);
}

/* Configurations that share a cause may want different edits for it. False if those cannot all be made. */
static bool drop_repeated_edits(struct finding *finding)
{
    ARRAY_SORT(&finding->fix.edits, compare_edits);
    size_t kept = 0;
    for (size_t i = 0; i < finding->fix.edits.count; i++) {
        const struct edit *edit = &finding->fix.edits.items[i];
        if (!kept || !overlaps(&finding->fix.edits.items[kept - 1], edit))
            finding->fix.edits.items[kept++] = *edit;
        else if (compare_edits(&finding->fix.edits.items[kept - 1], edit) != 0)
            return false;
    }
    finding->fix.edits.count = kept;
    return true;
}

static void add_edits(struct arena *arena, struct finding *finding, const struct finding *other)
{
    for (size_t i = 0; i < other->fix.edits.count; i++)
        ARRAY_PUSH(arena, &finding->fix.edits, other->fix.edits.items[i]);
}

static struct finding *join(struct arena *arena, const struct ranked *same, size_t count)
{
    const struct finding *first = same[0].finding;
    struct finding *joined = arena_reserve(arena, sizeof *joined);
    *joined = *first;
    joined->projects = joined->configurations = joined->notes = (struct strings){0};
    memset(&joined->fix.edits, 0, sizeof joined->fix.edits);
    const struct finding *preferred = first;
    for (size_t i = 0; i < count; i++) {
        const struct finding *other = same[i].finding;
        strings_add_all(arena, &joined->projects, &other->projects);
        strings_add_all(arena, &joined->configurations, &other->configurations);
        add_edits(arena, joined, other);
        if (other->portable_places < joined->portable_places)
            joined->portable_places = other->portable_places;
        joined->holds_upgrade |= other->holds_upgrade;
        if (other->fix.kind < joined->fix.kind || !other->fix.edits.count) {
            joined->fix.kind = other->fix.edits.count ? other->fix.kind : FIX_NONE;
            first = other;
        }
        if (other->fix.stage < preferred->fix.stage)
            preferred = other;
    }
    strings_add_all(arena, &joined->notes, &first->notes);
    strings_sort_unique(&joined->projects);
    strings_sort_unique(&joined->configurations);
    joined->fix.stage = preferred->fix.stage;
    /* One configuration drops sm_20 from a line where another replaces it, say: the earlier stage has its way. */
    if (!drop_repeated_edits(joined)) {
        joined->fix.edits.count = 0;
        add_edits(arena, joined, preferred);
        joined->fix.description = preferred->fix.description;
        /* A line that one value uses twice may be asked to change in two ways. */
        if (!drop_repeated_edits(joined))
            joined->fix.kind = FIX_NONE;
    }
    if (joined->fix.kind == FIX_NONE)
        withdraw_fix(joined);
    joined->owner = NULL;
    return joined;
}

struct finding_list findings_merge(struct arena *arena, const struct finding_list *all)
{
    struct finding_list merged = {0};
    const struct ranked *ranked = sorted(arena, all);
    for (size_t start = 0, end = 0; start < all->count; start = end) {
        end++;
        while (end < all->count && compare_causes(ranked[start].finding, ranked[end].finding) == 0)
            end++;
        /* One without an owner has been joined before. */
        const bool is_done = end == start + 1 && !ranked[start].finding->owner;
        ARRAY_PUSH(arena, &merged, is_done ? all->items[ranked[start].rank] : join(arena, ranked + start, end - start));
    }
    return merged;
}

/* Paths, names and most notes repeat, so each is copied once. */
struct copier {
    struct arena *arena;
    struct arena *scratch;
    const char *lasting;
    struct map copies;
};

static const char *copy_text(struct copier *copier, const char *text)
{
    if (!text || text == copier->lasting)
        return text;
    struct map_entry *entry = map_obtain(copier->scratch, &copier->copies, text);
    if (!entry->value)
        entry->value = text_slice(copier->arena, text, entry->length);
    return entry->value;
}

static void *copy_items(struct copier *copier, const void *items, size_t size)
{
    return size ? memcpy(arena_reserve(copier->arena, size), items, size) : NULL;
}

static void copy_strings(struct copier *copier, struct strings *strings)
{
    strings->items = copy_items(copier, strings->items, strings->count * sizeof *strings->items);
    strings->capacity = strings->count;
    for (size_t i = 0; i < strings->count; i++)
        strings->items[i] = copy_text(copier, strings->items[i]);
}

static void copy_location(struct copier *copier, struct location *location)
{
    location->path = copy_text(copier, location->path);
    location->excerpt = copy_text(copier, location->excerpt);
}

static struct finding *copy_finding(struct copier *copier, const struct finding *original)
{
    struct finding *finding = copy_items(copier, original, sizeof *original);
    finding->message = copy_text(copier, finding->message);
    finding->unless_built = copy_text(copier, finding->unless_built);
    finding->job = copy_text(copier, finding->job);
    finding->command = copy_text(copier, finding->command);
    finding->cause = copy_text(copier, finding->cause);
    finding->fix.description = copy_text(copier, finding->fix.description);
    finding->fix.support = copy_text(copier, finding->fix.support);
    finding->fix.consequence = copy_text(copier, finding->fix.consequence);
    copy_location(copier, &finding->location);
    copy_strings(copier, &finding->notes);
    copy_strings(copier, &finding->projects);
    copy_strings(copier, &finding->configurations);
    finding->related.items =
        copy_items(copier, finding->related.items, finding->related.count * sizeof(struct related));
    finding->related.capacity = finding->related.count;
    for (size_t i = 0; i < finding->related.count; i++) {
        copy_location(copier, &finding->related.items[i].location);
        finding->related.items[i].message = copy_text(copier, finding->related.items[i].message);
    }
    finding->fix.edits.items =
        copy_items(copier, finding->fix.edits.items, finding->fix.edits.count * sizeof(struct edit));
    finding->fix.edits.capacity = finding->fix.edits.count;
    for (size_t i = 0; i < finding->fix.edits.count; i++) {
        finding->fix.edits.items[i].path = copy_text(copier, finding->fix.edits.items[i].path);
        finding->fix.edits.items[i].text = copy_text(copier, finding->fix.edits.items[i].text);
    }
    return finding;
}

/* A kept array has no spare room, so adding to one moves it. Only the edits are changed in place. */
struct finding *finding_to_alter(struct arena *arena, const struct finding *kept)
{
    struct finding *finding = memcpy(arena_reserve(arena, sizeof *kept), kept, sizeof *kept);
    struct edits *edits = &finding->fix.edits;
    edits->items = copy_items(&(struct copier){.arena = arena}, edits->items, edits->count * sizeof *edits->items);
    return finding;
}

struct finding_list findings_keep(struct arena *arena, const struct findings *job)
{
    struct copier copier = {.arena = arena, .scratch = job->arena, .lasting = job->lasting};
    const struct finding_list merged = findings_merge(job->arena, &job->list);
    struct finding_list kept = {0};
    for (size_t i = 0; i < merged.count; i++)
        ARRAY_PUSH(arena, &kept, copy_finding(&copier, merged.items[i]));
    return kept;
}
