/* Finds the top CMakeLists.txt that a script which mentions CUDA belongs to. A tree with no such script has no project.
 */
#include "base/path.h"
#include "model/formats/cmake/cmake_format.h"
#include "parsers/cmake_output.h"

static const char list_name[] = "CMakeLists.txt";

bool cmake_claims(const char *path)
{
    const char *name = path_name(path);
    return text_equal_caseless(path_extension(name), ".cmake") ||
           (to_lower(*name) == 'c' && text_in_words(name, "CMakeLists.txt CMakePresets.json CMakeUserPresets.json"));
}

bool cmake_is_relevant(struct arena *arena, struct files *files, const char *path)
{
    return text_find_caseless(files_read(files, arena, path)->text, "cuda") && !cmake_tree_of(files, arena, path);
}

static const char *list_in(struct arena *arena, struct files *files, const char *folder)
{
    return files_find(files, arena, path_join(arena, folder, list_name), NULL);
}

static bool is_bundled(struct arena *arena, const char *path, const char *named_folder)
{
    const struct strings names = text_split(arena, path_relative(arena, named_folder, path), "/");
    for (size_t i = 0; i < names.count; i++)
        if (text_in_words(names.items[i],
                          "third_party third-party thirdparty 3rdparty 3rd_party 3rd-party 3rd external "
                          "externals extern ext vendor vendored deps _deps dependencies submodules "
                          "node_modules site-packages vcpkg vcpkg_installed"))
            return true;
    return false;
}

static bool has_command(struct arena *arena, struct files *files, const char *path, const char *name,
                        const char *argument)
{
    const struct cmake_script *script = cmake_parse(arena, files_read(files, arena, path));
    for (const struct cmake_command *command = script->first; command; command = command->next)
        if (text_equal(command->name, name) && command->arguments.count &&
            (!argument || text_ends_caseless(command->arguments.items[0].fragment.text, argument)))
            return true;
    return !argument && script->problem.message;
}

/* Above the named folder, a script counts only if it adds the one below, or that one cannot stand alone. */
static const char *climb(struct arena *arena, struct files *files, const char *top, const char *folder)
{
    for (const char *above; !files_find(files, arena, path_join(arena, folder, ".git"), NULL) &&
                            !text_equal(above = path_parent(arena, folder), folder);
         folder = above) {
        const char *list = list_in(arena, files, above);
        if (list && (!top || !has_command(arena, files, top, "project", NULL) ||
                     has_command(arena, files, list, "add_subdirectory", path_name(path_parent(arena, top)))))
            top = list;
    }
    return top;
}

const char *cmake_project_of(struct arena *arena, struct files *files, const char *path, const char *named_folder)
{
    const char *top = NULL;
    for (const char *folder = path; !text_equal(folder, named_folder) && path_is_inside(folder, named_folder);) {
        folder = path_parent(arena, folder);
        const char *list = list_in(arena, files, folder);
        /* A clone inside another project's folder is a project of its own; a submodule, whose .git is a file, is not.
         */
        enum os_kind git = OS_MISSING;
        top = list ? list : top;
        if (top && files_find(files, arena, path_join(arena, folder, ".git"), &git) && git == OS_FOLDER)
            return top;
    }
    return top && is_bundled(arena, top, named_folder) ? NULL : climb(arena, files, top, named_folder);
}

bool cmake_is_configured(const struct project *project)
{
    struct arena *arena = project->arena;
    struct files *files = project->context->files;
    const char *folder = path_parent(arena, project->file.path);
    const struct os_entries *entries = files_list(files, project->arena, folder);
    for (size_t i = 0; entries && i < entries->count; i++) {
        const struct os_entry *entry = &entries->items[i];
        const char *path = path_join(arena, folder, entry->name);
        if (entry->kind == OS_FOLDER ? files_find(files, arena, path_join(arena, path, "CMakeCache.txt"), NULL) != NULL
                                     : text_equal(entry->name, "CMakeCache.txt"))
            return true;
    }
    return false;
}
