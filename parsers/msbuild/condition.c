/*
 * MSBuild's conditions, with three truth values:
 *
 *     expression  = conjunction { "or" conjunction }
 *     conjunction = relation { "and" relation }
 *     relation    = factor [ ( "==" | "!=" | "<" | "<=" | ">" | ">=" ) factor ]
 *     factor      = operand | name "(" operand ")" | "(" expression ")" | "!" factor
 *     operand     = 'quoted' | word | number | $(...) | @(...) | %(...)
 *
 * The parser either evaluates a condition, or skips through all of it and lists its terms.
 */
#include "parsers/msbuild/condition.h"

#include "base/path.h"
#include "parsers/msbuild/evaluator.h"

#include <string.h>

struct parser {
    struct arena *arena;
    struct evaluator *evaluator; /* NULL when listing */
    struct condition *listing;   /* NULL when evaluating, and after a fault */
    const struct fragment *fragment;
    size_t at;
    size_t depth;
    bool skipping; /* the outcome is settled, so only the syntax matters */
};

/* An operand, or else the truth of something larger. */
struct factor {
    const struct value *value;
    enum truth truth;
};

static enum truth parse_expression(struct parser *parser);

static void fail(struct parser *parser, const char *cause)
{
    const size_t length = parser->fragment->length;
    const size_t at = parser->at < length ? parser->at : length - 1;
    if (parser->evaluator)
        evaluator_fail(parser->evaluator, fragment_span(parser->fragment, at, at + 1),
                       "MSBuild cannot parse this condition: %s", cause);
    parser->at = length;
    parser->listing = NULL;
}

/* Every operand starts as a term of its own. The call, comparison or ! around it then amends that. */
static void list_operand(struct parser *parser, size_t start, struct range text)
{
    if (!parser->listing)
        return;
    const struct operand operand = {
        text_slice(parser->arena, parser->fragment->text + text.start, text.end - text.start), text};
    ARRAY_PUSH(parser->arena, parser->listing,
               (struct term){.kind = TERM_VALUE, .operands = {operand, {.text = ""}}, .range = {start, parser->at}});
}

static size_t listed_count(const struct parser *parser)
{
    return parser->listing ? parser->listing->count : 0;
}

static void list_call(struct parser *parser, enum term_kind kind, size_t start)
{
    if (!parser->listing)
        return;
    struct term *term = &parser->listing->items[parser->listing->count - 1];
    term->kind = kind;
    term->range = (struct range){start, parser->at};
}

static void list_comparison(struct parser *parser, enum term_kind kind)
{
    if (!parser->listing)
        return;
    const struct term *right = &parser->listing->items[--parser->listing->count];
    struct term *term = &parser->listing->items[parser->listing->count - 1];
    term->kind = kind;
    term->operands[1] = right->operands[0];
    term->range.end = right->range.end;
}

static enum truth negate(struct parser *parser, size_t first_term, enum truth truth)
{
    for (size_t i = first_term; i < listed_count(parser); i++)
        parser->listing->items[i].is_negated = !parser->listing->items[i].is_negated;
    return truth_not(truth);
}

static const char *rest(struct parser *parser)
{
    while (is_blank(parser->fragment->text[parser->at]))
        parser->at++;
    return parser->fragment->text + parser->at;
}

static bool accept(struct parser *parser, const char *token)
{
    const char *text = rest(parser);
    if (to_lower(*text) != *token || !text_starts_caseless(text, token))
        return false;
    const size_t length = strlen(token);
    if (is_letter(*token) && is_word(text[length]))
        return false;
    parser->at += length;
    return true;
}

static bool starts_reference(const char *text)
{
    return (text[0] == '$' || text[0] == '@' || text[0] == '%') && text[1] == '(';
}

static size_t closing_quote(const struct fragment *fragment, size_t at)
{
    for (; at < fragment->length && fragment->text[at] != '\''; at++) {
        const size_t close =
            starts_reference(fragment->text + at) ? closing_parenthesis(fragment->text, at + 1, fragment->length) : at;
        if (close < fragment->length)
            at = close;
    }
    return at;
}

