#include "base/path.h"
#include "parsers/msbuild/evaluator.h"

const struct surroundings *find_surroundings(struct arena *arena, struct files *files, const char *project,
                                             const char *solution)
{
    const char *folder = path_parent(arena, project);
    struct surroundings *found = NEW(arena, struct surroundings);
    found->project_folder = folder;
    found->project_name = path_value(arena, path_stem(arena, project), false);
    found->project_dir = path_value(arena, folder, true);
    found->solution_dir = solution ? path_value(arena, path_parent(arena, solution), true) : found->project_dir;
    found->directory_props = files_find_above(files, arena, folder, "Directory.Build.props");
    found->directory_targets = files_find_above(files, arena, folder, "Directory.Build.targets");
    found->user_file = files_find(files, arena, text_joined(arena, project, ".user"), NULL);
    return found;
}
