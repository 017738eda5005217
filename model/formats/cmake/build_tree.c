#include "model/formats/cmake/build_tree.h"

#include "base/path.h"

static const char *find(const struct build_tree *tree, const char *folder, const char *path)
{
    return files_find(tree->context->files, tree->arena, path_join(tree->arena, folder, path), NULL);
}

static const char *cached_text(const struct build_tree *tree, const char *name)
{
    const struct value *value = cmake_cached(&tree->cache, name);
    return value ? value->text : "";
}

/* Each version of CMake has a folder of records, named like 3.29.5 or 3.29.5-msvc4. Only the cache's own counts. */
static void add_records(struct build_tree *tree)
{
    struct arena *arena = tree->arena;
    const struct cmake_entry *minor = map_get(&tree->cache.entries, "CMAKE_CACHE_MINOR_VERSION");
    const char *version = minor ? text_format(arena, "%s.%s.%s", cached_text(tree, "CMAKE_CACHE_MAJOR_VERSION"),
                                              minor->value->text, cached_text(tree, "CMAKE_CACHE_PATCH_VERSION"))
                                : "";
    const char *folder = find(tree, tree->folder, "CMakeFiles");
    const struct os_entries *entries = folder ? files_list(tree->context->files, tree->arena, folder) : NULL;
    for (size_t i = entries ? entries->count : 0; i-- > 0;) {
        const char *name = entries->items[i].name;
        if (!is_digit(*name) || !text_starts_caseless(name, version) || (minor && is_digit(name[strlen(version)])))
            continue;
        static const char *const languages[] = {"CUDA", "CXX"};
        for (size_t j = 0; j < COUNT_OF(languages); j++) {
            const char *path = find(tree, folder, text_format(arena, "%s/CMake%sCompiler.cmake", name, languages[j]));
            if (path)
                cmake_cache_add_record(arena, &tree->cache, files_read(tree->context->files, arena, path));
        }
        return;
    }
}

static void read_whereabouts(struct build_tree *tree)
{
    struct arena *arena = tree->arena;
    struct files *files = tree->context->files;
    const char *birthplace = cached_text(tree, "CMAKE_CACHEFILE_DIR");
    const char *sources = cached_text(tree, "CMAKE_HOME_DIRECTORY");
    const char *there = *birthplace ? find(tree, "/", birthplace) : NULL;
    tree->is_at_home =
        there && text_equal_caseless(files_identity(files, arena, there), files_identity(files, arena, tree->folder));
    /* Under --machine, the folder may well be a copy of one on the computer that is described. */
    tree->is_foreign = *birthplace && !tree->is_at_home && !tree->context->machine->source;
    if (*birthplace && *sources && !tree->is_at_home)
        sources = path_relative(arena, text_lower(arena, path_join(arena, "/", birthplace)),
                                text_lower(arena, path_join(arena, "/", sources)));
    if (*sources)
        tree->script = find(tree, tree->folder, text_format(arena, "%s/CMakeLists.txt", sources));
    if (!tree->script && !tree->is_at_home)
        tree->script = files_find_above(files, arena, tree->folder, "CMakeLists.txt");
}

static void read_generator(struct build_tree *tree)
{
    const char *name = cached_text(tree, "CMAKE_GENERATOR");
    const char *sources = cached_text(tree, "CMAKE_HOME_DIRECTORY");
    tree->generator = name;
    tree->is_for_studio = !tree->cache.entries.entries.count || text_starts_caseless(name, "Visual Studio");
    tree->is_for_windows = tree->is_for_studio || path_has_drive(sources) || path_is_network(sources) ||
                           text_starts_caseless(name, "MinGW") || text_starts_caseless(name, "MSYS") ||
                           text_starts_caseless(name, "NMake");
}

static void read_toolkit_folder(struct build_tree *tree)
{
    struct arena *arena = tree->arena;
    const struct value *nvcc =
        cmake_first_cached(arena, &tree->cache, "CMAKE_CUDA_COMPILER CUDA_NVCC_EXECUTABLE CUDAToolkit_NVCC_EXECUTABLE");
    const struct value *root =
        cmake_first_cached(arena, &tree->cache, "CMAKE_CUDA_COMPILER_TOOLKIT_ROOT CUDA_TOOLKIT_ROOT_DIR");
    if (nvcc && path_is_absolute(nvcc->text) && text_in_words(path_name(nvcc->text), "nvcc nvcc.exe")) {
        tree->nvcc = path_join(arena, "/", nvcc->text);
        tree->toolkit_folder = path_join(arena, tree->nvcc, "../..");
        tree->toolkit_place = value_origin(nvcc);
    } else if (root && path_is_absolute(root->text)) {
        tree->toolkit_folder = path_join(arena, "/", root->text);
        tree->toolkit_place = value_origin(root);
    }
}

