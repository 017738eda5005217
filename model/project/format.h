/* What the rest of the program asks of a kind of project. Each folder of model/formats/ defines one. */
#ifndef VCXMEND_MODEL_PROJECT_FORMAT_H
#define VCXMEND_MODEL_PROJECT_FORMAT_H

#include "model/project/project.h"

struct outline;

struct values {
    ARRAY_FIELDS(const struct value *);
};

/* Files that one compiler is given with the same settings. A value is a list with semicolons, or NULL. */
struct source_set {
    const struct compilation *compilation; /* NULL for the host compiler */
    struct strings paths;                  /* those that exist, as spelt on disk */
    ARRAY(const struct item *) items;      /* for each of them; NULL where no MSBuild item names it */
    struct values folders;                 /* searched for includes before those of `options` */
    struct values defines;
    struct command_line options;
    struct values system_folders; /* searched last */
    const struct value *forced_headers;
    bool is_for_linux;  /* otherwise for Windows */
    bool is_incomplete; /* a file that is missing may add folders and macros */
};

struct source_sets {
    ARRAY_FIELDS(struct source_set);
};

/* Only `name`, `claims` and `read` are required. An edit that is NULL, or returns false, means: report, but offer no
 * fix. */
struct project_format {
    const char *name;
    bool runs_in_cmd;         /* its command lines go to cmd.exe, not to a shell in which a slash starts a path */
    bool finds_nvcc_on_path;  /* a build that names no toolkit may get any that is installed */
    bool lists_architectures; /* several stand in one text; otherwise each has a text of its own */

    /* By the name alone: discovery asks this of every file. */
    bool (*claims)(const char *path);
    /* Whether discovery takes a file that is claimed. NULL takes all. */
    bool (*is_relevant)(struct arena *arena, struct files *files, const char *path);
    /* For a file that may be only a part: the project's own file, or NULL for none. The search began in `named_folder`.
     */
    const char *(*project_of)(struct arena *arena, struct files *files, const char *path, const char *named_folder);
    /* Fills in the document, or the problem. The arena, context, file, source and format are set. */
    void (*parse)(struct project *project);
    /* Fills in the builds, or the problem. It follows `parse`, unless that found a problem. */
    void (*read)(struct project *project);
    /* Where what is read depends on the toolkit: reads again if another was planned than was assumed, and says so. */
    bool (*follow_plan)(struct project *project);
    /* A named setting of a compilation that is no command, or NULL. */
    const struct value *(*setting)(const struct build *build, const struct compilation *compilation, const char *name);
    /* The sets that have a file. It looks at the disk, so it is asked only when the code matters. */
    struct source_sets (*sources)(const struct build *build);
    /* Adds what the format alone knows, in `arena`. `out` locates. `for_groups` asks for what ties it to other
     * projects. */
    void (*add_to_outline)(struct arena *arena, struct findings *out, struct outline *outline,
                           const struct project *project, bool for_groups);

    /* Where the build names the toolkit that `offer_toolkit` would change; false if nowhere. */
    bool (*toolkit_place)(const struct build *build, struct span *place);
    /* Offers the fix that names the planned toolkit, or notes why there is none. */
    void (*offer_toolkit)(struct finding *finding, const struct build *build);

    /* Edits the project's own file to give it what these edits of shared files would. The engine checks that it does.
     */
    bool (*override)(struct edits *edits, const struct project *project, const struct edits *shared);

    /* These are called through model/project/compilation_edits.h, which describes them. */
    bool (*add_architecture)(struct edits *edits, const struct build *build, const struct compilation *compilation,
                             int number);
    bool (*renumber_architecture)(struct edits *edits, const struct code_target *target, struct architecture name,
                                  int number);
    bool (*remove_architecture)(struct edits *edits, const struct code_target *target);
    bool (*set_device_debug)(struct edits *edits, const struct build *build, const struct compilation *compilation,
                             bool wanted, bool is_shared);
};

#endif
