#include "base/os.h"
#include "base/encoding.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <wctype.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

bool os_is_windows(void)
{
    return false;
}

struct strings os_start(struct arena *arena, int count, char **arguments)
{
#ifdef __GLIBC__
    /* By default the heap grows and shrinks by an arena's chunk, and each step stops the other threads. */
    enum { HEAP_STEP = 4 << 20 };
    mallopt(M_TOP_PAD, HEAP_STEP);
    mallopt(M_MMAP_THRESHOLD, HEAP_STEP);
    mallopt(M_TRIM_THRESHOLD, 8 * HEAP_STEP);
#endif
    struct strings result = {0};
    for (int i = 1; i < count; i++)
        ARRAY_PUSH(arena, &result, arguments[i]);
    return result;
}

const char *os_current_folder(struct arena *arena)
{
    char folder[PATH_MAX];
    return getcwd(folder, sizeof folder) ? text_copy(arena, folder) : NULL;
}

const char *os_variable(struct arena *arena, const char *name)
{
    const char *value = getenv(name);
    return value ? text_copy(arena, value) : NULL;
}

bool os_is_terminal(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && text_equal(terminal, "dumb"));
}

static enum os_kind kind_of_mode(mode_t mode)
{
    if (S_ISREG(mode))
        return OS_FILE;
    return S_ISDIR(mode) ? OS_FOLDER : OS_OTHER;
}

enum os_kind os_kind_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? kind_of_mode(status.st_mode) : OS_MISSING;
}

const char *os_real_path(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? text_copy(arena, real) : NULL;
}

static struct os_entry describe_entry(struct arena *arena, DIR *folder, const struct dirent *found)
{
    struct os_entry entry = {.name = text_copy(arena, found->d_name), .kind = OS_OTHER};
    struct stat status;
    if (found->d_type == DT_REG) {
        entry.kind = OS_FILE;
    } else if (found->d_type == DT_DIR) {
        entry.kind = OS_FOLDER;
    } else if (fstatat(dirfd(folder), entry.name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        entry.is_symlink = S_ISLNK(status.st_mode);
        if (!entry.is_symlink || fstatat(dirfd(folder), entry.name, &status, 0) == 0)
            entry.kind = kind_of_mode(status.st_mode);
    }
    return entry;
}

bool os_list_folder(struct arena *arena, const char *folder, struct os_entries *entries)
{
    DIR *stream = opendir(folder);
    if (!stream) {
        if (errno == ENOMEM)
            out_of_memory();
        return false;
    }
    for (const struct dirent *found; (found = readdir(stream));)
        if (!text_equal(found->d_name, ".") && !text_equal(found->d_name, ".."))
            ARRAY_PUSH(arena, entries, describe_entry(arena, stream, found));
    closedir(stream);
    return true;
}

static const char *read_open_file(struct arena *arena, int file, size_t limit, struct bytes *content)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "it is not a regular file";
    if ((uintmax_t)status.st_size > limit)
        return text_format(arena, "it is larger than the limit of %zu MB", limit >> 20);
    const size_t size = (size_t)status.st_size;
    char *data = arena_reserve(arena, size + 1);
    size_t done = 0;
    while (done < size) {
        const ssize_t got = read(file, data + done, size - done);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return strerror(errno);
        done += got > 0 ? (size_t)got : 0;
    }
    data[done] = '\0';
    *content = (struct bytes){data, done};
    return NULL;
}

const char *os_read_file(struct arena *arena, const char *path, size_t limit, struct bytes *content)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return strerror(errno);
    const char *failure = read_open_file(arena, file, limit, content);
    close(file);
    return failure;
}

unsigned os_system_charset(void)
{
    return CHARSET_UTF8;
}

static const char *iconv_name(struct arena *arena, unsigned charset)
{
    if (charset == CHARSET_UTF16_LE || charset == CHARSET_UTF16_BE)
        return charset == CHARSET_UTF16_LE ? "UTF-16LE" : "UTF-16BE";
    return charset == CHARSET_UTF8 ? "UTF-8" : text_format(arena, "CP%u", charset);
}

bool os_convert(struct arena *arena, struct bytes input, unsigned from, unsigned to, struct bytes *output)
{
    *output = (struct bytes){"", 0};
    size_t room = input.size * 3;
    char *data = arena_reserve(arena, room + 1);
    iconv_t converter = iconv_open(iconv_name(arena, to), iconv_name(arena, from));
    if ((intptr_t)converter == -1)
        return false;
    char *next = (char *)input.data;
    char *end = data;
    const bool converted =
        iconv(converter, &next, &input.size, &end, &room) == 0 && iconv(converter, NULL, NULL, &end, &room) == 0;
    iconv_close(converter);
    *end = '\0';
    *output = (struct bytes){data, (size_t)(end - data)};
    return converted;
}

static bool is_same_name(const char *left, const char *right, locale_t unicode)
{
    while (*left && *right) {
        unsigned letters[2];
        const size_t left_length = utf8_read(left, &letters[0]);
        const size_t right_length = utf8_read(right, &letters[1]);
        if (!left_length || !right_length || towupper_l(letters[0], unicode) != towupper_l(letters[1], unicode))
            return false;
        left += left_length;
        right += right_length;
    }
    return *left == *right;
}

const struct os_entry *os_find_name(const struct os_entries *entries, const char *name)
{
    const struct os_entry *found = NULL;
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!unicode)
        return NULL;
    for (size_t i = 0; i < entries->count && !found; i++)
        if (is_same_name(entries->items[i].name, name, unicode))
            found = &entries->items[i];
    freelocale(unicode);
    return found;
}

uint64_t os_milliseconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
