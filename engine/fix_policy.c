#include "engine/fix_policy.h"

#include "base/path.h"
#include "model/solver/groups.h"

/* 1. Safety. contested_sheets.c lowers it for a sheet that serves several toolkits. */

bool fix_is_wanted(const struct engine_request *request, const struct finding *finding)
{
    return finding->fix.kind == FIX_SAFE || (finding->fix.kind == FIX_UNSAFE && request->unsafe);
}

/* 2. The named folder. */

static void confine_fixes(struct arena *arena, const struct engine_request *request,
                          const struct finding_list *findings)
{
    const char *root = request_real_root(arena, request);
    struct map identities = {0};
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        for (size_t edit = 0; edit < finding->fix.edits.count; edit++) {
            const char *path = finding->fix.edits.items[edit].path;
            const char *identity = map_get(&identities, path);
            if (!identity)
                map_put(arena, &identities, path, identity = files_identity(request->context.files, arena, path));
            if (path_is_inside(identity, root))
                continue;
            const char *folder = path_common(arena, root, path_parent(arena, identity));
            withdraw_fix(finding);
            ARRAY_PUSH(
                arena, &finding->notes,
                text_format(arena, "not fixed, because %s is outside the folder that was named; pass %s instead",
                            message_path(arena, request->messages, identity),
                            quoted_path(arena, message_path(arena, request->messages, folder ? folder : identity))));
        }
    }
}

/* 3. Holds. A map of them leads from a project's path to the name of the rule that is in its way. */

static const char *holder_of(const struct map *held, const struct finding *finding)
{
    const char *holder = NULL;
    for (size_t i = 0; i < finding->projects.count && !holder; i++)
        holder = map_get(held, finding->projects.items[i]);
    return holder;
}

/* True if any was not held yet. */
static bool hold_projects(struct arena *arena, struct map *held, const struct finding *finding, const char *holder)
{
    const size_t before = held->entries.count;
    for (size_t i = 0; i < finding->projects.count; i++)
        if (!map_get(held, finding->projects.items[i]))
            map_put(arena, held, finding->projects.items[i], holder);
    return held->entries.count > before;
}

static const char *edit_key(struct arena *arena, const struct edit *edit)
{
    return text_format(arena, "%zu:%s", edit->start, edit->path);
}

static size_t version_edit_count(const struct finding *finding)
{
    return finding->rule->coupling == COUPLING_LEADS ? finding->fix.edits.count : 0;
}

/*
 * Two projects take their CUDA version from one line of a sheet, and the first is held. Changing the line for the
 * second would move the first as well, so the second is held too. True if more projects are held now.
 */
static bool spread_through_sheets(struct arena *arena, const struct finding_list *findings, struct map *held)
{
    struct arena scratch = {0};
    struct map frozen = {0};
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = findings->items[i];
        const char *holder = version_edit_count(finding) ? holder_of(held, finding) : NULL;
        for (size_t edit = 0; holder && edit < version_edit_count(finding); edit++)
            map_put(&scratch, &frozen, edit_key(&scratch, &finding->fix.edits.items[edit]), holder);
    }
    bool grew = false;
    for (size_t i = 0; frozen.entries.count && i < findings->count; i++) {
        const struct finding *finding = findings->items[i];
        for (size_t edit = 0; edit < version_edit_count(finding) && !holder_of(held, finding); edit++) {
            const char *holder = map_get(&frozen, edit_key(&scratch, &finding->fix.edits.items[edit]));
            grew |= holder && hold_projects(arena, held, finding, holder);
        }
    }
    arena_free(&scratch);
    return grew;
}

/* The user does not see an accepted finding, and must be told where to look. */
static const char *name_as_obstacle(const struct engine_request *request, const struct finding *finding)
{
    static const char *const ways[] = {[ACCEPTED_BY_COMMENT] = "suppressed by a comment",
                                       [ACCEPTED_BY_EXCLUDE] = "in an excluded file",
                                       [ACCEPTED_BY_BASELINE] = "in the baseline"};
    return finding->acceptance == ACCEPTED_NOT
               ? finding->rule->name
               : text_format(request->arena, "%s (%s)", finding->rule->name, ways[finding->acceptance]);
}

static void hold_fixes(struct arena *arena, const struct engine_request *request, const struct finding_list *findings,
                       struct map *held)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = findings->items[i];
        const bool blocks_upgrade = finding->holds_upgrade ||
                                    (finding->rule->coupling == COUPLING_LEADS && finding->severity == SEVERITY_ERROR);
        if (blocks_upgrade && !fix_is_wanted(request, finding))
            hold_projects(arena, held, finding, name_as_obstacle(request, finding));
    }
    if (!held->entries.count)
        return;
    while (spread_through_sheets(arena, findings, held))
        continue;
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        const char *holder = finding->rule->coupling != COUPLING_NONE && fix_is_wanted(request, finding)
                                 ? holder_of(held, finding)
                                 : NULL;
        if (holder) {
            withdraw_fix(finding);
            ARRAY_PUSH(
                arena, &finding->notes,
                text_format(arena, "not fixed, so that no project is left half upgraded; see to %s first", holder));
        }
    }
}

void withdraw_barred_fixes(struct arena *arena, const struct engine_request *request,
                           const struct finding_list *findings, struct map *held)
{
    confine_fixes(arena, request, findings);
    hold_fixes(arena, request, findings, held);
}

