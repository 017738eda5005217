#include "model/project/toolkit_mentions.h"

#include "base/version.h"
#include "facts/facts.h"
#include "parsers/machine/machine.h"
#include "parsers/toolkit_path.h"

#include <string.h>

static const char variable_prefix[] = "CUDA_PATH_V";

static void add_variables(struct arena *arena, struct toolkit_mentions *mentions, const struct value *value)
{
    for (const struct piece *piece = value->pieces; piece && piece < value->pieces + value->piece_count; piece++) {
        if (!piece->name || !piece->fragment || !text_starts_caseless(piece->name, "CUDA_PATH"))
            continue;
        struct toolkit_mention mention = {
            MENTION_VARIABLE, toolkit_variable_version(piece->name), {piece->start, piece->end}, piece};
        struct toolkit_path path;
        if (text_equal_caseless(piece->name, "CUDA_PATH") && find_toolkit_path(value->text, piece->start, &path) &&
            path.end <= piece->end) {
            mention.form = MENTION_DEFAULT_VARIABLE;
            mention.version = path.version;
        }
        if (mention.version)
            ARRAY_PUSH(arena, mentions, mention);
    }
}

static void add_written(struct arena *arena, struct toolkit_mentions *mentions, const struct value *value,
                        struct toolkit_mention mention)
{
    mention.piece = value_piece_at(value, mention.range.start);
    if (mention.piece && mention.piece->kind == PIECE_LITERAL)
        ARRAY_PUSH(arena, mentions, mention);
}

/* Other libraries keep their own version in a folder called cuda too, such as cudnn\cuda\v7.6. */
static bool is_toolkit(const char *text, struct toolkit_path path)
{
    static const char home[] = "Toolkit/CUDA/v";
    const size_t length = sizeof home - 1;
    return toolkit_facts(path.version) || path.version < toolkit_row(0)->version ||
           (path.version_start >= length && text_starts_caseless(text + path.version_start - length, "Toolkit"));
}

/* What follows is often just the folder that NVIDIA's props add to every list. */
static size_t end_of_written(const struct value *value)
{
    for (size_t i = value->piece_count; i-- > 0;)
        if (value->pieces[i].kind == PIECE_LITERAL)
            return value->pieces[i].end;
    return 0;
}

/* The first "cuda" that may go on as a folder or a variable does, unlike those of cudart.lib and CUDA 9.0.props. */
static const char *first_candidate(const struct value *value)
{
    const char *end = value->text + (value->length >= strlen("/CUDA/v1.0") ? end_of_written(value) : 0);
    for (const char *at = value->text; (at = text_find_caseless_before(at, (size_t)(end - at), "cuda")); at++) {
        const char next = at[strlen("cuda")];
        if (is_slash(next) || next == '-' || (next == '_' && text_starts_caseless(at, variable_prefix)))
            return at;
    }
    return NULL;
}

struct toolkit_mentions find_toolkit_mentions(struct arena *arena, const struct value *value)
{
    struct toolkit_mentions mentions = {0};
    add_variables(arena, &mentions, value);
    const char *first = first_candidate(value);
    if (!first)
        return mentions;
    struct toolkit_path path = {.end = (size_t)(first - value->text)};
    while (find_toolkit_path(value->text, path.end, &path))
        if (is_toolkit(value->text, path))
            add_written(arena, &mentions, value,
                        (struct toolkit_mention){MENTION_PATH, path.version, {path.version_start, path.end}, NULL});
    for (const char *at = first; (at = text_find_caseless(at, variable_prefix)); at++) {
        struct toolkit_mention mention = {.form = MENTION_VARIABLE_NAME};
        mention.range.start = (size_t)(at - value->text) + strlen(variable_prefix);
        mention.range.end = mention.range.start + version_scan(at + strlen(variable_prefix), '_', &mention.version);
        if (mention.range.end > mention.range.start)
            add_written(arena, &mentions, value, mention);
    }
    return mentions;
}

const char *mention_digits(struct arena *arena, const struct toolkit_mention *mention, int version)
{
    return text_format(arena, "%d%c%d", version_major(version), mention->form == MENTION_PATH ? '.' : '_',
                       version_minor(version));
}
