#include "engine/version_notes.h"

#include "facts/architectures.h"
#include "model/solver/target.h"

enum { LOSSES_TOLD = 4, NAMES_TOLD = 3, CAPABILITY_LIMIT = 200 };

/* One configuration, as it was and as it is. */
struct pair {
    const char *project; /* as it is shown */
    const struct build_versions *before;
    const struct build_versions *after;
};

struct pairs {
    ARRAY_FIELDS(struct pair);
};

struct capabilities {
    ARRAY_FIELDS(int);
};

/* A new Debug|x64 is compared with the Debug|Win32 that it was copied from. */
static const struct build_versions *earlier_self(const struct project_versions *before, const char *name)
{
    const struct build_versions *model = NULL;
    for (size_t i = 0; i < before->count; i++) {
        if (text_equal(before->items[i].name, name))
            return &before->items[i];
        if (!model && strncmp(before->items[i].name, name, strcspn(name, "|") + 1) == 0)
            model = &before->items[i];
    }
    return model;
}

static struct pairs pair_builds(const struct engine_request *request, const struct mended *mended)
{
    struct arena *arena = request->arena;
    const struct tree *tree = &mended->remaining.tree;
    struct pairs pairs = {0};
    for (const struct outline *project = tree->projects; project < tree->projects + tree->project_count; project++) {
        const struct project_versions *before = map_get(&mended->versions_before, project->file.path);
        const char *shown = context_path(arena, &request->context, project->file.path);
        for (size_t i = 0; before && !project->is_generated && i < project->versions.count; i++) {
            const struct build_versions *after = &project->versions.items[i];
            const struct build_versions *earlier = earlier_self(before, after->name);
            if (earlier && after->is_possible)
                ARRAY_PUSH(arena, &pairs, (struct pair){shown, earlier, after});
        }
    }
    return pairs;
}

static void add_note_text(struct arena *arena, struct consequences *notes, const char *text)
{
    ARRAY_PUSH(arena, notes, (struct consequence){.text = text});
}

static bool is_older_toolset(const char *toolset, const char *than)
{
    const struct toolset_facts *left = toolset ? toolset_facts(toolset) : NULL;
    const struct toolset_facts *right = than ? toolset_facts(than) : NULL;
    return left && right && left->year < right->year;
}

static void note_downgrade(struct arena *arena, const struct pairs *pairs, struct consequences *notes)
{
    struct strings steps = {0};
    struct map projects = {0};
    struct strings names = {0};
    for (const struct pair *pair = pairs->items; pair && pair < pairs->items + pairs->count; pair++) {
        const bool of_toolkit = pair->after->toolkit && pair->after->toolkit < pair->before->toolkit;
        const bool of_toolset = is_older_toolset(pair->after->toolset, pair->before->toolset);
        if (of_toolkit)
            strings_add_once(arena, &steps,
                             text_format(arena, "from CUDA %s to %s", version_text(arena, pair->before->toolkit),
                                         version_text(arena, pair->after->toolkit)));
        if (of_toolset)
            strings_add_once(arena, &steps,
                             text_format(arena, "from %s to %s", pair->before->toolset, pair->after->toolset));
        if ((of_toolkit || of_toolset) && map_add(arena, &projects, pair->project))
            ARRAY_PUSH(arena, &names, pair->project);
    }
    if (steps.count)
        add_note_text(arena, notes,
                      text_format(arena,
                                  "this is a downgrade of %s, %s; code that needs the newer version will not compile",
                                  first_few(arena, &names, NAMES_TOLD), first_few(arena, &steps, LOSSES_TOLD)));
}

/* Those of desktop and server GPUs, ascending. */
static struct capabilities known_capabilities(struct arena *arena)
{
    struct capabilities all = {0};
    for (int number = 1; number < CAPABILITY_LIMIT; number++) {
        size_t row = 0;
        while (toolkit_row(row) && !toolkit_has_architecture(toolkit_row(row), number, '\0'))
            row++;
        if (toolkit_row(row) && !architecture_is_embedded(number))
            ARRAY_PUSH(arena, &all, number);
    }
    return all;
}