struct strings projects_moved_by(struct arena *arena, const struct tree *tree, const struct finding *fix)
{
    struct strings moved = {0};
    for (size_t i = 0; fix->rule->coupling != COUPLING_NONE && i < fix->projects.count; i++) {
        const struct outline *outline = map_get(&tree->by_path, fix->projects.items[i]);
        /* Mending a file's syntax moves no version, so it need not be taken back if the rest cannot follow. */
        if (outline && outline->is_readable)
            ARRAY_PUSH(arena, &moved, outline->file.path);
    }
    return moved;
}

bool hold_half_upgraded(struct arena *arena, const struct tree *tree, struct fix_history *history,
                        const struct fix_decision *decision)
{
    const size_t before = history->held.entries.count;
    for (const struct outline *project = tree->projects; project < tree->projects + tree->project_count; project++)
        if (project->awaits_toolkit && map_get(&history->moved, project->file.path))
            map_put(arena, &history->held, project->file.path, "its CUDA version (the rule that changes it is off)");
    for (size_t i = 0; i < decision->held.entries.count; i++) {
        const struct map_entry *hold = &decision->held.entries.items[i];
        if (map_get(&history->moved, hold->key))
            map_put(arena, &history->held, text_copy(arena, hold->key), hold->value);
    }
    history->moved = (struct map){0};
    return history->held.entries.count > before;
}

void spread_to_tied_projects(struct arena *arena, const struct tree *tree, struct map *projects)
{
    struct arena scratch = {0};
    const size_t *leaders = group_leaders(&scratch, tree);
    const void **values = arena_allocate(&scratch, tree->project_count * sizeof *values);
    for (size_t i = 0; i < tree->project_count; i++)
        if (!values[leaders[i]])
            values[leaders[i]] = map_get(projects, tree->projects[i].file.path);
    for (size_t i = 0; i < tree->project_count; i++)
        if (values[leaders[i]] && !map_get(projects, tree->projects[i].file.path))
            map_put(arena, projects, tree->projects[i].file.path, values[leaders[i]]);
    arena_free(&scratch);
}

/* 4. Stuck projects. */

void give_up_on(const struct engine_request *request, struct fix_history *history, const struct finding *fix,
                const char *why)
{
    struct arena *arena = request->arena;
    const char *note = text_format(arena, "not fixed, because %s; --ignore %s skips that fix", why, fix->rule->name);
    for (size_t i = 0; i < fix->projects.count; i++)
        if (!map_get(&history->stuck, fix->projects.items[i]))
            map_put(arena, &history->stuck, text_copy(arena, fix->projects.items[i]), note);
    for (size_t i = 0; !fix->projects.count && i < fix->fix.edits.count; i++)
        map_put(arena, &history->stuck, text_copy(arena, fix->fix.edits.items[i].path), note);
}

static void withdraw_stuck_fixes(struct arena *arena, const struct engine_request *request,
                                 const struct finding_list *findings, const struct map *stuck)
{
    for (size_t i = 0; stuck->entries.count && i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        const char *note = holder_of(stuck, finding);
        for (size_t edit = 0; !note && edit < finding->fix.edits.count; edit++)
            note = map_get(stuck, finding->fix.edits.items[edit].path);
        if (note && fix_is_wanted(request, finding)) {
            withdraw_fix(finding);
            ARRAY_PUSH(arena, &finding->notes, note);
        }
    }
}

/* 5. Stages. */

/*
 * Whether a project's fixes of this stage wait until a round has none of an earlier one. A group of settings that is
 * for CUDA 9.0 alone, say, no longer applies once the import is 12.8, and must not be edited. Settings do not wait for
 * replacements, which would cost a round: it is enough that they lose where both want the same bytes.
 */
static bool waits_for_earlier_stages(enum fix_stage stage)
{
    return stage != STAGE_SETTINGS;
}

static struct finding_list fixes_due(struct arena *arena, const struct engine_request *request,
                                     const struct finding_list *findings)
{
    struct finding_list due = {0};
    struct map busy = {0};
    size_t marked = 0;
    for (enum fix_stage stage = STAGE_VERSIONS; stage <= STAGE_PORTABILITY; stage++) {
        for (; waits_for_earlier_stages(stage) && marked < due.count; marked++)
            hold_projects(arena, &busy, due.items[marked], due.items[marked]->rule->name);
        for (size_t i = 0; i < findings->count; i++) {
            struct finding *finding = findings->items[i];
            if (finding->fix.stage == stage && fix_is_wanted(request, finding) && !holder_of(&busy, finding))
                ARRAY_PUSH(arena, &due, finding);
        }
    }
    return due;
}

struct fix_decision decide_fixes(struct arena *arena, const struct engine_request *request,
                                 const struct finding_list *findings, const struct fix_history *history)
{
    /* This round's holds stay out of the history, since one of its fixes may remove what is in a project's way. */
    struct fix_decision decision = {0};
    for (size_t i = 0; i < history->held.entries.count; i++)
        map_put(arena, &decision.held, history->held.entries.items[i].key, history->held.entries.items[i].value);
    withdraw_stuck_fixes(arena, request, findings, &history->stuck);
    revise_decision(arena, request, findings, &decision);
    return decision;
}

void revise_decision(struct arena *arena, const struct engine_request *request, const struct finding_list *findings,
                     struct fix_decision *decision)
{
    withdraw_barred_fixes(arena, request, findings, &decision->held);
    decision->due = fixes_due(arena, request, findings);
}
