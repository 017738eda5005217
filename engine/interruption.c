#include "engine/interruption.h"

#include "base/path.h"
#include "engine/writer/writer.h"

static bool has_records(const struct engine_request *request, const char *folder)
{
    const struct os_entries *entries = files_list(request->context.files, request->arena, folder);
    for (size_t i = 0; entries && i < entries->count; i++)
        if (entries->items[i].kind == OS_FOLDER && text_equal(entries->items[i].name, ".vcxmend"))
            return true;
    return false;
}

bool notice_interruptions(const struct engine_request *request, const struct inventory *inventory, const char *root)
{
    if (writer_was_interrupted(request->arena, request->messages, root))
        return true;
    struct arena scratch = {0};
    struct map seen = {0};
    bool noticed = false;
    map_add(&scratch, &seen, request->root);
    for (size_t i = 0; i < inventory->projects.count; i++) {
        const char *folder = inventory->projects.items[i].path;
        while (path_is_inside(folder = path_parent(&scratch, folder), request->root) &&
               map_add(&scratch, &seen, folder)) {
            const char *real = has_records(request, folder) ? os_real_path(&scratch, folder) : NULL;
            noticed |= real && writer_was_interrupted(&scratch, request->messages, real);
        }
    }
    arena_free(&scratch);
    return noticed;
}
