/* A field that left cudaDeviceProp. `becomes` is the attribute of the device that has its value. */
#include "model/port/rewrites.h"
#include "model/source/field_owner.h"
#include "parsers/cpp/declaration.h"

static struct field_question ask_about(const struct port_job *job)
{
    struct field_question question = {.arena = job->arena, .index = job->project->index, .blocker = job->blocker};
    const struct port_units units = port_units_with(job->project, job->file);
    struct map seen = {0};
    for (size_t unit = 0; unit < units.count; unit++)
        for (size_t i = 0; i < units.items[unit]->files.count; i++)
            if (map_add(job->arena, &seen, units.items[unit]->files.items[i]->path))
                ARRAY_PUSH(job->arena, &question.files, units.items[unit]->files.items[i]);
    return question;
}

static bool starts_with_any(const struct code_tokens *tokens, size_t index, const char *const *operators)
{
    for (const char *text = tokens_get(tokens, index)->token.start; *operators; operators++)
        if (text_starts(text, *operators))
            return true;
    return false;
}

/* Whether the code needs the field itself, and not just its value. */
static bool needs_storage(const struct code_tokens *tokens, size_t first, size_t field)
{
    static const char *const steps[] = {"++", "--", NULL};
    static const char *const updates[] = {"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", NULL};
    const bool is_assigned = tokens_is(tokens, field + 1, "=") && !tokens_is(tokens, field + 2, "=");
    const bool follows_operand = tokens_get(tokens, first - 2)->token.kind != TOKEN_SYMBOL
                                     ? !tokens_is(tokens, first - 2, "return")
                                     : tokens_is_any(tokens, first - 2, "] &");
    const bool is_bound = tokens_is(tokens, first - 1, "=") && tokens_is(tokens, first - 3, "&") &&
                          tokens_is(tokens, field + 1, ";") &&
                          !tokens_is(tokens, statement_start(tokens, first), "const");
    return is_assigned || is_bound || starts_with_any(tokens, field + 1, updates) ||
           starts_with_any(tokens, field + 1, steps) || starts_with_any(tokens, first - 2, steps) ||
           (tokens_is(tokens, first - 1, "&") && !follows_operand);
}

static void port_use(struct port_job *job, const struct field_question *question, const struct mark *mark,
                     bool is_certain)
{
    const struct code_tokens *tokens = job->tokens;
    const size_t field = tokens_at(tokens, mark->offset);
    const bool is_inherited = field_is_inherited(question, tokens, field);
    const size_t first = is_inherited ? field : object_start(tokens, field - 1);
    const char *obstacle = mark->role != MARK_MEMBER && !is_inherited ? "its name is the argument of a macro"
                           : !first                                   ? "its object cannot be made out"
                           : needs_storage(tokens, first, field)      ? "the field is set, or its address is taken"
                           : mark->device_only                        ? "it is read on the GPU, which cannot ask for it"
                                                                      : NULL;
    if (!is_certain) {
        if (!obstacle)
            port_review(job, tokens, field, "%s was left, as its object's type is unclear; port it if that is %s",
                        job->blocker->word, job->blocker->facts->detail);
    } else if (obstacle) {
        port_refuse(job, "at %s %s", port_place(job->arena, tokens, field), obstacle);
    } else if (is_inherited) {
        port_replace(job, tokens, field, field,
                     text_format(job->arena, "compatDeviceAttribute(*this, %s)", job->blocker->facts->becomes));
        job->places++;
    } else {
        port_insert_before(job, tokens, first,
                           tokens_is(tokens, field - 1, "->") ? "compatDeviceAttribute(*" : "compatDeviceAttribute(");
        port_replace(job, tokens, field - 1, field - 1, ", ");
        port_replace(job, tokens, field, field, text_format(job->arena, "%s)", job->blocker->facts->becomes));
        job->places++;
    }
}

static void port(struct port_job *job)
{
    const struct field_question question = ask_about(job);
    const bool has_rival = field_has_rival(&question);
    const struct marks *marks = &job->file->summary.marks;
    for (const struct mark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        if (!port_is_use(job, mark))
            continue;
        const enum truth is_ours = field_is_toolkits(&question, has_rival, job->file, mark->offset);
        if (is_ours != TRUTH_NO)
            port_use(job, &question, mark, is_ours == TRUTH_YES || !has_rival);
    }
    if (!job->places)
        port_refuse(job, "the type of its object is unclear");
}

const struct port_kind port_property = {.job = "port # use{|s} of removed cudaDeviceProp fields", .port = port};
