/* The commands that read other scripts or look at the project's files. */
#include "base/path.h"
#include "base/wildcard.h"
#include "parsers/cmake/evaluator.h"

enum { GLOB_DEPTH_LIMIT = 32 };

static bool is_generated(const struct cmake_evaluator *evaluator, const char *path)
{
    return path_is_inside(path, evaluator->result->top->binary_path);
}

/* The computer that builds may be another than this, so only what is in and around the project can be seen. */
static const char *visible_path(struct cmake_evaluator *evaluator, const struct value *written)
{
    const char *top = evaluator->result->top->path;
    if (written->unknown)
        return NULL;
    const char *path = path_join(evaluator->arena, evaluator->folder->path, written->text);
    const bool is_near = !path_is_absolute(written->text) || text_starts_caseless(written->text, top) ||
                         text_starts_caseless(written->text, evaluator->folder->path) || path_is_inside(path, top);
    return is_near && !is_generated(evaluator, path) ? path : NULL;
}

static const char *find_file(struct cmake_evaluator *evaluator, const char *path)
{
    enum os_kind kind = OS_MISSING;
    path = path ? files_find(evaluator->call->files, evaluator->arena, path, &kind) : NULL;
    return kind == OS_FILE ? path : NULL;
}

enum truth cmake_exists(struct cmake_evaluator *evaluator, const struct value *path, enum os_kind *kind)
{
    const char *visible = visible_path(evaluator, path);
    if (!path->length)
        return TRUTH_NO;
    return visible ? truth_of(files_find(evaluator->call->files, evaluator->arena, visible, kind)) : TRUTH_UNKNOWN;
}

const char *cmake_find_module(struct cmake_evaluator *evaluator, const char *name)
{
    struct arena *arena = evaluator->arena;
    const struct cmake_list folders = cmake_split(arena, cmake_get(evaluator, "CMAKE_MODULE_PATH"), false);
    const char *found = NULL;
    for (size_t i = 0; !found && i < folders.count; i++) {
        const char *folder = visible_path(evaluator, folders.items[i]);
        found = folder ? find_file(evaluator, path_join(arena, folder, text_format(arena, "%s.cmake", name))) : NULL;
    }
    return found;
}

/* CMake's own modules set nothing that concerns CUDA until one of their commands is called. */
static bool is_standard_module(const char *name)
{
    static const char *const beginnings[] = {"Check", "CMake",    "CPack",           "CTest",     "Find",   "GNU",
                                             "Fetch", "External", "Feature",         "Generate",  "Google", "Install",
                                             "Test",  "Use",      "Write",           "Processor", "Select", "Bundle",
                                             "Dart",  "Fortran",  "GetPrerequisites"};
    for (size_t i = 0; !strpbrk(name, "/.") && i < COUNT_OF(beginnings); i++)
        if (text_starts(name, beginnings[i]))
            return true;
    return false;
}

static void run_include(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    const struct value *name = words->items[0];
    if (cmake_is(name, "FindCUDA")) {
        cmake_find_cuda(evaluator, words);
        return;
    }
    if (cmake_is(name, "FindCUDAToolkit"))
        cmake_find_toolkit(evaluator, words);
    if (cmake_is(name, "CTest") && !cmake_get(evaluator, "BUILD_TESTING"))
        cmake_put(evaluator, &evaluator->result->cache, "BUILD_TESTING", cmake_text(evaluator->arena, "ON"));
    const char *path = name->unknown || path_is_absolute(name->text) ? NULL : cmake_find_module(evaluator, name->text);
    path = path ? path : find_file(evaluator, visible_path(evaluator, name));
    if (!path && !is_standard_module(name->text) &&
        !(cmake_has_word(words, "OPTIONAL") && visible_path(evaluator, name)))
        cmake_lose_track(evaluator);
    if (!path || cmake_scope_get(&evaluator->result->globals, path) || cmake_scope_get(evaluator->scope, path))
        return;
    const struct value *policies = cmake_scope_get(evaluator->scope, "<policies>");
    cmake_run_file(evaluator, path);
    if (!cmake_has_word(words, "NO_POLICY_SCOPE"))
        cmake_set(evaluator, "<policies>", policies);
}

