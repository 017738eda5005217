/* What MSBuild would see in a project for one configuration, worked out without running anything. */
#ifndef VCXMEND_PARSERS_MSBUILD_EVALUATION_H
#define VCXMEND_PARSERS_MSBUILD_EVALUATION_H

#include "base/map.h"
#include "parsers/files.h"
#include "parsers/machine/machine.h"
#include "parsers/value.h"

/* What lies outside the project's own files. */
struct msbuild_host {
    struct files *files;
    const struct machine *machine;
    struct map globals;                /* name to `struct value`, from -p */
    const char *default_toolset;       /* NULL when unknown */
    const char *visual_studio_version; /* NULL when unknown */
};

struct metadata {
    const char *name;
    size_t name_length; /* tells most names apart, where many start with "Additional" */
    const struct value *value;
};

struct metadata_list {
    ARRAY_FIELDS(struct metadata);
};

struct item {
    const char *include; /* unescaped; NULL when unknown */
    const struct xml_element *element;
    const struct item_type *type;
    struct metadata_list metadata; /* only what is set on the item */
    bool certain;                  /* false under an unknown condition */
};

struct item_type {
    const char *name;
    size_t name_length;
    struct metadata_list definition;
    ARRAY(struct item) items;
};

enum import_state {
    IMPORT_LOADED,
    IMPORT_MISSING,
    IMPORT_EMPTY,     /* the path is empty */
    IMPORT_ELSEWHERE, /* on a drive or share that is not seen from here, or behind a variable that is not set here */
};

/* An import of one of the project's own sheets. */
struct import {
    enum import_state state;
    const struct xml_element *element;
    const struct value *written;
    const char *path;
    const struct xml_document *document; /* when loaded; it may have a problem */
    bool certain;
};

enum cuda_folder {
    CUDA_FOLDER_STANDARD,     /* $(VCTargetsPath)\BuildCustomizations */
    CUDA_FOLDER_OTHER_STUDIO, /* the same folder of some particular Visual Studio */
    CUDA_FOLDER_TOOLKIT,      /* the copy in a toolkit's extras */
    CUDA_FOLDER_VENDORED,     /* a copy that is there, in the tree */
    CUDA_FOLDER_MISSING,      /* a place in the tree that lacks it */
    CUDA_FOLDER_UNKNOWN,
};

/* An import of NVIDIA's "CUDA X.Y.props" or ".targets". These are modelled, never read. */
struct cuda_import {
    const struct xml_element *element;
    const struct value *written;
    bool is_targets;
    int version; /* 0 when empty or unknown */
    struct range version_range;
    struct range folder_range; /* without the last slash */
    enum cuda_folder folder;
    enum truth active;
    const struct fragment *guard; /* the condition that makes it inactive or uncertain */
};

/* An item's Include, or a task's command or files, that leads into a toolkit. */
struct toolkit_use {
    const struct xml_element *element;
    const struct value *value;
};

struct evaluation {
    const struct xml_document *project;
    const char *solution;
    const struct surroundings *surroundings;
    const char *configuration; /* both "" for a project that declares none */
    const char *platform;
    struct map properties; /* name to `struct value` */
    ARRAY(struct item_type *) types;
    ARRAY(struct import) imports;
    ARRAY(struct cuda_import) cuda_imports;
    ARRAY(struct toolkit_use) toolkit_uses;
    struct problem problem; /* MSBuild would refuse the project, or a limit was passed; the rest is then incomplete */
    bool lacks_sheet;       /* a sheet could not be read, so what is not defined is unknown */

    /* Where the toolset is chosen: the import of Microsoft.Cpp.props, and the last "Configuration" group before it. */
    const struct xml_element *toolset_import;
    const struct xml_element *configuration_group;

    /* As they stood when NVIDIA's props were imported: the folder that the project asked for, and CodeGeneration. */
    const struct value *custom_toolkit_folder;
    const struct value *overwritten_code_generation;
    const struct value *toolkit_folder_override; /* CudaToolkitDir */
};

/*
 * `name` is "Configuration|Platform", or NULL. `solution` is the path of the solution that builds it, or NULL.
 * The arena's size is limited, so it must hold one project only.
 */
const struct evaluation *msbuild_evaluate(struct arena *arena, const struct msbuild_host *host,
                                          const struct xml_document *project, const char *solution, const char *name);

/* Another configuration of the same project. It reuses what all of them have in common. */
const struct evaluation *msbuild_evaluate_other(struct arena *arena, const struct msbuild_host *host,
                                                const struct evaluation *first, const char *name);

/* Each returns NULL for what is not set. Names ignore case. `length` is that of the name. */
const struct item_type *evaluation_find_type(const struct evaluation *evaluation, const char *name, size_t length);
struct metadata *metadata_find(const struct metadata_list *list, const char *name, size_t length);

/* The rules make thousands of these calls for a project. They are inline, so that the compiler measures the names. */
static inline const struct value *evaluation_property(const struct evaluation *evaluation, const char *name)
{
    return map_get(&evaluation->properties, name);
}

static inline const struct item_type *evaluation_type(const struct evaluation *evaluation, const char *name)
{
    return evaluation_find_type(evaluation, name, strlen(name));
}

static inline const struct value *metadata_get(const struct metadata_list *list, const char *name)
{
    const struct metadata *found = list->count ? metadata_find(list, name, strlen(name)) : NULL;
    return found ? found->value : NULL;
}

static inline const struct value *evaluation_definition(const struct evaluation *evaluation, const char *type,
                                                        const char *name)
{
    const struct item_type *found = evaluation_type(evaluation, type);
    return found ? metadata_get(&found->definition, name) : NULL;
}

/* The item's own, else its definition's. */
static inline const struct value *item_metadata(const struct item *item, const char *name)
{
    const struct value *own = metadata_get(&item->metadata, name);
    return own ? own : metadata_get(&item->type->definition, name);
}

/* %(Filename) and its kin, escaped. NULL for another name. */
const char *item_builtin(struct arena *arena, const struct evaluation *evaluation, const struct item *item,
                         const char *name);

/* A definition leaves those references in its text until it is read through an item. NULL when one is unknown. */
const char *item_fill_builtins(struct arena *arena, const struct evaluation *evaluation, const struct item *item,
                               const char *text);

/* The normal path of the item's file, as the project spells it. NULL when unknown. */
const char *item_path(struct arena *arena, const struct evaluation *evaluation, const struct item *item);

/* Whether the item is there and not excluded from the build. */
enum truth item_is_built(const struct item *item);

/* The Include attribute. */
struct span item_place(const struct item *item);

#endif