static bool stops_running(const struct pair *pair, int capability)
{
    const enum coverage after = versions_coverage(pair->after, capability);
    const struct toolkit_facts *toolkit = pair->after->toolkit ? toolkit_facts(pair->after->toolkit) : NULL;
    /* Whatever the new architectures are, none is older than the toolkit's oldest. */
    const bool is_too_old = after == COVERAGE_UNKNOWN && toolkit && capability < oldest_architecture(toolkit);
    return versions_coverage(pair->before, capability) > COVERAGE_NONE && (after == COVERAGE_NONE || is_too_old);
}

static bool falls_to_ptx(const struct pair *pair, int capability)
{
    return versions_coverage(pair->before, capability) == COVERAGE_EXACT &&
           versions_coverage(pair->after, capability) == COVERAGE_PTX;
}

/* "3.0 (Kepler) to 6.1 (Pascal) and 12.0 (Blackwell)", or "" for none. */
static const char *describe_lost(struct arena *arena, const struct capabilities *all, const struct pair *pair)
{
    struct strings runs = {0};
    for (size_t first = 0, end = 0; first < all->count; first = end + 1) {
        for (end = first; end < all->count && stops_running(pair, all->items[end]);)
            end++;
        if (end == first + 1)
            ARRAY_PUSH(arena, &runs, capability_text(arena, all->items[first]));
        else if (end > first)
            ARRAY_PUSH(arena, &runs,
                       text_format(arena, "%s to %s", capability_text(arena, all->items[first]),
                                   capability_text(arena, all->items[end - 1])));
    }
    return strings_prose(arena, &runs, "and");
}

static const char *describe_slowed(struct arena *arena, const struct capabilities *all, const struct pair *pair)
{
    struct strings names = {0};
    for (size_t i = 0; i < all->count; i++)
        if (falls_to_ptx(pair, all->items[i]))
            ARRAY_PUSH(arena, &names, text_format(arena, "sm_%d", all->items[i]));
    return strings_prose(arena, &names, "and");
}

/* Notes that builds with this key lose this. It maps to "" once they disagree. */
static void record_loss(struct arena *arena, struct map *losses, const char *key, const char *loss)
{
    const char *known = map_get(losses, key);
    map_put(arena, losses, key, known && !text_equal(known, loss) ? "" : loss);
}

/* The builds that lose the same, and the losses by configuration and by project. */
struct losses {
    struct map builds; /* a loss to `struct pairs` */
    struct map by_configuration;
    struct map by_project;
    size_t compared;
};

/* By configuration if that tells them from all other builds, and else by project. */
static const char *name_builds(struct arena *arena, const struct losses *losses, const char *loss)
{
    const struct pairs *pairs = map_get(&losses->builds, loss);
    bool by_configuration = true;
    for (size_t i = 0; i < pairs->count; i++)
        by_configuration &= text_equal(map_get(&losses->by_configuration, pairs->items[i].after->name), loss) &&
                            *pairs->items[i].after->name;
    struct strings names = {0};
    struct map named = {0};
    for (const struct pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        const bool is_whole = text_equal(map_get(&losses->by_project, pair->project), loss);
        const char *name = by_configuration ? pair->after->name : pair->project;
        if (!by_configuration && !is_whole)
            name = text_format(arena, "%s of %s", pair->after->name, name);
        if (map_add(arena, &named, name))
            ARRAY_PUSH(arena, &names, name);
    }
    return first_few(arena, &names, by_configuration ? NAMES_TOLD : 1);
}

static bool has_same_code(const struct build_versions *left, const struct build_versions *right)
{
    bool is_same = left->toolkit == right->toolkit && left->code.count == right->code.count;
    for (size_t i = 0; is_same && i < left->code.count; i++) {
        const struct architecture *one = &left->code.items[i];
        const struct architecture *other = &right->code.items[i];
        is_same = one->number == other->number && one->suffix == other->suffix && one->is_virtual == other->is_virtual;
    }
    return is_same;
}

typedef const char *loss_describer(struct arena *arena, const struct capabilities *all, const struct pair *pair);