/* A variable that is named as the file keeps it from being included again. */
static void run_include_guard(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    const struct value *file = cmake_scope_get(evaluator->scope, "CMAKE_CURRENT_LIST_FILE");
    if (file && !evaluator->doubt)
        cmake_put(evaluator, cmake_has_word(words, "GLOBAL") ? &evaluator->result->globals : evaluator->scope,
                  file->text, file);
}

/* CMake reads these when it generates, so they also reach the targets that were added before they were set. */
static void remember_last_values(struct cmake_evaluator *evaluator)
{
    static const char *const names[] = {"CMAKE_BUILD_TYPE", "<DEFINITIONS>", "<INCLUDE_DIRECTORIES>",
                                        "CMAKE_CUDA_FLAGS", "CMAKE_CXX_FLAGS"};
    struct arena *arena = evaluator->arena;
    const bool tested = evaluator->result->tests_build_type;
    const struct value *type = cmake_get(evaluator, "CMAKE_BUILD_TYPE");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct value *value =
            *names[i] == '<' ? cmake_scope_get(evaluator->scope, names[i]) : cmake_get(evaluator, names[i]);
        const struct value *more = NULL;
        if (type && text_ends_caseless(names[i], "_FLAGS"))
            more = cmake_get(evaluator, text_format(arena, "%s_%s", names[i], text_upper(arena, type->text)));
        const struct value *both[] = {value, more};
        value = value && more ? cmake_join(arena, &(struct cmake_list){both, 2, 2}, 0, " ") : value;
        map_put(arena, &evaluator->folder->last, names[i], value ? value : more);
    }
    evaluator->result->tests_build_type = tested;
}

void cmake_run_folder(struct cmake_evaluator *evaluator, const char *script, const char *binary_path)
{
    struct arena *arena = evaluator->arena;
    struct cmake_folder *outer = evaluator->folder;
    struct cmake_scope *outer_scope = evaluator->scope;
    struct cmake_folder *folder = evaluator->folder = NEW(arena, struct cmake_folder);
    *folder = (struct cmake_folder){path_parent(arena, script), binary_path, NEW(arena, struct cmake_scope), {0}};
    *folder->scope = cmake_new_scope(evaluator, outer_scope);
    evaluator->scope = folder->scope;
    if (!outer) {
        evaluator->result->top = folder;
        cmake_set_builtins(evaluator);
    }
    cmake_set_text(evaluator, "CMAKE_CURRENT_SOURCE_DIR", folder->path);
    cmake_set_text(evaluator, "CMAKE_CURRENT_BINARY_DIR", binary_path);
    cmake_run_file(evaluator, script);
    remember_last_values(evaluator);
    evaluator->folder = outer;
    evaluator->scope = outer_scope;
}

static void add_folder(struct cmake_evaluator *evaluator, const struct value *name, bool is_excluded)
{
    struct arena *arena = evaluator->arena;
    const char *folder = visible_path(evaluator, name);
    const char *script = folder ? find_file(evaluator, path_join(arena, folder, "CMakeLists.txt")) : NULL;
    if (!script || text_equal(folder, evaluator->folder->path))
        return;
    const bool was_excluded = evaluator->is_excluded;
    evaluator->is_excluded |= is_excluded;
    cmake_run_folder(evaluator, script, path_join(arena, evaluator->folder->binary_path, path_name(folder)));
    evaluator->is_excluded = was_excluded;
}

static void run_add_subdirectory(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    add_folder(evaluator, words->items[0], cmake_has_word(words, "EXCLUDE_FROM_ALL"));
}

static void run_subdirs(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    for (size_t i = 0; i < words->count; i++)
        add_folder(evaluator, words->items[i], i > cmake_find_word(words, 0, "EXCLUDE_FROM_ALL"));
}

struct glob {
    struct cmake_evaluator *evaluator;
    struct strings parts; /* of the pattern, after its fixed start */
    bool is_recursive;    /* the last part matches at any depth */
    struct strings matches;
};