static const struct value *parse_operand(struct parser *parser)
{
    static const struct value skipped = {.text = ""};
    const struct fragment *fragment = parser->fragment;
    const char *text = rest(parser);
    struct range range = {parser->at, parser->at};
    if (*text == '\'') {
        range = (struct range){parser->at + 1, closing_quote(fragment, parser->at + 1)};
        if (range.end == fragment->length)
            fail(parser, "a quote is not closed");
        else
            parser->at = range.end + 1;
    } else if (starts_reference(text)) {
        range.end = closing_parenthesis(fragment->text, parser->at + 1, fragment->length);
        if (range.end == fragment->length)
            fail(parser, "a parenthesis is not closed");
        else
            parser->at = ++range.end;
    } else {
        range.end += *text == '-' || *text == '+';
        while (is_word(fragment->text[range.end]) || fragment->text[range.end] == '.' ||
               (unsigned char)fragment->text[range.end] >= 0x80)
            range.end++;
        parser->at = range.end;
        if (range.end == range.start)
            fail(parser, "a value is missing");
    }
    list_operand(parser, (size_t)(text - fragment->text), range);
    if (parser->skipping || evaluator_failed(parser->evaluator))
        return &skipped;
    const struct value *value = expand_part(parser->evaluator, fragment, range.start, range.end);
    const struct value *revealed =
        value->unknown ? reveal_part(parser->evaluator, value, (struct range){0, value->length}) : NULL;
    return revealed ? revealed : value;
}

static enum truth all_exist(const struct parser *parser, const struct value *paths)
{
    if (parser->skipping)
        return TRUTH_UNKNOWN;
    struct evaluator *evaluator = parser->evaluator;
    const struct xml_element *owner = parser->fragment->element;
    const bool beside_file = xml_is(owner, "Import") || xml_is(owner, "ImportGroup") || xml_is(owner, "PropertyGroup");
    const struct source *file = owner->span.source;
    const bool in_sheet = file != evaluator->result->project->source;
    const char *folder =
        beside_file && in_sheet ? path_parent(evaluator->arena, file->path) : evaluator->project_folder;
    const struct ranges entries = value_entries(evaluator->arena, paths);
    enum truth all = truth_of(entries.count > 0);
    for (size_t i = 0; i < entries.count; i++)
        all = truth_and(all, path_exists(evaluator, paths, entries.items[i], folder));
    return all;
}

static bool accept_call(struct parser *parser, const char *name)
{
    const size_t before = parser->at;
    if (accept(parser, name) && accept(parser, "("))
        return true;
    parser->at = before;
    return false;
}

static enum truth truth_of_factor(const struct parser *parser, struct factor factor)
{
    return factor.value ? as_boolean(value_text(parser->arena, factor.value)) : factor.truth;
}

static enum truth has_trailing_slash(const struct value *path)
{
    if (!path->length)
        return TRUTH_NO;
    const struct range last = {path->length - 1, path->length};
    return value_range_known(path, last) ? truth_of(is_slash(path->text[last.start])) : TRUTH_UNKNOWN;
}

static void close_parenthesis(struct parser *parser)
{
    if (!accept(parser, ")"))
        fail(parser, "a parenthesis is not closed");
}

static enum truth parse_call(struct parser *parser, enum term_kind kind, size_t start)
{
    const struct value *path = parse_operand(parser);
    const enum truth truth = kind == TERM_EXISTS ? all_exist(parser, path) : has_trailing_slash(path);
    close_parenthesis(parser);
    list_call(parser, kind, start);
    return truth;
}

