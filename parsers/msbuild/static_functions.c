/* The static property functions that projects use. Any other gives an unknown value. */
#include "base/path.h"
#include "base/version.h"
#include "parsers/msbuild/evaluator.h"

#include <stdlib.h>
#include <string.h>

static const char *boolean(enum truth truth)
{
    if (truth == TRUTH_UNKNOWN)
        return NULL;
    return truth == TRUTH_YES ? "True" : "False";
}

static const char *native_path(struct evaluator *evaluator, const char *path, bool with_slash)
{
    return value_text(evaluator->arena, path_value(evaluator->arena, path, with_slash));
}

static const char *combine(struct arena *arena, const struct strings *parts)
{
    const char *path = "";
    for (size_t i = 0; i < parts->count; i++) {
        const char *part = parts->items[i];
        if (!*path || path_is_absolute(part))
            path = part;
        else if (*part)
            path = text_format(arena, "%s%s%s", path, *path_name(path) ? "\\" : "", part);
    }
    return path;
}

static const char *full_path(struct evaluator *evaluator, const char *path, bool with_slash)
{
    return native_path(evaluator, path_join(evaluator->arena, evaluator->project_folder, path),
                       with_slash || !*path_name(path));
}

static const char *path_function(struct evaluator *evaluator, const char *member, const struct strings *arguments)
{
    struct arena *arena = evaluator->arena;
    if (text_equal_caseless(member, "Combine"))
        return combine(arena, arguments);
    if (arguments->count != 1)
        return text_equal_caseless(member, "DirectorySeparatorChar") ? "\\" : NULL;
    const char *path = arguments->items[0];
    if (text_equal_caseless(member, "GetFileName"))
        return path_name(path);
    if (text_equal_caseless(member, "GetFileNameWithoutExtension"))
        return path_stem(arena, path);
    if (text_equal_caseless(member, "GetExtension"))
        return path_extension(path);
    const size_t name = (size_t)(path_name(path) - path);
    const size_t root = path_has_drive(path) ? 3 : 1;
    if (text_equal_caseless(member, "GetDirectoryName"))
        return text_slice(arena, path, name - (name > 0 && !(path_is_absolute(path) && name == root)));
    if (text_equal_caseless(member, "IsPathRooted"))
        return boolean(truth_of(path_is_absolute(path)));
    return text_equal_caseless(member, "GetFullPath") ? full_path(evaluator, path, false) : NULL;
}

/* Only {0} to {9}, without a format. */
static const char *format(struct arena *arena, const struct strings *arguments)
{
    struct buffer result = {.arena = arena};
    for (const char *at = arguments->items[0]; *at && result.length <= VALUE_SIZE_LIMIT; at++) {
        if (*at == '{' && is_digit(at[1]) && at[2] == '}' && (size_t)(at[1] - '0') + 1 < arguments->count) {
            buffer_add(&result, arguments->items[at[1] - '0' + 1]);
            at += 2;
        } else if (*at != '{' && *at != '}') {
            buffer_add_char(&result, *at);
        } else if (at[1] == *at) {
            buffer_add_char(&result, *at++);
        } else {
            return NULL;
        }
    }
    return buffer_text(&result);
}

static const char *string_function(struct arena *arena, const char *member, const struct strings *arguments)
{
    if (text_in_words(member, "Concat Copy New Empty"))
        return strings_join(arena, arguments, "");
    if (arguments->count == 1 && text_equal_caseless(member, "IsNullOrEmpty"))
        return boolean(truth_of(!*arguments->items[0]));
    if (arguments->count == 1 && text_equal_caseless(member, "IsNullOrWhiteSpace"))
        return boolean(truth_of(!*text_trim(arena, arguments->items[0])));
    return arguments->count && text_equal_caseless(member, "Format") ? format(arena, arguments) : NULL;
}

static const char *compare_versions(const char *relation, const char *left, const char *right)
{
    left += to_lower(*left) == 'v';
    right += to_lower(*right) == 'v';
    if (!is_digit(*left) || !is_digit(*right) ||
        !text_in_words(relation, "Equals NotEquals LessThan LessThanOrEquals GreaterThan GreaterThanOrEquals"))
        return NULL;
    const int order = version_compare(left, right);
    if (order == 0)
        return boolean(truth_of(text_ends_caseless(relation, "Equals") && !text_starts_caseless(relation, "Not")));
    return boolean(truth_of(text_starts_caseless(relation, "Not") ||
                            text_starts_caseless(relation, order < 0 ? "Less" : "Greater")));
}

static bool read_number(const char *text, double *number)
{
    const double largest = 1e7;
    char *end = NULL;
    *number = strtod(text, &end);
    return *text && !*end && !text[strspn(text, "+-.0123456789")] && *number <= largest && *number >= -largest;
}

static const char *arithmetic(struct arena *arena, const char *member, const char *left_text, const char *right_text)
{
    double left = 0;
    double right = 0;
    if (!read_number(left_text, &left) || !read_number(right_text, &right))
        return NULL;
    const bool are_whole = !strchr(left_text, '.') && !strchr(right_text, '.');
    double result = 0;
    if (text_in_words(member, "Add Subtract"))
        result = text_equal_caseless(member, "Add") ? left + right : left - right;
    else if (text_equal_caseless(member, "Multiply"))
        result = left * right;
    else if (right != 0 && are_whole && text_equal_caseless(member, "Modulo"))
        result = (double)((long)left % (long)right);
    else if (right != 0 && text_equal_caseless(member, "Divide"))
        result = left / right;
    else
        return NULL;
    /* Versions of MSBuild differ in whether they round an uneven division, and in how many digits they print. */
    const char *text = text_format(arena, "%.15g", result + 0.0);
    return strchr(text, 'e') || strtod(text, NULL) != result || (are_whole && strchr(text, '.')) ? NULL : text;
}

