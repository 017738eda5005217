/* Takes words out of a CMake command, and lays out what stays. */
#include "model/findings/cmake_edits.h"

/* The bytes of one command that are to go. Each removal is laid out anew, together with the earlier ones. */
struct removal {
    struct arena *arena;
    const struct cmake_command *command;
    const char *text; /* of the command */
    size_t length;
    bool *is_gone;
};

static struct range content_of(const struct removal *removal, size_t index)
{
    const struct span raw = removal->command->arguments.items[index].fragment.raw;
    return (struct range){raw.start - removal->command->span.start, raw.end - removal->command->span.start};
}

static void mark(struct removal *removal, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++)
        removal->is_gone[at] = true;
}

/* The length of a blank, a semicolon or a continued line at this offset, or 0. */
static size_t gap_at(const struct removal *removal, size_t at)
{
    const char *text = removal->text + at;
    return is_blank(*text) || *text == ';' || (*text == '\\' && (text[1] == '\r' || text[1] == '\n'));
}

static void mark_words(struct removal *removal, size_t start, size_t end)
{
    const size_t base = removal->command->span.start;
    for (size_t i = 0; i < removal->command->arguments.count; i++) {
        const struct range content = content_of(removal, i);
        for (size_t at = content.start > start - base ? content.start : start - base;
             at < content.end && base + at < end; at++)
            removal->is_gone[at] |= !gap_at(removal, at);
    }
}

/* What stays of an argument, without blanks and semicolons. NULL when it loses nothing. */
static const char *remainder_of(const struct removal *removal, size_t index)
{
    const struct range content = content_of(removal, index);
    struct buffer rest = {.arena = removal->arena};
    bool loses = false;
    for (size_t at = content.start; at < content.end; at++) {
        loses |= removal->is_gone[at];
        if (!removal->is_gone[at] && !gap_at(removal, at))
            buffer_add_char(&rest, removal->text[at]);
    }
    return loses ? buffer_text(&rest) : NULL;
}

static bool is_emptied(const struct removal *removal, size_t index)
{
    const char *rest = remainder_of(removal, index);
    if (!rest || !*rest || text_equal(rest, "SHELL:"))
        return rest != NULL;
    const bool is_condition = text_matches(rest, "$<$<*>:>") || text_matches(rest, "$<$<*>:SHELL:>");
    return is_condition && !text_matches(rest, "*>:*>:*");
}

/* Words take the gap after them if more follows, and otherwise the one before. */
static void mark_gaps_within(struct removal *removal, struct range content)
{
    for (size_t start = content.start, end = 0; start < content.end; start = end) {
        end = start + 1;
        if (!removal->is_gone[start])
            continue;
        size_t last = start;
        for (; end < content.end && (removal->is_gone[end] || gap_at(removal, end)); end++)
            last = removal->is_gone[end] ? end : last;
        const bool is_followed = end < content.end && end > last + 1;
        while (!is_followed && start > content.start && gap_at(removal, start - 1))
            start--;
        mark(removal, start, is_followed ? end : last + 1);
    }
}

/* Likewise for whole arguments; those that have a line to themselves take it along, with its comment. */
static void mark_arguments(struct removal *removal, size_t start, size_t end)
{
    const char *text = removal->text;
    size_t before = start;
    while (text[before - 1] == ' ' || text[before - 1] == '\t')
        before--;
    const size_t after = end + strspn(text + end, " \t");
    const bool starts_line = text[before - 1] == '\n';
    const bool ends_line = text[after] == '\r' || text[after] == '\n' || (text[after] == '#' && text[after + 1] != '[');
    if (starts_line && ends_line)
        mark(removal, before, after + strcspn(text + after, "\n") + 1);
    else if (!ends_line && after + 1 < removal->length)
        mark(removal, start, after);
    else
        mark(removal, starts_line ? start : before, end);
}

/* A parenthesis that is left alone on its line joins the last argument, as it stood. */
static void close_up(struct removal *removal)
{
    size_t at = removal->length - 1;
    if (!removal->is_gone[at - 1])
        return;
    while (removal->is_gone[at - 1] || is_blank(removal->text[at - 1]))
        at--;
    size_t line = at;
    while (line && removal->text[line - 1] != '\n' && removal->text[line - 1] != '#')
        line--;
    if (!line || removal->text[line - 1] != '#')
        mark(removal, at, removal->length - 1);
}

static const char *argument_text(const struct cmake_command *command, size_t index)
{
    return index < command->arguments.count ? command->arguments.items[index].fragment.text : "";
}

/* How many arguments come before what the command adds to something; SIZE_MAX if it does more than add. */
static size_t leading_arguments(const struct cmake_command *command)
{
    if (text_in_words(command->name, "list string"))
        return text_in_words(argument_text(command, 0), "APPEND PREPEND") ? 2 : SIZE_MAX;
    if (text_in_words(command->name, "target_compile_options target_link_libraries"))
        return text_in_words(argument_text(command, 1), "PUBLIC PRIVATE INTERFACE") ? 2 : 1;
    return text_in_words(command->name, "add_compile_options add_definitions link_libraries") ? 0 : SIZE_MAX;
}