static struct factor parse_factor(struct parser *parser)
{
    struct factor factor = {0};
    const size_t start = (size_t)(rest(parser) - parser->fragment->text);
    const size_t first_term = listed_count(parser);
    if (++parser->depth > NESTING_LIMIT) {
        fail(parser, "it is nested too deep");
    } else if (accept(parser, "!")) {
        factor.truth = negate(parser, first_term, truth_of_factor(parser, parse_factor(parser)));
    } else if (accept(parser, "(")) {
        factor.truth = parse_expression(parser);
        close_parenthesis(parser);
    } else if (accept_call(parser, "exists")) {
        factor.truth = parse_call(parser, TERM_EXISTS, start);
    } else if (accept_call(parser, "hastrailingslash")) {
        factor.truth = parse_call(parser, TERM_TRAILING_SLASH, start);
    } else {
        factor.value = parse_operand(parser);
    }
    parser->depth--;
    return factor;
}

static enum truth parse_equality(struct parser *parser, struct factor left)
{
    const struct factor right = parse_factor(parser);
    if (left.value && right.value) {
        list_comparison(parser, TERM_EQUAL);
        return values_equal(parser->arena, left.value, right.value);
    }
    const enum truth left_truth = truth_of_factor(parser, left);
    const enum truth right_truth = truth_of_factor(parser, right);
    return left_truth == TRUTH_UNKNOWN || right_truth == TRUTH_UNKNOWN ? TRUTH_UNKNOWN
                                                                       : truth_of(left_truth == right_truth);
}

static enum truth parse_relation(struct parser *parser)
{
    const size_t first_term = listed_count(parser);
    const struct factor left = parse_factor(parser);
    if (accept(parser, "=="))
        return parse_equality(parser, left);
    if (accept(parser, "!="))
        return negate(parser, first_term, parse_equality(parser, left));
    const bool less = accept(parser, "<");
    if (!less && !accept(parser, ">"))
        return truth_of_factor(parser, left);
    const bool or_equal = accept(parser, "=");
    const struct factor right = parse_factor(parser);
    if (!left.value || !right.value)
        return TRUTH_UNKNOWN;
    list_comparison(parser, TERM_ORDER);
    return values_ordered(parser->arena, less ? left.value : right.value, less ? right.value : left.value, or_equal);
}

static enum truth parse_conjunction(struct parser *parser)
{
    const bool skipping = parser->skipping;
    enum truth truth = parse_relation(parser);
    while (accept(parser, "and")) {
        parser->skipping |= truth == TRUTH_NO;
        truth = truth_and(truth, parse_relation(parser));
    }
    parser->skipping = skipping;
    return truth;
}

static enum truth parse_expression(struct parser *parser)
{
    const bool skipping = parser->skipping;
    enum truth truth = parse_conjunction(parser);
    while (accept(parser, "or")) {
        if (parser->listing && !parser->depth)
            parser->listing->is_disjunction = true;
        parser->skipping |= truth == TRUTH_YES;
        truth = truth_or(truth, parse_conjunction(parser));
    }
    parser->skipping = skipping;
    return truth;
}

enum truth test_condition(struct evaluator *evaluator, const struct xml_element *element)
{
    const struct fragment *condition = element->attribute_count ? xml_attribute(element, "Condition") : NULL;
    if (!condition)
        return TRUTH_YES;
    const enum truth common = test_common_condition(evaluator, condition);
    if (common != TRUTH_UNKNOWN)
        return common;
    struct parser parser = {.arena = evaluator->arena, .evaluator = evaluator, .fragment = condition};
    if (!*rest(&parser))
        return TRUTH_YES;
    const enum truth truth = parse_expression(&parser);
    if (*rest(&parser))
        fail(&parser, *rest(&parser) == '=' ? "a comparison is written ==" : "an operator is missing");
    return evaluator_failed(evaluator) ? TRUTH_NO : truth;
}

struct condition condition_parse(struct arena *arena, const struct fragment *fragment)
{
    struct condition condition = {.fragment = fragment};
    struct parser parser = {.arena = arena, .listing = &condition, .fragment = fragment, .skipping = true};
    if (fragment && *rest(&parser))
        parse_expression(&parser);
    return condition;
}

struct condition condition_of(struct arena *arena, const struct xml_element *element)
{
    return condition_parse(arena, xml_attribute(element, "Condition"));
}
