#include "facts/facts.h"

#include <string.h>

static const struct toolkit_facts toolkits[] = {
#include "toolkits.inc"
};
static const struct toolset_facts toolsets[] = {
#include "toolsets.inc"
};
static const struct compiler_facts compilers[] = {
#include "compilers.inc"
};
static const struct library_facts libraries[] = {
#include "libraries.inc"
};
static const struct {
    const char *pattern;
} libraries_64_bit[] = {
#include "libraries-64-bit.inc"
};
static const struct dll_facts dlls[] = {
#include "dlls.inc"
};
static const struct option_facts options[] = {
#include "nvcc-options.inc"
};

const struct toolkit_facts *toolkit_row(size_t index)
{
    return index < COUNT_OF(toolkits) ? &toolkits[index] : NULL;
}

const struct toolset_facts *toolset_row(size_t index)
{
    return index < COUNT_OF(toolsets) ? &toolsets[index] : NULL;
}

const struct compiler_facts *compiler_row(size_t index)
{
    return index < COUNT_OF(compilers) ? &compilers[index] : NULL;
}

const struct dll_facts *dll_row(size_t index)
{
    return index < COUNT_OF(dlls) ? &dlls[index] : NULL;
}

size_t toolset_count(void)
{
    return COUNT_OF(toolsets);
}

const struct toolkit_facts *newest_toolkit(void)
{
    return &toolkits[COUNT_OF(toolkits) - 1];
}

const struct toolkit_facts *toolkit_facts(int version)
{
    for (size_t i = COUNT_OF(toolkits); i-- > 0;)
        if (toolkits[i].version == version)
            return &toolkits[i];
    return version > newest_toolkit()->version ? newest_toolkit() : NULL;
}

const char *default_code_generation(int version)
{
    const struct toolkit_facts *facts = toolkit_facts(version);
    return facts && facts->version == version ? facts->default_code_generation : "";
}

const struct toolset_facts *toolset_facts(const char *name)
{
    const char *suffix = strchr(name, '_');
    const size_t length = suffix && text_equal_caseless(suffix, "_xp") ? (size_t)(suffix - name) : strlen(name);
    for (size_t i = COUNT_OF(toolsets); i-- > 0;)
        if (length > 2 && name[2] == toolsets[i].name[2] && slice_equal_caseless(name, length, toolsets[i].name))
            return &toolsets[i];
    return NULL;
}

const struct toolset_facts *toolset_of_year(int year)
{
    for (size_t i = 0; i < COUNT_OF(toolsets); i++)
        if (toolsets[i].year == year)
            return &toolsets[i];
    return NULL;
}

const struct compiler_facts *compiler_facts(int msc)
{
    for (size_t i = COUNT_OF(compilers); i-- > 0;)
        if (compilers[i].msc <= msc)
            return &compilers[i];
    return NULL;
}

int msc_of_version(const char *version)
{
    return msc_of_release(version_parse(version));
}

int msc_of_release(int version)
{
    /* 14.44 is 1944 and 12.0 is 1800: there was no Visual C++ 13. */
    const int offset = version_major(version) >= 14 ? 500 : 600;
    return version ? version + offset : 0;
}

const char *msc_text(struct arena *arena, int msc)
{
    return version_text(arena, msc - (msc >= 1900 ? 500 : 600));
}

const struct library_facts *library_facts(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (to_lower(*name) == *libraries[i].names && to_lower(name[1]) == libraries[i].names[1] &&
            text_in_words(name, libraries[i].names))
            return &libraries[i];
    return NULL;
}

bool library_is_64_bit_only(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(libraries_64_bit); i++)
        if (text_matches(name, libraries_64_bit[i].pattern))
            return true;
    return false;
}

const char *dll_name(struct arena *arena, const char *library, int version, const struct dll_facts **row)
{
    for (size_t i = 0; i < COUNT_OF(dlls); i++) {
        if (dlls[i].first <= version && version <= dlls[i].last && text_equal_caseless(dlls[i].library, library)) {
            *row = &dlls[i];
            const char *digits = text_format(arena, "%d%d", version_major(version), version_minor(version));
            return text_replace(arena, dlls[i].file, "<major><minor>", digits);
        }
    }
    return NULL;
}

const struct option_facts *option_facts(const char *tool, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (strstr(options[i].names, name) && text_in_words(name, options[i].names) &&
            text_equal(options[i].tool, tool))
            return &options[i];
    return NULL;
}