static const char *file_above(struct evaluator *evaluator, const char *start, const char *name, bool folder_only)
{
    struct arena *arena = evaluator->arena;
    const char *found =
        files_find_above(evaluator->host->files, arena, path_join(arena, evaluator->project_folder, start), name);
    if (!found)
        return "";
    size_t levels = folder_only ? text_split(arena, name, "/\\").count : 0;
    while (levels--)
        found = path_parent(arena, found);
    return native_path(evaluator, found, false);
}

static const char *make_relative(struct evaluator *evaluator, const char *base, const char *path)
{
    struct arena *arena = evaluator->arena;
    if (!path_is_absolute(base) || !path_is_absolute(path))
        return NULL;
    const char *relative = path_relative(arena, path_join(arena, "/", base), path_join(arena, "/", path));
    return text_equal(relative, ".") ? relative : native_path(evaluator, relative, !*path_name(path));
}

static const char *msbuild_function(struct evaluator *evaluator, const struct source *file, const char *member,
                                    const struct strings *arguments)
{
    struct arena *arena = evaluator->arena;
    if (!arguments->count)
        return text_equal_caseless(member, "IsOsUnixLike") ? "False" : NULL;
    const char *first = arguments->items[0];
    const char *second = arguments->count == 2 ? arguments->items[1] : NULL;
    if (text_in_words(member, "NormalizePath NormalizeDirectory"))
        return full_path(evaluator, combine(arena, arguments), text_equal_caseless(member, "NormalizeDirectory"));
    if (text_equal_caseless(member, "EnsureTrailingSlash"))
        return *path_name(first) ? text_format(arena, "%s\\", first) : first;
    if (text_in_words(member, "Escape Unescape"))
        return text_equal_caseless(member, "Escape") ? msbuild_escape(arena, first) : first;
    if (text_equal_caseless(member, "IsOSPlatform"))
        return boolean(truth_of(text_equal_caseless(first, "Windows")));
    if (text_equal_caseless(member, "GetPathOfFileAbove") && (second || file))
        return file_above(evaluator, second ? second : path_parent(arena, file->path), first, false);
    if (!second)
        return NULL;
    if (text_equal_caseless(member, "GetDirectoryNameOfFileAbove"))
        return file_above(evaluator, first, second, true);
    if (text_equal_caseless(member, "MakeRelative"))
        return make_relative(evaluator, first, second);
    if (text_equal_caseless(member, "ValueOrDefault"))
        return *first ? first : second;
    if (text_starts_caseless(member, "Version"))
        return compare_versions(member + sizeof "Version" - 1, first, second);
    return arithmetic(arena, member, first, second);
}

static const char *regex_function(struct arena *arena, const char *member, const struct strings *arguments)
{
    struct strings groups = {0};
    if (text_equal_caseless(member, "IsMatch"))
        return boolean(regex_match(arena, arguments, &groups));
    return text_equal_caseless(member, "Replace") ? regex_replace(arena, arguments) : NULL;
}

static const char *entry_exists(struct evaluator *evaluator, const char *written, enum os_kind wanted)
{
    struct arena *arena = evaluator->arena;
    enum os_kind kind = OS_MISSING;
    if (*written &&
        files_find(evaluator->host->files, arena, path_join(arena, evaluator->project_folder, written), &kind))
        return boolean(truth_of(kind == wanted));
    const struct value *path = value_make(arena, PIECE_COMPUTED, msbuild_escape(arena, written));
    return boolean(path_exists(evaluator, path, (struct range){0, path->length}, evaluator->project_folder));
}

const char *call_static_function(struct evaluator *evaluator, const struct source *file, const char *type,
                                 const char *member, const struct strings *arguments)
{
    if (text_equal_caseless(type, "MSBuild"))
        return msbuild_function(evaluator, file, member, arguments);
    if (text_equal_caseless(type, "System.IO.Path"))
        return path_function(evaluator, member, arguments);
    if (text_equal_caseless(type, "System.String"))
        return string_function(evaluator->arena, member, arguments);
    if (text_equal_caseless(type, "System.Text.RegularExpressions.Regex"))
        return regex_function(evaluator->arena, member, arguments);
    if (arguments->count != 1)
        return NULL;
    const char *only = arguments->items[0];
    if (text_in_words(type, "System.IO.File System.IO.Directory") && text_equal_caseless(member, "Exists"))
        return entry_exists(evaluator, only, text_ends_caseless(type, "File") ? OS_FILE : OS_FOLDER);
    /* A version stays text, whose Major and Minor the string methods give. */
    if (text_equal_caseless(type, "System.Version") && text_in_words(member, "Parse New"))
        return is_digit(*only) && strchr(only, '.') && !only[strspn(only, ".0123456789")] ? only : NULL;
    if (text_equal_caseless(type, "System.Int32") && text_equal_caseless(member, "Parse"))
        return strchr(only, '.') ? NULL : arithmetic(evaluator->arena, "Add", only, "0");
    if (text_equal_caseless(type, "System.Environment") && text_equal_caseless(member, "GetEnvironmentVariable")) {
        const char *text = "";
        return machine_variable(evaluator->arena, evaluator->host->machine, arguments->items[0], &text) == TRUTH_UNKNOWN
                   ? NULL
                   : text;
    }
    return NULL;
}
