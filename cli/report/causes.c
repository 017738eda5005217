#include "cli/report/causes.h"

bool is_aside(const struct finding *finding)
{
    return finding->severity == SEVERITY_NOTE && finding->rule->severity != SEVERITY_NOTE;
}

size_t count_files(const struct finding_list *findings)
{
    size_t count = 0;
    const char *last = "";
    for (size_t i = 0; i < findings->count; i++) {
        const char *path = findings->items[i]->location.path;
        count += path && !text_equal(path, last);
        last = path ? path : last;
    }
    return count;
}

const char *phase_name(enum phase phase)
{
    static const char *const names[] = {"load", "compile", "link", "run", "debug", "none"};
    return names[phase - PHASE_LOAD];
}

static const char *cause_text(const struct finding *finding)
{
    return finding->cause ? finding->cause : finding->message;
}

/* 0 for findings whose groups are ranked against each other. */
static int compare_kinds(const struct finding *left, const struct finding *right)
{
    int order = (left->severity == SEVERITY_NOTE) - (right->severity == SEVERITY_NOTE);
    if (!order)
        order = is_aside(left) - is_aside(right);
    if (!order)
        order = (int)left->phase - (int)right->phase;
    return order ? order : strcmp(left->rule->name, right->rule->name);
}

static int compare_groups(const void *left_pointer, const void *right_pointer)
{
    const struct cause_group *left = left_pointer;
    const struct cause_group *right = right_pointer;
    int order = compare_kinds(left->findings.items[0], right->findings.items[0]);
    if (!order)
        order = (int)right->findings.items[0]->severity - (int)left->findings.items[0]->severity;
    if (!order)
        order = (left->findings.count < right->findings.count) - (left->findings.count > right->findings.count);
    return order ? order : (left->rank > right->rank) - (left->rank < right->rank);
}

static void rank_groups(struct cause_groups *groups)
{
    for (size_t start = 0, end = 0; start < groups->count; start = end) {
        while (end < groups->count &&
               compare_kinds(groups->items[start].findings.items[0], groups->items[end].findings.items[0]) == 0)
            end++;
        for (size_t i = start; i < end; i++) {
            groups->items[i].rank = i - start;
            groups->items[i].rest = end - i - 1;
        }
    }
}

struct cause {
    const struct finding *first;
    struct finding_list findings;
    struct cause *next; /* of those that have the same words */
};

struct causes {
    ARRAY_FIELDS(struct cause *);
    struct map by_words;
};

static bool are_alike(const struct finding *left, const struct finding *right)
{
    return text_equal(left->rule->name, right->rule->name) && left->severity == right->severity &&
           left->phase == right->phase && left->fix.kind == right->fix.kind;
}

static struct cause *obtain_cause(struct arena *arena, struct causes *causes, const struct finding *finding)
{
    struct map_entry *entry = map_obtain(arena, &causes->by_words, cause_text(finding));
    struct cause *latest = (struct cause *)entry->value;
    for (struct cause *known = latest; known; known = known->next)
        if (are_alike(known->first, finding))
            return known;
    struct cause *added = NEW(arena, struct cause);
    *added = (struct cause){.first = finding, .next = latest};
    entry->value = added;
    ARRAY_PUSH(arena, causes, added);
    return added;
}

struct cause_groups group_by_cause(struct arena *arena, const struct finding_list *findings)
{
    struct causes causes = {0};
    for (size_t i = 0; i < findings->count; i++) {
        struct cause *cause = obtain_cause(arena, &causes, findings->items[i]);
        ARRAY_PUSH(arena, &cause->findings, findings->items[i]);
    }
    /* Until they are sorted, the rank is the order in the files. */
    struct cause_groups groups = {0};
    for (size_t i = 0; i < causes.count; i++)
        ARRAY_PUSH(arena, &groups, (struct cause_group){.findings = causes.items[i]->findings, .rank = i});
    ARRAY_SORT(&groups, compare_groups);
    rank_groups(&groups);
    return groups;
}
