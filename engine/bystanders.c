#include "engine/bystanders.h"

#include "engine/linkers.h"
#include "engine/proposals.h"
#include "engine/trial.h"
#include "model/formats/formats.h"
#include "model/project/format.h"

/* Ported source code still compiles with this toolkit. */
enum { OLDEST_FOR_PORTED_CODE = VERSION(11, 8) };

struct hearing {
    struct arena *arena;
    const struct guard *guard;
    const struct engine_request *request;
    const struct analysis *analysis;
    struct fix_decision *decision;
};

static const struct outline *outline_of(const struct hearing *hearing, const char *path)
{
    return map_get(&hearing->analysis->tree.by_path, path);
}

/* Whether it keeps its own versions, whatever the run is to move projects to. */
static bool stays_behind(const struct hearing *hearing, const struct reader *reader)
{
    const char *path = reader->file.path;
    return reader->is_outside || outline_of(hearing, path)->is_generated || map_get(&hearing->decision->held, path) ||
           map_get(&hearing->guard->history->stuck, path);
}

static void object(const struct hearing *hearing, const struct shared_edit *shared, const struct reader *reader)
{
    struct proposal *proposal = shared->proposal;
    proposal->objector = proposal->objector ? proposal->objector : reader;
    map_add(hearing->arena, &proposal->barred, shared->edit->path);
}

/* No rule can tell whether edited code compiles with an older toolkit, or with source files that were not examined. */
static bool cannot_take_source_edit(const struct hearing *hearing, const struct reader *reader,
                                    const struct finding *fix)
{
    const char *path = reader->file.path;
    if (reader->is_outside || map_get(&hearing->guard->history->stuck, path))
        return true;
    const struct outline *own = outline_of(hearing, path);
    const struct outline *asker = fix->projects.count ? outline_of(hearing, fix->projects.items[0]) : NULL;
    if (own->awaits_toolkit && stays_behind(hearing, reader))
        return true;
    return asker && own->planned_toolkit && own->planned_toolkit < asker->planned_toolkit &&
           own->planned_toolkit < OLDEST_FOR_PORTED_CODE;
}

static void hear_about_sources(const struct hearing *hearing, const struct proposals *proposals)
{
    const struct map lists = readers_of_sources(hearing->guard->readers, hearing->arena, &proposals->identities);
    for (size_t i = 0; lists.entries.count && i < proposals->count; i++) {
        const struct proposal *proposal = proposals->items[i];
        for (size_t edit = 0; edit < proposal->edits.count; edit++) {
            const struct reader_list *readers = map_get(&lists, proposal->edits.items[edit]->identity);
            for (size_t reader = 0; readers && !proposal->objector && reader < readers->count; reader++)
                if (cannot_take_source_edit(hearing, readers->items[reader], proposal->fixes.items[0]))
                    object(hearing, proposal->edits.items[edit], readers->items[reader]);
        }
    }
}

/* One that stays behind is seen twice: conditions on what is installed are decided only on the run's computer. */
static struct subjects subjects_of(const struct hearing *hearing, const struct reader_list *readers)
{
    const struct context *context = &hearing->request->context;
    const struct context *own = own_versions(hearing->arena, context);
    struct subjects subjects = {0};
    for (size_t i = 0; i < readers->count; i++) {
        const bool stays = stays_behind(hearing, readers->items[i]);
        ARRAY_PUSH(hearing->arena, &subjects, (struct subject){readers->items[i], stays ? own : context, true});
        if (stays)
            ARRAY_PUSH(hearing->arena, &subjects, (struct subject){readers->items[i], context, false});
    }
    return subjects;
}

/* A fix for each proposal, with just those of its edits that the audience did not ask for. `only` may be NULL. */
static struct finding_list unasked_fixes(struct arena *arena, const struct audience *audience,
                                         const struct proposal *only)
{
    struct finding_list fixes = {0};
    for (size_t i = 0; i < audience->edits.count; i++) {
        const struct shared_edit *shared = audience->edits.items[i];
        if (only && shared->proposal != only)
            continue;
        if (!fixes.count || shared->proposal != audience->edits.items[i - 1]->proposal)
            ARRAY_PUSH(arena, &fixes, NEW(arena, struct finding));
        ARRAY_PUSH(arena, &fixes.items[fixes.count - 1]->fix.edits, *shared->edit);
    }
    return fixes;
}