static bool has_no_effect_left(const struct removal *removal)
{
    const struct cmake_command *command = removal->command;
    const bool is_set = text_equal(command->name, "set");
    const size_t first = is_set ? 1 : leading_arguments(command);
    struct buffer rest = {.arena = removal->arena};
    for (size_t i = first; i < command->arguments.count; i++) {
        const char *remainder = remainder_of(removal, i);
        buffer_add(&rest, is_emptied(removal, i) ? "" : remainder ? remainder : argument_text(command, i));
    }
    const char *own = is_set ? text_format(removal->arena, "${%s}", argument_text(command, 0)) : "";
    const char *left = buffer_text(&rest);
    return first != SIZE_MAX && text_starts(left, own) && !left[strlen(own) + strspn(left + strlen(own), "; ")];
}

void edit_cmake_remove_command(struct edits *edits, const struct cmake_command *command)
{
    struct span span = command->span;
    const struct source *source = span.source;
    const size_t line = source_line_start(source, span.start);
    const char *after = source->text + span.end + strspn(source->text + span.end, " \t");
    const bool ends_line = !*after || *after == '\r' || *after == '\n' || (*after == '#' && after[1] != '[');
    if (ends_line && line + strspn(source->text + line, " \t") == span.start)
        span = (struct span){source, line, source_next_line(source, span.end)};
    add_edit(edits, span, "");
}

/* The only value of a set() stays as "", since without one the variable would be unset. */
static bool stays_as_empty(const struct removal *removal, size_t index)
{
    const struct cmake_command *command = removal->command;
    if (!cmake_takes_any_number(command))
        return true;
    const bool is_last =
        index + 1 == command->arguments.count || text_in_words(argument_text(command, index + 1), "CACHE PARENT_SCOPE");
    return text_equal(command->name, "set") && index == 1 && is_last &&
           command->arguments.items[1].quoting == CMAKE_QUOTED;
}

static bool lay_out(struct removal *removal)
{
    const struct cmake_command *command = removal->command;
    const size_t count = command->arguments.count;
    bool *goes = arena_allocate(removal->arena, count + 1);
    for (size_t i = 0; i < count; i++) {
        goes[i] = is_emptied(removal, i) && !stays_as_empty(removal, i);
        if (!goes[i] && is_emptied(removal, i) && command->arguments.items[i].quoting == CMAKE_UNQUOTED)
            return false;
    }
    for (size_t i = 0, first = 0; i < count; i++) {
        const struct span span = command->arguments.items[i].span;
        const size_t end = span.end - command->span.start;
        if (!goes[i])
            mark_gaps_within(removal, content_of(removal, i));
        const bool runs_on =
            goes[i] && goes[i + 1] &&
            command->arguments.items[i + 1].span.start == span.end + strspn(removal->text + end, " \t");
        if (goes[i] && !runs_on)
            mark_arguments(removal, command->arguments.items[first].span.start - command->span.start, end);
        first = runs_on ? first : i + 1;
    }
    if (goes[count - 1])
        close_up(removal);
    return true;
}

static bool is_removal_in(const struct edit *edit, struct span span)
{
    return !*edit->text && text_equal(edit->path, span.source->path) && edit->start >= span.start &&
           edit->end <= span.end;
}

bool edit_cmake_remove_span(struct edits *edits, const struct cmake_command *command, struct span span)
{
    const struct span whole = command->span;
    struct removal removal = {edits->arena, command, whole.source->text + whole.start, whole.end - whole.start, NULL};
    removal.is_gone = arena_allocate(edits->arena, removal.length + 1);
    for (size_t i = 0; i < edits->count; i++) {
        const struct edit *edit = &edits->items[i];
        if (text_equal(edit->path, whole.source->path) && edit->start <= whole.start && edit->end >= whole.end)
            return true;
        if (is_removal_in(edit, whole))
            mark_words(&removal, edit->start, edit->end);
    }
    mark_words(&removal, span.start, span.end);
    const bool goes_whole = has_no_effect_left(&removal);
    if (!goes_whole && !lay_out(&removal))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < edits->count; i++)
        if (!is_removal_in(&edits->items[i], whole))
            edits->items[kept++] = edits->items[i];
    edits->count = kept;
    if (goes_whole)
        edit_cmake_remove_command(edits, command);
    for (size_t start = 0, end = 0; !goes_whole && start < removal.length; start = end + 1) {
        for (end = start; removal.is_gone[end];)
            end++;
        if (end > start)
            add_edit(edits, (struct span){whole.source, whole.start + start, whole.start + end}, "");
    }
    return true;
}

bool edit_cmake_remove(struct edits *edits, const struct value *value, struct range range)
{
    struct span span;
    return cmake_written_span(value, range, &span) &&
           edit_cmake_remove_span(edits, cmake_argument_at(value, range.start)->command, span);
}
