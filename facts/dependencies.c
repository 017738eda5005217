#include "facts/dependencies.h"

#include <stdlib.h>

static const struct dependency_name_facts names[] = {
#include "dependency-names.inc"
};

static const struct old_library_facts old_libraries[] = {
#include "old-libraries.inc"
};

static const struct msvc_option_facts msvc_options[] = {
#include "msvc-options.inc"
};

struct system_library {
    const char *name;
};

static const struct system_library system_libraries[] = {
#include "system-libraries.inc"
};

/* Takes 12, 120 or 2013 for Visual Studio 2013. 0 for a later one, and for any other number. */
static int old_studio_year(long number, bool is_toolset)
{
    static const struct {
        int version;
        int year;
    } studios[] = {{8, 2005}, {9, 2008}, {10, 2010}, {11, 2012}, {12, 2013}};
    for (size_t i = 0; i < COUNT_OF(studios); i++)
        if (number == studios[i].version * 10L ||
            (!is_toolset && (number == studios[i].version || number == studios[i].year)))
            return studios[i].year;
    return 0;
}

static struct named_version read_version(const char *path, size_t start, size_t digits,
                                         const struct dependency_name_facts *facts)
{
    char *rest = NULL;
    const long number = strtol(path + digits, &rest, 10);
    const bool is_toolset = text_equal(facts->scheme, "toolset");
    const bool has_minor = *rest == '.' && is_digit(rest[1]);
    struct named_version found = {.facts = facts, .start = start};
    if (!text_equal(facts->scheme, "cuda"))
        found.year = is_toolset && has_minor && rest[1] == '0' ? 0 : old_studio_year(number, is_toolset);
    else if (number >= 7 && number <= version_major(newest_toolkit()->version))
        found.cuda_major = (int)number;
    if (has_minor && !is_toolset)
        rest += 1 + strspn(rest + 1, "0123456789");
    found.end = (size_t)(rest - path);
    const bool fits = (found.year || found.cuda_major) && !is_letter(*rest) &&
                      text_starts_caseless(rest, facts->after) &&
                      (!*facts->within || text_find_caseless(path, facts->within));
    return fits ? found : (struct named_version){0};
}

struct named_version version_in_name(const char *path)
{
    struct named_version last = {0};
    for (const char *at = path; (at = strpbrk(at, "0123456789")); at += strspn(at, "0123456789")) {
        const size_t digits = (size_t)(at - path);
        for (const struct dependency_name_facts *row = names; digits && row < names + COUNT_OF(names); row++) {
            const size_t length = strlen(row->before);
            if (length > digits || to_lower(at[-1]) != row->before[length - 1])
                continue;
            const size_t start = digits - length;
            if (!text_starts_caseless(path + start, row->before) ||
                (start && (is_letter(path[start - 1]) || is_digit(path[start - 1]))))
                continue;
            const struct named_version found = read_version(path, start, digits, row);
            last = found.facts ? found : last;
        }
    }
    return last;
}

const struct old_library_facts *old_library_facts(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(old_libraries); i++)
        if (text_equal_caseless(name, old_libraries[i].name))
            return &old_libraries[i];
    return NULL;
}

const struct msvc_option_facts *msvc_option_row(size_t index)
{
    return index < COUNT_OF(msvc_options) ? &msvc_options[index] : NULL;
}

static int compare_library(const void *stem, const void *row)
{
    return strcmp(stem, ((const struct system_library *)row)->name);
}

bool library_comes_with_tools(const char *name)
{
    char stem[32] = "";
    size_t length = 0;
    for (; name[length] && name[length] != '.' && length < sizeof stem - 1; length++)
        stem[length] = to_lower(name[length]);
    if (text_equal(stem, "cudart_static") || text_equal(stem, "cudart") ||
        bsearch(stem, system_libraries, COUNT_OF(system_libraries), sizeof *system_libraries, compare_library))
        return true;
    if (text_in_words(stem, "cudadevrt cuda nvml OpenCL") || library_facts(name))
        return true;
    const struct dll_facts *dll = NULL;
    for (size_t i = 0; (*stem == 'c' || *stem == 'n') && (dll = dll_row(i)); i++)
        if (text_equal_caseless(stem, dll->library))
            return true;
    return false;
}