static void hear_audience(const struct hearing *hearing, const struct audience *audience)
{
    const struct jobs *jobs = hearing->guard->jobs;
    const struct subjects subjects = subjects_of(hearing, &audience->readers);
    const struct finding_list all = unasked_fixes(hearing->arena, audience, NULL);
    const struct subject *harmed = first_harmed(jobs, &subjects, &all);
    if (!harmed)
        return;
    struct subject witness = *harmed;
    bool is_culprit = false;
    bool has_culprit = false;
    for (size_t i = 0; all.count > 1 && i < audience->edits.count; i++) {
        const struct shared_edit *shared = audience->edits.items[i];
        if (!i || shared->proposal != audience->edits.items[i - 1]->proposal) {
            const struct finding_list one = unasked_fixes(hearing->arena, audience, shared->proposal);
            is_culprit = first_harmed(jobs, &(struct subjects){&witness, 1, 1}, &one) != NULL;
        }
        if (is_culprit)
            object(hearing, shared, witness.reader);
        has_culprit |= is_culprit;
    }
    for (size_t i = 0; !has_culprit && i < audience->edits.count; i++)
        object(hearing, audience->edits.items[i], witness.reader);
}

/* The run's findings, and those of the outside readers: where one has the same fault, the edit serves it too. */
static struct finding_list all_findings(const struct hearing *hearing, const struct map *lists)
{
    struct arena *arena = hearing->arena;
    const struct context *own = own_versions(arena, &hearing->request->context);
    struct subjects outside = {0};
    struct map seen = {0};
    for (size_t i = 0; i < lists->entries.count; i++) {
        const struct reader_list *readers = lists->entries.items[i].value;
        for (size_t reader = 0; reader < readers->count; reader++)
            if (readers->items[reader]->is_outside && map_add(arena, &seen, readers->items[reader]->file.path))
                ARRAY_PUSH(arena, &outside, (struct subject){readers->items[reader], own, true});
    }
    struct finding_list findings = hearing->analysis->findings;
    findings.capacity = findings.count;
    add_findings_of(arena, hearing->guard->jobs, &outside, &findings);
    return findings;
}

static void hear_about_settings(const struct hearing *hearing, const struct proposals *proposals)
{
    const struct map lists = readers_of_settings(hearing->guard->readers, hearing->arena, &proposals->identities);
    const struct finding_list findings = all_findings(hearing, &lists);
    const struct audiences audiences = list_audiences(hearing->arena, hearing->request, &findings, proposals, &lists);
    for (size_t i = 0; i < audiences.count; i++)
        hear_audience(hearing, audiences.items[i]);
}

/* Where `fix` leaves two projects on two toolkits, a line that suits only one is for the user to split. */
static bool may_override(const struct hearing *hearing, const struct finding *fix)
{
    return fix->projects.count == 1 &&
           (hearing->request->context.goal.upgrade || fix->rule->coupling != COUPLING_FOLLOWS ||
            map_get(&hearing->guard->history->moved, fix->projects.items[0]));
}

static void append_consequence(struct arena *arena, struct fix *fix, const char *text)
{
    if (!fix->consequence_is_warning)
        fix->consequence = fix->consequence ? text_format(arena, "%s\n%s", fix->consequence, text) : text;
}

static bool move_into_project(const struct hearing *hearing, struct finding *fix, const struct proposal *proposal)
{
    if (!may_override(hearing, fix))
        return false;
    struct arena scratch = {0};
    const struct project_file file = outline_of(hearing, fix->projects.items[0])->file;
    const struct project *project = project_read(&scratch, &hearing->request->context, file);
    struct finding moved = {.fix.edits.arena = hearing->arena};
    struct edits barred = {.arena = &scratch};
    for (size_t i = 0; i < fix->fix.edits.count; i++) {
        const struct edit *edit = &fix->fix.edits.items[i];
        struct edits *list = map_get(&proposal->barred, edit->path) ? &barred : &moved.fix.edits;
        ARRAY_PUSH(list->arena, list, *edit);
    }
    const bool is_offered = project->format->override && project->format->override(&moved.fix.edits, project, &barred);
    arena_free(&scratch);
    if (!is_offered || !have_same_effect(hearing->guard->jobs, file, fix, &moved))
        return false;
    fix->fix.edits = moved.fix.edits;
    return true;
}

