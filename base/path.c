#include "base/path.h"

#include "base/buffer.h"

#include <string.h>

bool path_has_drive(const char *path)
{
    return is_letter(path[0]) && path[1] == ':';
}

bool path_is_absolute(const char *path)
{
    return is_slash(path[0]) || path_has_drive(path);
}

bool path_is_network(const char *path)
{
    return is_slash(path[0]) && is_slash(path[1]);
}

/* The length of "/", "C:/" or "//server/share" in a normal path. */
static size_t root_length(const char *path)
{
    if (path_has_drive(path))
        return path[2] ? 3 : 2;
    if (!path_is_network(path))
        return path[0] == '/';
    const char *share = strchr(path + 2, '/');
    return share ? (size_t)(share + 1 - path) + strcspn(share + 1, "/") : strlen(path);
}

/* Writes the root that `path` starts from, and returns the rest of it. */
static const char *start_path(struct buffer *result, const char *folder, const char *path)
{
    if (path_has_drive(path)) {
        const char drive[] = {(char)(to_lower(path[0]) - ('a' - 'A')), ':', '/'};
        buffer_add_slice(result, drive, sizeof drive);
        return path + 2;
    }
    if (path_is_network(path))
        buffer_add(result, "//");
    else
        buffer_add_slice(result, folder, is_slash(*path) ? root_length(folder) : strlen(folder));
    return path;
}

const char *path_join(struct arena *arena, const char *folder, const char *path)
{
    struct buffer result = buffer_with_room(arena, strlen(folder) + strlen(path) + strlen("C:/"));
    for (path = start_path(&result, folder, path); *path;) {
        const size_t length = strcspn(path, "/\\");
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            const size_t root = root_length(buffer_text(&result));
            while (result.length > root && result.data[--result.length] != '/')
                continue;
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            if (result.length && result.data[result.length - 1] != '/')
                buffer_add_char(&result, '/');
            buffer_add_slice(&result, path, length);
        }
        path += length + (path[length] != '\0');
    }
    return buffer_text(&result);
}

const char *path_parent(struct arena *arena, const char *path)
{
    const size_t root = root_length(path);
    const char *slash = strrchr(path + root, '/');
    return text_slice(arena, path, slash ? (size_t)(slash - path) : root);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *backslash = strrchr(slash ? slash : path, '\\');
    if (backslash)
        return backslash + 1;
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

const char *path_stem(struct arena *arena, const char *path)
{
    const char *name = path_name(path);
    return text_slice(arena, name, (size_t)(path_extension(name) - name));
}

bool path_is_inside(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return length && strncmp(path, folder, length) == 0 &&
           (!path[length] || path[length] == '/' || folder[length - 1] == '/');
}

/* NULL when the two are on different drives. */
const char *path_common(struct arena *arena, const char *left, const char *right)
{
    while (!path_is_inside(right, left)) {
        const char *parent = path_parent(arena, left);
        if (text_equal(parent, left))
            return NULL;
        left = parent;
    }
    return left;
}

const char *path_relative(struct arena *arena, const char *folder, const char *path)
{
    const char *common = path_common(arena, folder, path);
    if (!common)
        return text_copy(arena, path);
    struct buffer result = {.arena = arena};
    for (; !text_equal(folder, common); folder = path_parent(arena, folder))
        buffer_add(&result, "../");
    const char *rest = path + strlen(common);
    buffer_add(&result, rest + (*rest == '/'));
    if (!result.length)
        return ".";
    result.length -= result.data[result.length - 1] == '/';
    return buffer_text(&result);
}