static void search_folder(struct glob *glob, const char *folder, size_t part, size_t depth)
{
    struct cmake_evaluator *evaluator = glob->evaluator;
    const struct os_entries *entries =
        depth < GLOB_DEPTH_LIMIT ? files_list(evaluator->call->files, evaluator->arena, folder) : NULL;
    const bool is_last = part + 1 == glob->parts.count;
    for (size_t i = 0; entries && i < entries->count && cmake_spend(evaluator, 1); i++) {
        const struct os_entry *entry = &entries->items[i];
        const bool matches = wildcard_matches(entry->name, glob->parts.items[part], WILDCARD_SETS);
        const bool descends = entry->kind == OS_FOLDER && (is_last ? glob->is_recursive : matches);
        if (descends && !entry->is_symlink && !text_in_words(entry->name, ".git .vcxmend CMakeFiles"))
            search_folder(glob, path_join(evaluator->arena, folder, entry->name), part + !is_last, depth + 1);
        else if (!descends && is_last && matches)
            ARRAY_PUSH(evaluator->arena, &glob->matches, path_join(evaluator->arena, folder, entry->name));
    }
}

static void add_matches(struct glob *glob, const char *pattern)
{
    struct arena *arena = glob->evaluator->arena;
    size_t fixed = strcspn(pattern, "*?[");
    while (fixed && pattern[fixed] != '/')
        fixed--;
    glob->parts = text_split(arena, pattern + fixed, "/");
    if (fixed && glob->parts.count)
        search_folder(glob, text_slice(arena, pattern, fixed), 0, 0);
}

static void run_glob(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    struct arena *arena = evaluator->arena;
    struct glob glob = {.evaluator = evaluator, .is_recursive = cmake_is(words->items[0], "GLOB_RECURSE")};
    const char *name = words->items[1]->text;
    const char *base = NULL;
    bool is_whole = true;
    for (size_t i = 2; i < words->count; i++) {
        const struct value *word = words->items[i];
        const char *pattern = visible_path(evaluator, word);
        if (cmake_is(word, "RELATIVE") && i + 1 < words->count)
            base = visible_path(evaluator, words->items[++i]);
        else if (cmake_is(word, "LIST_DIRECTORIES"))
            i++;
        else if (pattern)
            add_matches(&glob, pattern);
        is_whole &= pattern != NULL;
    }
    strings_sort_unique(&glob.matches);
    for (size_t i = 0; base && i < glob.matches.count; i++)
        glob.matches.items[i] = path_relative(arena, base, glob.matches.items[i]);
    cmake_set(evaluator, name,
              cmake_append(arena, cmake_text(arena, strings_join(arena, &glob.matches, ";")),
                           is_whole ? NULL : cmake_unknown(arena, name)));
}

static void run_file(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    const char *operation = words->items[0]->text;
    if (text_in_words(operation, "GLOB GLOB_RECURSE"))
        run_glob(evaluator, words);
    else if (text_in_words(operation, "TO_CMAKE_PATH TO_NATIVE_PATH"))
        cmake_set(evaluator, words->items[2]->text, words->items[1]);
    else if (text_equal(operation, "RELATIVE_PATH"))
        cmake_set_unknown(evaluator, words->items[1]->text);
    else if (text_in_words(operation, "READ STRINGS TIMESTAMP SIZE REAL_PATH READ_SYMLINK MD5 SHA1 SHA256"))
        cmake_set_unknown(evaluator, words->items[2]->text);
}

static void run_aux_source_directory(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    static const char *const patterns[] = {"*.c", "*.cc", "*.cpp", "*.cxx", "*.cu"};
    struct arena *arena = evaluator->arena;
    const char *folder = visible_path(evaluator, words->items[0]);
    struct glob glob = {.evaluator = evaluator};
    for (size_t i = 0; folder && i < COUNT_OF(patterns); i++)
        add_matches(&glob, path_join(arena, folder, patterns[i]));
    cmake_put_more(evaluator, evaluator->scope, words->items[1]->text,
                   folder ? cmake_text(arena, strings_join(arena, &glob.matches, ";")) : cmake_unknown(arena, "files"));
}

const struct cmake_handler cmake_file_commands[] = {
    {"include", run_include, 1},
    {"include_guard", run_include_guard, 0},
    {"add_subdirectory", run_add_subdirectory, 1},
    {"subdirs", run_subdirs, 1},
    {"file", run_file, 3},
    {"aux_source_directory", run_aux_source_directory, 2},
    {0},
};
