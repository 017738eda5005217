/* The libraries that a build hands to the linker, other than those of Windows, MSVC and the toolkit. */
#ifndef VCXMEND_MODEL_FORMATS_VCXPROJ_LINK_INPUTS_H
#define VCXMEND_MODEL_FORMATS_VCXPROJ_LINK_INPUTS_H

#include "model/project/project.h"

/* An entry of a list of libraries or of folders. */
struct link_entry {
    const struct value *list;
    struct range range;
    const char *text;  /* without quotes */
    const char *found; /* the file or folder on disk, or NULL */
};

struct link_entries {
    ARRAY_FIELDS(struct link_entry);
};

struct link_inputs {
    struct link_entries libraries; /* each found where the linker would find it first */
    struct link_entries folders;
};

/* The entries of a list of libraries, or of NULL, less those that every new CUDA project has. */
struct ranges chosen_libraries(struct arena *arena, const struct value *list);

/* None for a build that does not link, such as a static library. */
struct link_inputs read_link_inputs(const struct build *build);

/* Adds the file name of each library that the build makes, and the normal path of the folder that it goes to. */
void add_link_products(struct arena *arena, struct strings *products, const struct build *build);

#endif
