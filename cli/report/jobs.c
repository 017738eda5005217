#include "cli/report/jobs.h"

#include "base/buffer.h"
#include "cli/report/causes.h"

const char *doer_name(enum doer doer)
{
    static const char *const names[DOER_COUNT] = {[DOER_USER] = "user",
                                                  [DOER_FIX] = "fix",
                                                  [DOER_UPGRADE] = "upgrade",
                                                  [DOER_SOURCES] = "--sources",
                                                  [DOER_UNSAFE] = "--unsafe"};
    return names[doer];
}

static enum doer doer_of(const struct goal *goal, const struct finding *finding)
{
    if (finding->fix.kind == FIX_SAFE)
        return goal->upgrade || goal->portable ? DOER_UPGRADE : DOER_FIX;
    if (finding->fix.kind == FIX_UNSAFE)
        return DOER_UNSAFE;
    if (finding->portable_places && !goal->sources)
        return DOER_SOURCES;
    return finding->needs_upgrade ? DOER_UPGRADE : DOER_USER;
}

/* Fills in a phrase as model/findings/rule.h describes it. */
static const char *fill_phrase(struct arena *arena, const char *phrase, size_t count)
{
    struct buffer text = {.arena = arena};
    for (const char *at = phrase; *at; at++) {
        const char *bar = *at == '{' ? strchr(at, '|') : NULL;
        const char *end = bar ? strchr(bar, '}') : NULL;
        if (end) {
            const char *start = (count == 1 ? at : bar) + 1;
            buffer_add_slice(&text, start, (size_t)((count == 1 ? bar : end) - start));
            at = end;
        } else if (*at == '#') {
            buffer_format(&text, "%zu", count);
        } else {
            buffer_add_char(&text, *at);
        }
    }
    return buffer_text(&text);
}

/* A library is one thing to replace, however many configurations link it. */
static size_t count_work(struct arena *arena, const struct finding_list *findings)
{
    struct map libraries = {.ignore_case = true};
    size_t count = 0;
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = findings->items[i];
        if (!finding->unless_built || map_add(arena, &libraries, finding->unless_built))
            count += finding->portable_places ? finding->portable_places : 1;
    }
    return count;
}

static const char *describe_job(const struct report *report, const struct finding_list *findings)
{
    struct arena *arena = report->request->arena;
    const struct finding *first = findings->items[0];
    const char *phrase = first->job ? first->job : text_format(arena, "see to # finding{|s} of %s", first->rule->name);
    const char *text = fill_phrase(arena, phrase, count_work(arena, findings));
    const size_t files = count_files(findings);
    const bool counts_files = strstr(phrase, "file{") || strstr(phrase, "project{");
    if (!strchr(phrase, '#') || !first->location.path || (counts_files && files > 1))
        return text;
    const char *pause = text_ends_caseless(phrase, "}") ? "" : ",";
    if (files > 1)
        return text_format(arena, "%s%s in %zu files", text, pause, files);
    const char *path = shown_path(arena, report->style.working_folder, first->location.path);
    return counts_files ? text_format(arena, "%s: see %s", text, path)
                        : text_format(arena, "%s%s in %s", text, pause, path);
}

static int compare_jobs(const void *left_pointer, const void *right_pointer)
{
    const struct remaining_job *left = left_pointer;
    const struct remaining_job *right = right_pointer;
    int order = (int)left->phase - (int)right->phase;
    if (!order)
        order = (int)left->doer - (int)right->doer;
    return order ? order : (left->order > right->order) - (left->order < right->order);
}

struct remaining_jobs list_jobs(const struct report *report)
{
    struct arena *arena = report->request->arena;
    const struct finding_list *findings = &report->outcome->findings;
    struct map by_phrase[DOER_COUNT] = {0};
    ARRAY(struct remaining_job *) found = {0};
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        if (is_aside(finding))
            continue;
        const enum doer doer = doer_of(&report->request->context.goal, finding);
        const char *phrase = finding->job ? finding->job : finding->rule->name;
        struct remaining_job *job = map_get(&by_phrase[doer], phrase);
        if (!job) {
            map_put(arena, &by_phrase[doer], phrase, job = NEW(arena, struct remaining_job));
            *job = (struct remaining_job){.phase = finding->phase, .doer = doer, .order = i};
            ARRAY_PUSH(arena, &found, job);
        }
        job->phase = finding->phase < job->phase ? finding->phase : job->phase;
        ARRAY_PUSH(arena, &job->findings, finding);
    }
    struct remaining_jobs jobs = {0};
    for (size_t i = 0; i < found.count; i++) {
        found.items[i]->text = describe_job(report, &found.items[i]->findings);
        ARRAY_PUSH(arena, &jobs, *found.items[i]);
    }
    ARRAY_SORT(&jobs, compare_jobs);
    return jobs;
}
