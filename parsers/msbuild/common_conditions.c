/* Nearly every condition is one of the few that Visual Studio writes. Those are settled without parsing them. */
#include "parsers/msbuild/evaluator.h"

#include <string.h>

/* NULL unless the condition starts so. Inline, so that the compiler compares the literal itself. */
static inline const char *after(const struct fragment *condition, const char *start)
{
    const size_t length = strlen(start);
    return condition->length >= length && memcmp(condition->text, start, length) == 0 ? condition->text + length : NULL;
}

/* The length of the text before the last quote, if it is plain and nothing follows; else 0. */
static size_t literal_length(const char *literal)
{
    const size_t length = literal ? strcspn(literal, "'$%@") : 0;
    return length && literal[length] == '\'' && !literal[length + 1] ? length : 0;
}

/* Numbers and booleans have several spellings, so they take the long way. */
static enum truth compare_word(const char *literal, const char *actual)
{
    const size_t length = literal_length(literal);
    if (!length || !is_letter(*actual) || strchr("tfyno", to_lower(*actual)) || strchr(actual, '%'))
        return TRUTH_UNKNOWN;
    return truth_of(slice_equal_caseless(literal, length, actual));
}

/* '$(Name)' == '', with which a project offers a default. */
static enum truth test_emptiness(struct evaluator *evaluator, const struct fragment *condition)
{
    const char *name = after(condition, "'$(");
    size_t length = 0;
    while (name && is_word(name[length]))
        length++;
    if (!length || evaluator_failed(evaluator) ||
        (!text_equal(name + length, ")'==''") && !text_equal(name + length, ")' == ''")))
        return TRUTH_UNKNOWN;
    const struct value *value = read_property_slice(evaluator, name, length, condition->raw.source);
    return value->unknown ? TRUTH_UNKNOWN : truth_of(!value->length);
}

enum truth test_common_condition(struct evaluator *evaluator, const struct fragment *condition)
{
    if (!evaluator->configuration_is_fixed)
        return TRUTH_UNKNOWN;
    const char *literal = after(condition, "'$(Configuration)|$(Platform)'=='");
    const size_t length = literal_length(literal);
    if (length)
        return truth_of(slice_equal_caseless(literal, length, evaluator->name));
    if ((literal = after(condition, "'$(Configuration)'=='")))
        return compare_word(literal, evaluator->result->configuration);
    if ((literal = after(condition, "'$(Platform)'=='")))
        return compare_word(literal, evaluator->result->platform);
    if (slice_equal(condition->text, condition->length,
                    "exists('$(UserRootDir)\\Microsoft.Cpp.$(Platform).user.props')"))
        return evaluation_property(evaluator->result, "UserRootDir") ? TRUTH_UNKNOWN : TRUTH_NO;
    return test_emptiness(evaluator, condition);
}