/* Without the fix, a project that is moved would be left with an error. */
static void hold_askers(const struct hearing *hearing, const struct finding *fix, const char *file, const char *other,
                        struct map *held)
{
    if (fix->rule->coupling == COUPLING_NONE || (fix->severity != SEVERITY_ERROR && !fix->holds_upgrade))
        return;
    for (size_t i = 0; i < fix->projects.count; i++) {
        const char *project = fix->projects.items[i];
        const char *holder =
            text_format(hearing->request->arena, "%s (fixing %s for %s would change %s too)", fix->rule->name, file,
                        message_path(hearing->arena, hearing->request->messages, project), other);
        map_put(hearing->arena, held, project, holder);
    }
}

static void refuse(const struct hearing *hearing, const struct proposal *proposal, struct map *held)
{
    struct arena *arena = hearing->arena;
    const struct messages *messages = hearing->request->messages;
    const char *file = message_path(arena, messages, proposal->barred.entries.items[0].key);
    const char *other = message_path(arena, messages, proposal->objector->file.path);
    for (size_t i = 0; i < proposal->fixes.count; i++) {
        struct finding *fix = proposal->fixes.items[i];
        if (move_into_project(hearing, fix, proposal)) {
            append_consequence(arena, &fix->fix,
                               text_format(arena,
                                           "%s also serves %s, so what had to change is overridden in the "
                                           "projects that needed it",
                                           file, other));
            continue;
        }
        const char *asker = fix->projects.count ? message_path(arena, messages, fix->projects.items[0]) : "the rest";
        withdraw_fix(fix);
        ARRAY_PUSH(arena, &fix->notes,
                   text_format(arena,
                               "not fixed, because changing %s for %s would change %s too; upgrade both "
                               "together, or give each a file of its own",
                               file, asker, other));
        hold_askers(hearing, fix, file, other, held);
    }
}

/* True if any was refused. */
static bool hear_proposals(const struct hearing *hearing, struct map *held)
{
    const struct proposals proposals = list_proposals(hearing->arena, hearing->request, &hearing->decision->due);
    if (!proposals.count)
        return false;
    hear_about_sources(hearing, &proposals);
    hear_about_settings(hearing, &proposals);
    bool any = false;
    for (size_t i = 0; i < proposals.count; i++) {
        if (proposals.items[i]->objector)
            refuse(hearing, proposals.items[i], held);
        any |= proposals.items[i]->objector != NULL;
    }
    return any;
}

/* False if every fix may be made as it is. */
static bool hear_objections(const struct hearing *hearing)
{
    struct arena *arena = hearing->arena;
    struct map held = {0};
    spare_linkers(arena, hearing->request, hearing->guard->readers, &hearing->analysis->tree, &hearing->decision->due,
                  &held);
    const bool any = held.entries.count || hear_proposals(hearing, &held);
    if (held.entries.count)
        spread_to_tied_projects(arena, &hearing->analysis->tree, &held);
    for (size_t i = 0; i < held.entries.count; i++)
        if (!map_get(&hearing->decision->held, held.entries.items[i].key))
            map_put(arena, &hearing->decision->held, held.entries.items[i].key, held.entries.items[i].value);
    return any;
}

void spare_bystanders(struct arena *arena, const struct guard *guard, const struct analysis *analysis,
                      struct fix_decision *decision)
{
    const struct hearing hearing = {arena, guard, guard->jobs->request, analysis, decision};
    /* A project that has just been held no longer asks for its other fixes, and may now object to them. */
    while (hear_objections(&hearing))
        revise_decision(arena, hearing.request, &analysis->findings, decision);
}
