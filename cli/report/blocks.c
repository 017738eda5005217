#include "cli/report/blocks.h"

#include "base/buffer.h"
#include "cli/report/causes.h"

#include <stdint.h>

/* A rule that gives only notes is there to list places, so it may show more of them. */
enum { MORE_PLACES = 2, MORE_PLACES_OF_NOTES = 7, ASIDES_FOR_A_RULE = 2 };

/* How many of a rule's causes get a block, and how many are told at all: those between get a line each. */
struct brevity {
    size_t blocks;
    size_t told;
    size_t line_limit; /* past this, the next brevity is tried */
};

static const struct brevity brevities[] = {{20, 20, 45}, {2, 6, 45}, {1, 5, 150}, {0, 3, 150}, {0, 1, SIZE_MAX}};

static const char *describe_places(struct arena *arena, const struct finding_list *findings)
{
    const size_t files = count_files(findings);
    return text_format(arena, "%zu places%s", findings->count,
                       files > 1 ? text_format(arena, " in %zu files", files) : "");
}

/* The cause says less than a message, so it stands in only where the messages differ. */
static const char *common_words(const struct finding_list *findings)
{
    const struct finding *first = findings->items[0];
    for (size_t i = 1; first->cause && i < findings->count; i++)
        if (!text_equal(findings->items[i]->message, first->message))
            return first->cause;
    return first->message;
}

static const char *headline(struct arena *arena, const struct finding_list *findings)
{
    return findings->count == 1
               ? findings->items[0]->message
               : text_format(arena, "%s (%s)", common_words(findings), describe_places(arena, findings));
}

/* A place that has words of its own gets a line of its own. */
static void add_other_places(struct arena *arena, const struct style *style, const struct finding_list *findings,
                             struct strings *lines)
{
    const struct finding *first = findings->items[0];
    const size_t limit = first->rule->severity == SEVERITY_NOTE ? MORE_PLACES_OF_NOTES : MORE_PLACES;
    struct strings alike = {0};
    size_t shown = 1;
    for (; shown < findings->count && shown <= limit; shown++) {
        const struct finding *other = findings->items[shown];
        const char *place = printable(arena, place_text(arena, style, &other->location));
        if (text_equal(other->message, first->message))
            ARRAY_PUSH(arena, &alike, place);
        else
            ARRAY_PUSH(arena, lines, text_format(arena, "also at %s: %s", place, printable(arena, other->message)));
    }
    const bool has_alike = alike.count != 0;
    if (shown < findings->count)
        ARRAY_PUSH(arena, &alike,
                   text_format(arena, "%zu more place%s", findings->count - shown, plural(findings->count - shown)));
    if (alike.count)
        ARRAY_PUSH(arena, lines,
                   text_format(arena, "%s at %s", has_alike ? "also" : "and", strings_prose(arena, &alike, "and")));
}

static const char *block_text(struct arena *arena, const struct style *style, const struct finding_list *findings)
{
    struct finding shown = *findings->items[0];
    struct strings places = {0};
    if (!text_equal(common_words(findings), shown.message)) {
        shown.notes = (struct strings){0};
        ARRAY_PUSH(arena, &shown.notes, shown.message);
        strings_add_all(arena, &shown.notes, &findings->items[0]->notes);
    }
    /* These are true of the first place alone. */
    if (findings->count > 1)
        shown.configurations = shown.projects = (struct strings){0};
    shown.message = headline(arena, findings);
    add_other_places(arena, style, findings, &places);
    return finding_text(arena, style, &shown, &places);
}

static const char *describe_untold(struct arena *arena, const struct cause_group *first)
{
    size_t places = 0;
    for (size_t i = 0; i <= first->rest; i++)
        places += first[i].findings.count;
    return text_format(arena, "      = and %zu more place%s of %s, with %zu other cause%s\n", places, plural(places),
                       first->findings.items[0]->rule->name, first->rest + 1, plural(first->rest + 1));
}

static void end_paragraph(struct buffer *text)
{
    if (text->length > 1 && text->data[text->length - 2] != '\n')
        buffer_add_char(text, '\n');
}

static const char *render(struct arena *arena, const struct style *style, const struct cause_groups *groups,
                          struct brevity brevity)
{
    struct buffer text = {.arena = arena};
    for (const struct cause_group *group = groups->items; group < groups->items + groups->count; group++) {
        const struct finding *first = group->findings.items[0];
        const size_t told = is_aside(first) && brevity.told > ASIDES_FOR_A_RULE ? ASIDES_FOR_A_RULE : brevity.told;
        if (!group->rank && !(group > groups->items && is_aside(group[-1].findings.items[0])))
            end_paragraph(&text);
        if (group->rank < brevity.blocks && !is_aside(first))
            buffer_format(&text, "%s\n", block_text(arena, style, &group->findings));
        else if (group->rank < told || (group->rank == told && !group->rest))
            buffer_add(&text, finding_line(arena, style, first, headline(arena, &group->findings)));
        else if (group->rank == told)
            buffer_add(&text, describe_untold(arena, group));
    }
    end_paragraph(&text);
    return buffer_text(&text);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

void print_blocks(const struct report *report)
{
    if (!report->outcome->findings.count)
        return;
    struct arena scratch = {0};
    const struct cause_groups groups = group_by_cause(&scratch, &report->outcome->findings);
    const char *text = NULL;
    for (size_t i = 0; !text || count_lines(text) > brevities[i - 1].line_limit; i++)
        text = render(&scratch, &report->style, &groups, brevities[i]);
    fputs(text, stdout);
    arena_free(&scratch);
}
