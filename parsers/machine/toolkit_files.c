#include "parsers/machine/toolkit_files.h"

#include "base/buffer.h"
#include "base/version.h"

#include <stdlib.h>
#include <string.h>

static int version_after(const char *text, const char *words)
{
    const char *found = text_find_caseless(text, words);
    int version = 0;
    if (found)
        version_scan(found + strlen(words), '.', &version);
    return version;
}

int toolkit_version_in_text(const char *text)
{
    static const char macro[] = "#define CUDART_VERSION";
    const char *found = strstr(text, macro);
    if (found) {
        const long number = strtol(found + sizeof macro - 1, NULL, 10);
        return number >= 1000 && number < 100000 ? VERSION((int)number / 1000, (int)number % 1000 / 10) : 0;
    }
    /* The V part is no guide: 5.0 says V0.2.1221. Nor is nvidia-smi's "CUDA Version:", which is the driver's level. */
    const int release = version_after(text, "Cuda compilation tools, release ");
    return release ? release : version_after(text, "CUDA Version ");
}

int toolkit_version_in_json(const struct json_node *root)
{
    const int version = version_parse(json_text(json_member(json_member(root, "cuda"), "version")));
    return version ? version : version_parse(json_text(json_member(json_member(root, "cuda_nvcc"), "version")));
}

enum { MSC_LOWEST = 1000, MSC_HIGHEST = 9999, CUDA_HIGHEST = VERSION(40, 0), CONDITION_LIMIT = 1000 };

/* A condition on _MSC_VER or on nvcc's version. Anything else in it makes it fail to be understood. */
struct condition {
    const char *at; /* without blanks */
    long msc;
    int cuda;
    int depth;
    bool failed;
};

static bool take(struct condition *condition, const char *word)
{
    const bool found = text_starts(condition->at, word);
    condition->at += found ? strlen(word) : 0;
    return found;
}

static long read_either(struct condition *condition);

/* operand = "!" operand | "(" either ")" | macro | number */
static long read_operand(struct condition *condition)
{
    enum { DEPTH_LIMIT = 32 };
    enum { LAST_BUILD = 9999 };
    if (condition->msc && take(condition, "_MSC_VER"))
        return condition->msc;
    if (condition->cuda && take(condition, "__CUDACC_VER_MAJOR__"))
        return version_major(condition->cuda);
    if (condition->cuda && take(condition, "__CUDACC_VER_MINOR__"))
        return version_minor(condition->cuda);
    if (condition->cuda && take(condition, "__CUDACC_VER_BUILD__"))
        return LAST_BUILD;
    if (take(condition, "defined(_MSC_VER)"))
        return 1;
    if (is_digit(*condition->at)) {
        char *end = NULL;
        const long number = strtol(condition->at, &end, 10);
        condition->at = end;
        return number;
    }
    const bool negated = take(condition, "!");
    condition->failed |= ++condition->depth > DEPTH_LIMIT || (!negated && !take(condition, "("));
    if (condition->failed)
        return 0;
    const long value = negated ? !read_operand(condition) : read_either(condition);
    condition->failed |= !negated && !take(condition, ")");
    condition->depth--;
    return value;
}

/* comparison = operand [ ( "<=" | ">=" | "==" | "!=" | "<" | ">" ) operand ] */
static long read_comparison(struct condition *condition)
{
    const long left = read_operand(condition);
    if (take(condition, "<="))
        return left <= read_operand(condition);
    if (take(condition, ">="))
        return left >= read_operand(condition);
    if (take(condition, "=="))
        return left == read_operand(condition);
    if (take(condition, "!="))
        return left != read_operand(condition);
    if (take(condition, "<"))
        return left < read_operand(condition);
    return take(condition, ">") ? left > read_operand(condition) : left;
}

/* either = both { "||" both };  both = comparison { "&&" comparison } */
static long read_either(struct condition *condition)
{
    bool either = false;
    do {
        bool both = true;
        do
            both &= read_comparison(condition) != 0;
        while (take(condition, "&&"));
        either |= both;
    } while (take(condition, "||"));
    return either;
}

static bool set_range(const char *refused_when, struct installed_toolkit *toolkit)
{
    int lowest = 0;
    int highest = 0;
    for (int msc = MSC_LOWEST; msc <= MSC_HIGHEST; msc++) {
        struct condition condition = {.at = refused_when, .msc = msc};
        const bool refused = read_either(&condition);
        if (condition.failed || *condition.at)
            return false;
        lowest = lowest || refused ? lowest : msc;
        highest = refused ? highest : msc;
    }
    toolkit->msc_min = (struct machine_number){.known = lowest != 0, .number = lowest};
    toolkit->msc_max = (struct machine_number){.known = lowest != 0, .number = highest};
    return lowest != 0;
}

/* The lines without comments and blanks, with continued lines joined. */
static struct strings bare_lines(struct arena *arena, const char *text)
{
    struct buffer bare = {.arena = arena};
    while (*text) {
        if (text[0] == '/' && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            text = end ? end + 2 : "";
        } else if (text[0] == '/' && text[1] == '/') {
            text += strcspn(text, "\n");
        } else if (text[0] == '\\' && text[1 + strspn(text + 1, "\r")] == '\n') {
            text = strchr(text, '\n') + 1;
        } else if (*text == '\n' || !is_blank(*text)) {
            buffer_add_char(&bare, *text++);
        } else {
            text++;
        }
    }
    return text_split(arena, buffer_text(&bare), "\n");
}

/* The condition under which the line that matches is compiled: "0" if it was removed, and NULL if it is not plain. */
static const char *guard_of(struct arena *arena, const char *text, const char *pattern)
{
    const struct strings lines = bare_lines(arena, text);
    for (size_t i = 0; i < lines.count; i++) {
        if (!text_matches(lines.items[i], pattern))
            continue;
        const char *guard = i ? lines.items[i - 1] : "";
        return text_starts_caseless(guard, "#if") && strlen(guard) < CONDITION_LIMIT ? guard + strlen("#if") : NULL;
    }
    return "0";
}

bool host_config_read(struct arena *arena, const char *text, struct installed_toolkit *toolkit)
{
    if (!text_find_caseless(text, "unsupported Microsoft Visual Studio version"))
        return false;
    const char *guard = guard_of(arena, text, "#error*unsupportedMicrosoftVisualStudioversion*");
    return guard && set_range(guard, toolkit);
}

int library_least_cuda(struct arena *arena, const char *text)
{
    const char *guard = strstr(text, "STL1002") ? guard_of(arena, text, "*STL1002*") : NULL;
    for (int cuda = ANY_CUDA; guard && cuda <= CUDA_HIGHEST; cuda++) {
        struct condition condition = {.at = guard, .cuda = cuda};
        const bool refused = read_either(&condition);
        if (condition.failed || *condition.at)
            return 0;
        if (!refused)
            return cuda;
    }
    return 0;
}