/* What the folder holds now comes first: /usr/local/cuda may lead to another release than the records say. */
static void read_toolkit(struct build_tree *tree, toolkit_probe *probe)
{
    struct arena *arena = tree->arena;
    read_toolkit_folder(tree);
    const char *folder = tree->toolkit_folder;
    const char *on_disk = folder && tree->is_at_home ? find(tree, "/", folder) : NULL;
    if (on_disk)
        tree->toolkit = probe(arena, files_identity(tree->context->files, arena, on_disk));
    const bool is_nvidia = text_equal(cached_text(tree, "CMAKE_CUDA_COMPILER_ID"), "NVIDIA");
    const struct value *version = cmake_first_cached(arena, &tree->cache,
                                                     is_nvidia ? "CMAKE_CUDA_COMPILER_VERSION"
                                                               : "CMAKE_CUDA_COMPILER_TOOLKIT_VERSION CUDA_VERSION");
    if (!tree->toolkit && version)
        tree->toolkit = version_parse(version->text);
    if (!tree->toolkit && folder)
        tree->toolkit = toolkit_at(arena, tree->context->machine, folder);
    const struct value *toolset = cmake_cached(&tree->cache, "CMAKE_GENERATOR_TOOLSET");
    struct range digits;
    const int named = cmake_toolset_toolkit(toolset, &digits);
    if (named && (!tree->toolkit || named == tree->toolkit)) {
        tree->toolkit = named;
        tree->toolkit_place = value_place(toolset, digits);
    } else if (!folder && version) {
        tree->toolkit_place = value_origin(version);
    }
}

const struct cmake_evaluation *build_tree_evaluate(const struct build_tree *tree, int toolkit, struct map definitions)
{
    const struct context *context = tree->context;
    if (!tree->script)
        return NULL;
    const struct cmake_evaluation *evaluation =
        cmake_evaluate(tree->arena, &(struct cmake_call){.files = context->files,
                                                         .machine = context->machine,
                                                         .scripts = NEW(tree->arena, struct map),
                                                         .path = tree->script,
                                                         .definitions = definitions,
                                                         .version = context->machine->cmake.text,
                                                         .toolkit = toolkit,
                                                         .is_windows = tree->is_for_windows,
                                                         .keeps_failed_searches = true});
    return evaluation->problem.message || evaluation->exhausted.message ? NULL : evaluation;
}

static bool mentions_cuda(const struct build_tree *tree)
{
    return tree->toolkit_place.source || map_get(&tree->settings, "CMAKE_CUDA_ARCHITECTURES") ||
           (tree->script &&
            text_find_caseless(files_read(tree->context->files, tree->arena, tree->script)->text, "cuda"));
}

static void read_script(struct build_tree *tree)
{
    for (size_t i = 0; i < tree->cache.entries.entries.count; i++) {
        const struct cmake_entry *entry = tree->cache.entries.entries.items[i].value;
        if (cmake_entry_is_setting(entry))
            map_put(tree->arena, &tree->settings, entry->name, entry->value);
    }
    if (!mentions_cuda(tree))
        return;
    tree->evaluation = build_tree_evaluate(tree, tree->toolkit, tree->settings);
    if (tree->evaluation)
        tree->units = list_cmake_units(tree->arena, tree->evaluation);
}

/* A run of CMake that failed leaves no record, so the script is asked too. */
static void read_use_of_cuda(struct build_tree *tree)
{
    const struct cmake_arrival *language = tree->evaluation ? &tree->evaluation->language : NULL;
    const char *compiler = cached_text(tree, "CMAKE_CUDA_COMPILER");
    tree->has_language = cmake_cached(&tree->cache, "CMAKE_CUDA_COMPILER_ID") ||
                         (language ? language->command && cmake_happens(language->doubt) == TRUTH_YES : *compiler);
    tree->calls_nvcc = tree->has_language;
    for (size_t i = 0; i < tree->units.count; i++)
        tree->calls_nvcc |= tree->units.items[i]->is_wrapped && !tree->units.items[i]->is_doubtful;
    if (!tree->evaluation && cmake_cached(&tree->cache, "CUDA_TOOLKIT_ROOT_DIR"))
        tree->calls_nvcc = true;
    tree->uses_cuda = tree->calls_nvcc || tree->toolkit_place.source;
    if (text_starts_caseless(path_name(compiler), "clang"))
        tree->calls_nvcc = false;
}

/* check_language(CUDA) stores this, and never looks again. With MinGW, looking again would not help. */
static void read_failed_search(struct build_tree *tree)
{
    const struct value *compiler = map_get(&tree->settings, "CMAKE_CUDA_COMPILER");
    if (!cmake_is(compiler, "NOTFOUND") || tree->toolkit_place.source ||
        (tree->is_for_windows && !tree->compiler.toolset))
        return;
    tree->failed_search = compiler;
    tree->uses_cuda = tree->has_language = tree->calls_nvcc = true;
}

struct build_tree *build_tree_read(struct arena *arena, const struct context *context, const char *folder,
                                   toolkit_probe *probe)
{
    struct build_tree *tree = NEW(arena, struct build_tree);
    *tree = (struct build_tree){.arena = arena, .context = context, .folder = folder};
    const char *cache = find(tree, folder, "CMakeCache.txt");
    if (cache)
        tree->cache = cmake_cache_read(arena, files_read(context->files, arena, cache));
    read_generator(tree);
    add_records(tree);
    read_whereabouts(tree);
    read_toolkit(tree, probe);
    read_script(tree);
    read_use_of_cuda(tree);
    read_tree_compiler(tree);
    read_failed_search(tree);
    return tree;
}

bool build_tree_lacks_toolkit(const struct build_tree *tree)
{
    const struct machine *machine = tree->context->machine;
    const char *folder = tree->toolkit_folder;
    /* The disk also knows the toolkits that no installer registered, such as conda's. */
    if (folder && tree->is_at_home && !machine->source && files_can_see(tree->context->files, folder))
        return !find(tree, "/", tree->nvcc ? tree->nvcc : folder) &&
               !(tree->nvcc && find(tree, "/", text_format(tree->arena, "%s.exe", tree->nvcc)));
    return tree->toolkit && !machine->assumed && machine_has_toolkit(machine, tree->toolkit) == TRUTH_NO;
}
