#include "base/version.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static size_t scan_part(const char *text, int *part)
{
    if (!is_digit(text[0]) || (is_digit(text[1]) && is_digit(text[2])))
        return 0;
    const bool two_digits = is_digit(text[1]);
    *part = two_digits ? (text[0] - '0') * 10 + text[1] - '0' : text[0] - '0';
    return two_digits ? 2 : 1;
}

size_t version_scan(const char *text, char separator, int *version)
{
    int major = 0;
    int minor = 0;
    const size_t first = scan_part(text, &major);
    const size_t second = first && text[first] == separator ? scan_part(text + first + 1, &minor) : 0;
    if (!second || !major)
        return 0;
    *version = VERSION(major, minor);
    return first + 1 + second;
}

int version_parse(const char *text)
{
    int version = 0;
    text += to_lower(*text) == 'v';
    const char *rest = text + version_scan(text, '.', &version);
    return !*rest || (*rest == '.' && is_digit(rest[1]) && !rest[strspn(rest, ".0123456789")]) ? version : 0;
}

/* Every configuration asks for several, and printf spent a seventieth of a whole check on them. */
const char *version_text(struct arena *arena, int version)
{
    char digits[sizeof "4294967295.4294967295"];
    char *end = digits + sizeof digits;
    char *start = prepend_digits(end, (unsigned)version_minor(version));
    *--start = '.';
    start = prepend_digits(start, (unsigned)version_major(version));
    return text_slice(arena, start, (size_t)(end - start));
}

static long next_part(const char **text)
{
    char *end = NULL;
    const long part = strtol(*text, &end, 10);
    *text = *end == '.' ? end + 1 : "";
    return part;
}

int version_compare(const char *left, const char *right)
{
    while (*left || *right) {
        const long left_part = next_part(&left);
        const long right_part = next_part(&right);
        if (left_part != right_part)
            return left_part < right_part ? -1 : 1;
    }
    return 0;
}
