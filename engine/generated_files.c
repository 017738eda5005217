#include "engine/generated_files.h"

#include "base/path.h"
#include "engine/acceptance.h"
#include "parsers/cmake_output.h"

/* "" when the file may be edited. */
static const char *objection_to(struct arena *arena, const struct engine_request *request, const struct tree *tree,
                                const char *path)
{
    struct files *files = request->context.files;
    const struct outline *project = map_get(&tree->by_path, path);
    if (project && project->is_generated)
        return text_format(arena, "not fixed, because %s is generated", path_name(path));
    const char *folder = cmake_tree_of(files, arena, files_identity(files, arena, path));
    return folder ? text_format(arena, "not fixed, because %s is in the CMake build tree %s", path_name(path),
                                context_path(arena, &request->context, folder))
                  : "";
}

void spare_generated_files(struct arena *arena, const struct engine_request *request, const struct analysis *analysis)
{
    struct map objections = {0};
    for (size_t i = 0; i < analysis->findings.count; i++) {
        struct finding *finding = analysis->findings.items[i];
        for (size_t edit = 0; edit < finding->fix.edits.count; edit++) {
            const char *path = finding->fix.edits.items[edit].path;
            const char *objection = map_get(&objections, path);
            if (!objection)
                map_put(arena, &objections, path, objection = objection_to(arena, request, &analysis->tree, path));
            if (!*objection)
                continue;
            keep_from_fixing(finding);
            ARRAY_PUSH(arena, &finding->notes, objection);
        }
    }
}