/* "3.0 (Kepler) in Release|x64; 3.0 (Kepler) to 6.1 (Pascal) in Debug|x64", or NULL when no build loses anything. */
static const char *describe_losses(struct arena *arena, const struct pairs *pairs, const struct capabilities *all,
                                   loss_describer *describe)
{
    struct losses losses = {0};
    const struct pair *last = NULL;
    const char *loss = NULL;
    for (const struct pair *pair = pairs->items; pair && pair < pairs->items + pairs->count; pair++) {
        if (!pair->before->code.count)
            continue;
        if (!last || !has_same_code(last->before, pair->before) || !has_same_code(last->after, pair->after))
            loss = describe(arena, all, pair);
        last = pair;
        losses.compared++;
        record_loss(arena, &losses.by_configuration, pair->after->name, loss);
        record_loss(arena, &losses.by_project, pair->project, loss);
        struct pairs *same = map_get(&losses.builds, loss);
        if (!same && *loss)
            map_put(arena, &losses.builds, loss, same = NEW(arena, struct pairs));
        if (same)
            ARRAY_PUSH(arena, same, *pair);
    }
    struct strings parts = {0};
    const size_t count = losses.builds.entries.count;
    for (size_t i = 0; i < count && i < LOSSES_TOLD; i++) {
        const struct map_entry *entry = &losses.builds.entries.items[i];
        const bool is_all = ((const struct pairs *)entry->value)->count == losses.compared;
        ARRAY_PUSH(arena, &parts,
                   is_all ? entry->key
                          : text_format(arena, "%s in %s", entry->key, name_builds(arena, &losses, entry->key)));
    }
    if (count > LOSSES_TOLD)
        ARRAY_PUSH(arena, &parts, "others elsewhere");
    return count ? strings_join(arena, &parts, "; ") : NULL;
}

static void note_lost_gpus(struct arena *arena, const struct pairs *pairs, struct consequences *notes)
{
    const struct capabilities all = known_capabilities(arena);
    const char *lost = describe_losses(arena, pairs, &all, describe_lost);
    const char *slowed = describe_losses(arena, pairs, &all, describe_slowed);
    struct strings sentences = {0};
    if (lost)
        ARRAY_PUSH(arena, &sentences,
                   text_format(arena, "GPUs of these compute capabilities can no longer run the program: %s", lost));
    if (slowed)
        ARRAY_PUSH(
            arena, &sentences,
            text_format(arena, "%shese GPUs lose their machine code, and run from PTX: %s", lost ? "T" : "t", slowed));
    if (sentences.count)
        add_note_text(arena, notes, strings_join(arena, &sentences, ". "));
}

static bool is_left_to_ptx(const struct pairs *pairs, int capability)
{
    for (size_t i = 0; i < pairs->count; i++) {
        const struct build_versions *after = pairs->items[i].after;
        const struct toolkit_facts *toolkit = after->toolkit ? toolkit_facts(after->toolkit) : NULL;
        if (after->embeds_code && toolkit && toolkit_has_architecture(toolkit, capability, '\0') &&
            versions_coverage(after, capability) == COVERAGE_PTX)
            return true;
    }
    return false;
}

static void offer_native_code(const struct engine_request *request, const struct pairs *pairs,
                              struct consequences *notes)
{
    struct arena *arena = request->arena;
    const struct target_gpus gpus = target_gpus(arena, &request->context);
    struct strings names = {0};
    for (size_t i = 0; i < gpus.count; i++)
        if (!gpus.items[i].is_goal && is_left_to_ptx(pairs, gpus.items[i].capability))
            strings_add_once(arena, &names, gpus.items[i].name);
    if (names.count && !request->context.goal.native_gpus)
        add_note_text(arena, notes,
                      text_format(arena,
                                  "for %s there is only PTX, which the driver compiles when the program first starts; "
                                  "--gpu native adds machine code",
                                  strings_prose(arena, &names, "and")));
}

void add_version_notes(const struct engine_request *request, const struct mended *mended, struct consequences *notes)
{
    const struct pairs pairs = pair_builds(request, mended);
    note_downgrade(request->arena, &pairs, notes);
    if (mended->changes.count)
        note_lost_gpus(request->arena, &pairs, notes);
    if (request->context.goal.upgrade)
        offer_native_code(request, &pairs, notes);
}
